/* A trick for a given rule. The rule is read as linear, or as linear around one root, `div` or `mod` of
 * something linear, and the steps run it backwards. */
#include "run/spectator.h"
#include "stage/invent/design.h"
#include "syntax/linear.h"
#include "value/number.h"

#include <inttypes.h>
#include <string.h>

static const char OUT_OF_REACH[] =
    "no trick is known for a rule of that form; give one such as r - 7, (r - 3)/10, "
    "sqrt(r + 1), root(r, 3), r div 10 - 2 or r mod 100";

static Value constant_value(Arena *arena, const Expr *expr) {
    return expr_slots_read(arena, expr).count == 0 ? evaluate(arena, NULL, expr, NULL, UNLIMITED_FUEL)
                                                   : value_none();
}

/* A copy in which operands that read no name, such as 2^10, are worked out. */
static Expr *with_constants_folded(Arena *arena, const Expr *expr) {
    const Value constant = constant_value(arena, expr);
    if (!value_is_none(constant)) return expr_value(arena, constant);
    Expr *const *parts = expr->parts.items;
    if (expr->kind == EXPR_NEGATE) return expr_negation(arena, with_constants_folded(arena, parts[0]));
    if (expr->kind != EXPR_OPERATOR) return expr_copy(arena, expr);
    Expr *left = with_constants_folded(arena, parts[0]);
    return expr_operator(arena, expr->operation, left, with_constants_folded(arena, parts[1]));
}

static LinearForm form_of(Arena *arena, const Expr *expr) {
    return linear_read(arena, with_constants_folded(arena, expr));
}

/* The one part that the form is a multiple of, but for a constant; NULL if there is no such part. */
static const Expr *core_of(LinearForm form) {
    if (form.addends.count != 1 || !value_is_number(form.constant)) return NULL;
    const Addend only = form.addends.items[0];
    return value_is_number(only.weight) && !value_is(only.weight, 0) ? only.expr : NULL;
}

static bool is_constant(LinearForm form) {
    for (size_t i = 0; i < form.addends.count; i++)
        if (!value_is(form.addends.items[i].weight, 0)) return false;
    return value_is_number(form.constant);
}

/* The core is `times` the form, and `plus`. */
typedef struct Inverse {
    Value times, plus;
} Inverse;

static Inverse inverse_of(Arena *arena, LinearForm form) {
    const Value times = number_divide(arena, value_small(1), form.addends.items[0].weight);
    return (Inverse){times, number_negate(arena, number_multiply(arena, form.constant, times))};
}

/* The number that a `div` or a `mod` divides by, or 0. */
static int64_t divisor_of(Arena *arena, const Expr *core) {
    if (!expr_is_operator(core, OPERATOR_DIV) && !expr_is_operator(core, OPERATOR_MOD)) return 0;
    Value divisor = constant_value(arena, core->parts.items[1]);
    return divisor.kind == VALUE_SMALL && divisor.small > 1 && divisor.small <= LIMIT_INVENTED_NUMBER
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
        if (design->ending_steps == 0) design->route.followed_by = MOVE_MULTIPLY;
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
static bool undo_inner_line(Arena *arena, Design *design, LinearForm line) {
    const Expr *core = core_of(line);
    if (!core || core->kind != EXPR_NAME) return false;
    const Inverse back = inverse_of(arena, line);
    if (back.times.kind != VALUE_SMALL || back.plus.kind != VALUE_SMALL || back.times.small < 1 ||
        back.plus.small < -LIMIT_INVENTED_NUMBER)
        return false;
    if (back.times.small > 1)
        design_add_step(arena, design, design_move_text(arena, (Move){MOVE_MULTIPLY, back.times.small}, ""));
    if (back.plus.small != 0)
        design_add_step(arena, design, design_move_text(arena, (Move){MOVE_ADD, back.plus.small}, ""));
    return true;
}

/* The least value of the core that leaves the answer positive. */
static Value least_core(Arena *arena, const Expr *core, LinearForm inner) {
    if (!core_of(inner) || number_sign(inner.constant) <= 0 || expr_is_operator(core, OPERATOR_MOD))
        return value_small(1);
    int64_t divisor = divisor_of(arena, core);
    Value plus = number_floor(arena, inner.constant);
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
    const LinearForm outer = form_of(arena, order->rule);
    const Expr *core = core_of(outer);
    if (is_constant(outer))
        design.refusal = "that rule gives one number whatever the answer, so it cannot find a secret; for a "
                         "prediction use --ends-on";
    else if (outer.constant.kind == VALUE_FAULT && outer.constant.fault == FAULT_DIVISION_BY_ZERO)
        design.refusal = "that rule divides by zero";
    else if (!core || (core->kind != EXPR_NAME && core->parts.count == 0))
        design.refusal = OUT_OF_REACH;
    if (design.refusal) return design;

    const Inverse goal = inverse_of(arena, outer);
    if (core->kind == EXPR_NAME) {
        design_aim(arena, &design, goal.times, goal.plus, value_small(1), 0);
        return design;
    }
    const LinearForm inner = form_of(arena, core->parts.items[0]);
    design_aim(arena, &design, goal.times, goal.plus, least_core(arena, core, inner),
               expr_is_operator(core, OPERATOR_MOD) ? divisor_of(arena, core) : 0);
    if (!design.refusal && !(undo_core(arena, &design, core) && undo_inner_line(arena, &design, inner)))
        design.refusal = OUT_OF_REACH;
    return design;
}
