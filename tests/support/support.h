/* What every test program needs: cmocka with the headers that it expects, and scripts from strings. */
#ifndef BACHET_TESTS_SUPPORT_H
#define BACHET_TESTS_SUPPORT_H

#include "base/fuel.h"
#include "resolve/program.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* A test whose `*state` is an Arena that is freed after it, pass or fail. */
#define ARENA_TEST(function)                                                                                 \
    cmocka_unit_test_setup_teardown(function, support_open_arena, support_close_arena)
int support_open_arena(void **state);
int support_close_arena(void **state);

/* For this many seconds or, with 0, without end. */
const Fuel *support_fuel(Arena *arena, double seconds);
const Fuel *support_cancelled_fuel(Arena *arena);

/* Named "test". Keeps the pointer. */
const Source *support_source(Arena *arena, const char *text);
/* These fail the test, and print the errors, unless the text compiles. */
const Program *support_compile(Arena *arena, const char *text);
/* Over the program's open choices and answers or, if `program` is NULL, a constant. */
Expr *support_expression(Arena *arena, const Program *program, const char *text);

#endif
