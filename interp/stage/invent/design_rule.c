/* A trick for a given rule. The rule is read as linear, or as linear around one root, `div` or `mod` of
 * something linear, and the steps run it backwards. */
#include "run/spectator.h"
#include "stage/invent/design.h"
#include "syntax/expr.h"
#include "value/number.h"

#include <inttypes.h>
#include <string.h>

/* times * core + plus, where the core is the answer, or the one part that is not linear. */
typedef struct Line {
    Value times, plus;
    const Expr *core; /* NULL for a constant */
} Line;

static const char OUT_OF_REACH[] =
    "no trick is known for a rule of that form; give one such as r - 7, (r - 3)/10, "
    "sqrt(r + 1), root(r, 3), r div 10 - 2 or r mod 100";

static Value constant_value(Arena *arena, const Expr *expr) {
    return expr_slots_read(arena, expr).count == 0 ? evaluate(arena, NULL, expr, NULL, UNLIMITED_FUEL)
                                                   : value_none();
}

static Line scaled(Arena *arena, Line line, Value factor) {
    return (Line){number_multiply(arena, line.times, factor), number_multiply(arena, line.plus, factor),
                  line.core};
}

/* Its numbers are faults where there is no such line. */
static Line line_of(Arena *arena, const Expr *expr) {
    static const Line none = {.times = {.kind = VALUE_FAULT, .fault = FAULT_BAD_ARGUMENT},
                              .plus = {.kind = VALUE_FAULT, .fault = FAULT_BAD_ARGUMENT}};
    Value constant = constant_value(arena, expr);
    if (!value_is_none(constant)) return (Line){value_small(0), constant, NULL};
    if (expr->kind == EXPR_NEGATE)
        return scaled(arena, line_of(arena, expr->parts.items[0]), value_small(-1));
    if (expr->kind != EXPR_OPERATOR || expr->operation < OPERATOR_ADD || expr->operation > OPERATOR_DIVIDE)
        return (Line){value_small(1), value_small(0), expr};
    Line left = line_of(arena, expr->parts.items[0]);
    Line right = line_of(arena, expr->parts.items[1]);
    if (value_is_fault(left.plus) || value_is_fault(right.plus)) return none;
    if (expr->operation == OPERATOR_DIVIDE)
        return right.core ? none : scaled(arena, left, number_divide(arena, value_small(1), right.plus));
    if (expr->operation == OPERATOR_MULTIPLY) {
        if (left.core && right.core) return none;
        return left.core ? scaled(arena, left, right.plus) : scaled(arena, right, left.plus);
    }
    if (left.core && right.core && !expr_equal(left.core, right.core)) return none;
    if (expr->operation == OPERATOR_SUBTRACT) right = scaled(arena, right, value_small(-1));
    return (Line){number_add(arena, left.times, right.times), number_add(arena, left.plus, right.plus),
                  left.core ? left.core : right.core};
}

static bool can_be_inverted(Line line) {
    return line.core && value_is_number(line.times) && value_is_number(line.plus) && !value_is(line.times, 0);
}

static Line inverted(Arena *arena, Line line) {
    Value times = number_divide(arena, value_small(1), line.times);
    return (Line){times, number_negate(arena, number_multiply(arena, line.plus, times)), line.core};
}

/* The number that a `div` or a `mod` divides by, or 0. */
static int64_t divisor_of(Arena *arena, const Expr *core) {
    if (!expr_is_operator(core, OPERATOR_DIV) && !expr_is_operator(core, OPERATOR_MOD)) return 0;
    Value divisor = constant_value(arena, core->parts.items[1]);
    return divisor.kind == VALUE_SMALL && divisor.small > 1 && divisor.small <= LARGEST_ROUTE_FIGURE
               ? divisor.small
               : 0;
}

static bool undo_core(Arena *arena, Design *design, const Expr *core) {
    int64_t divisor = divisor_of(arena, core);
    const char *extra = strcmp(design->answer, "extra") == 0 ? "spare" : "extra";
    Value degree =
        expr_is_builtin(core, BUILTIN_ROOT) ? constant_value(arena, core->parts.items[1]) : value_none();
    if (expr_is_builtin(core, BUILTIN_SQRT) || expr_is_builtin(core, BUILTIN_ISQRT) || value_is(degree, 2)) {
        design_add_step(arena, design, "square");
    } else if (value_is(degree, 3)) {
        design_add_step(arena, design, "cube");
    } else if (divisor == 0) {
        return false;
    } else if (core->operation == OPERATOR_DIV) {
        if (design->ending_steps == 0) design->journey.followed_by = MOVE_MULTIPLY;
        design_add_step(arena, design, design_move_text(arena, (Move){MOVE_MULTIPLY, divisor}, ""));
        ARRAY_PUSH(arena, &design->ending,
                   format_string(arena, "choose %s in %d..%" PRId64, extra, divisor > 2, divisor - 1));
        design_add_step(arena, design, format_string(arena, "add %s", extra));
    } else {
        ARRAY_PUSH(arena, &design->ending, format_string(arena, "choose %s in 1..9", extra));
        design_add_step(arena, design, format_string(arena, "add %" PRId64 " * %s", divisor, extra));
    }
    return true;
}

/* From times * r + plus back to r, which stays whole only if `times` is one over a whole number. */
static bool undo_inner_line(Arena *arena, Design *design, Line line) {
    if (!can_be_inverted(line) || line.core->kind != EXPR_NAME) return false;
    Line back = inverted(arena, line);
    if (back.times.kind != VALUE_SMALL || back.plus.kind != VALUE_SMALL || back.times.small < 1 ||
        back.plus.small < -LARGEST_ROUTE_FIGURE)
        return false;
    if (back.times.small > 1)
        design_add_step(arena, design, design_move_text(arena, (Move){MOVE_MULTIPLY, back.times.small}, ""));
    if (back.plus.small != 0)
        design_add_step(arena, design, design_move_text(arena, (Move){MOVE_ADD, back.plus.small}, ""));
    return true;
}

/* The least value of the core that leaves the answer positive. */
static Value least_core(Arena *arena, const Expr *core, Line inner) {
    if (!can_be_inverted(inner) || number_sign(inner.plus) <= 0 || expr_is_operator(core, OPERATOR_MOD))
        return value_small(1);
    int64_t divisor = divisor_of(arena, core);
    Value plus = number_floor(arena, inner.plus);
    /* A square root serves for a cube too, as a bound. */
    Value below = divisor > 0 ? number_div(arena, plus, value_small(divisor))
                              : builtin_call(arena, BUILTIN_ISQRT, &plus, 1);
    return number_add(arena, below, value_small(1));
}

Design design_for_rule(Arena *arena, const Order *order) {
    const char *secret = strcmp(order->answer, "x") == 0 ? "n" : "x";
    Design design = {.secret = secret,
                     .answer = order->answer,
                     .reveal = format_string(arena, "%s as %s", secret, expr_string(arena, order->rule))};
    Line outer = line_of(arena, order->rule);
    if (value_is(outer.times, 0) && value_is_number(outer.plus))
        design.refusal = "that rule gives one number whatever the answer, so it cannot find a secret; for a "
                         "prediction use --ends-on";
    else if (outer.plus.kind == VALUE_FAULT && outer.plus.fault == FAULT_DIVISION_BY_ZERO)
        design.refusal = "that rule divides by zero";
    else if (!can_be_inverted(outer) || (outer.core->kind != EXPR_NAME && outer.core->parts.count == 0))
        design.refusal = OUT_OF_REACH;
    if (design.refusal) return design;

    Line goal = inverted(arena, outer);
    const Expr *core = outer.core;
    if (core->kind == EXPR_NAME) {
        design_aim(arena, &design, goal.times, goal.plus, value_small(1), 0);
        return design;
    }
    Line inner = line_of(arena, core->parts.items[0]);
    design_aim(arena, &design, goal.times, goal.plus, least_core(arena, core, inner),
               expr_is_operator(core, OPERATOR_MOD) ? divisor_of(arena, core) : 0);
    if (!design.refusal && !(undo_core(arena, &design, core) && undo_inner_line(arena, &design, inner)))
        design.refusal = OUT_OF_REACH;
    return design;
}
