/* What writer.h does differently with bit vectors. */
#include "export/writer.h"

#include <string.h>

/* Past these, z3 does better with integers. */
enum { MOST_WIDTH = 30, MOST_CHOICE_BITS = 40 };

/* For the size of the term times the scale; the term is bounded. */
static size_t bits_for(Arena *arena, const Term *term, Value scale) {
    const Value size = number_multiply(arena, interval_abs(arena, term->range).high, scale);
    return value_is_number(size) ? number_bits(number_ceil(arena, size)) : MOST_WIDTH;
}

size_t smt_best_width(const SmtWriter *writer, const Terms *terms) {
    Arena *arena = writer->arena;
    if (writer->has_reals || writer->has_functions) return 0;
    Value scale = value_small(1);
    for (size_t i = 0; i < terms->count; i++) {
        scale = number_lcm(arena, scale, writer->values[terms->items[i]->id].scale);
        if (scale.kind != VALUE_SMALL || !interval_is_bounded(interval_abs(arena, terms->items[i]->range)))
            return 0;
    }
    size_t widest = number_bits(scale), choice_bits = 0;
    bool is_linear = !writer->has_products && writer->divisions.count == 0;
    for (size_t i = 0; i < terms->count; i++) {
        const Term *term = terms->items[i];
        const size_t bits = bits_for(arena, term, scale);
        const size_t places =
            term->kind == TERM_TABLE ? number_bits(value_small((int64_t)term->value.list->count)) : 0;
        widest = bits > widest ? bits : widest;
        widest = places > widest ? places : widest;
        if (term->kind == TERM_VARIABLE) choice_bits += bits_for(arena, term, value_small(1));
        is_linear &= term->kind != TERM_IF;
    }
    /* One bit for the sign, and one for a dividend less its remainder. */
    return is_linear || choice_bits > MOST_CHOICE_BITS || widest + 2 > MOST_WIDTH ? 0 : widest + 2;
}

const char *smt_operator(const SmtWriter *writer, const char *operation) {
    static const char *const names[][2] = {{"+", "bvadd"},  {"-", "bvsub"},  {"*", "bvmul"},   {"<", "bvslt"},
                                           {"<=", "bvsle"}, {">=", "bvsge"}, {"div", "bvsdiv"}};
    for (size_t i = 0; i < COUNT_OF(names) && writer->width; i++)
        if (strcmp(names[i][0], operation) == 0) return names[i][1];
    return operation;
}

void smt_declare_bits(SmtWriter *writer, const Term *variable) {
    const bool is_signed = !interval_at_least(variable->range, 0);
    const size_t bits = bits_for(writer->arena, variable, value_small(1)) + is_signed;
    const char *name = writer->values[variable->id].text;
    buffer_format(&writer->out, "(declare-const %s.bits (_ BitVec %zu))\n", name, bits);
    buffer_format(&writer->out, "(define-fun %s () %s ((_ %s_extend %zu) %s.bits))\n", name,
                  smt_sort_name(writer, SMT_INT), is_signed ? "sign" : "zero", writer->width - bits, name);
}

SmtValue smt_round_bits(SmtWriter *writer, const Term *term) {
    Arena *arena = writer->arena;
    const Term *dividend = term->parts[0], *divisor = term->parts[1];
    const Value scale = smt_common_scale(writer, writer->values[dividend->id], writer->values[divisor->id]);
    const char *a = smt_number(writer, writer->values[dividend->id], scale);
    const char *b = smt_number(writer, writer->values[divisor->id], scale);
    const bool is_quotient = term->kind == TERM_DIV;
    const char *zero = smt_integer(writer, value_small(0)), *text = NULL;
    if (interval_at_least(dividend->range, 0) && interval_below(interval_of(0, 0), divisor->range)) {
        /* A divider grows with the square of its width. */
        const size_t above = bits_for(arena, dividend, scale), below = bits_for(arena, divisor, scale);
        const size_t top = (above > below ? above : below) - 1;
        text =
            format_string(arena, "((_ zero_extend %zu) (%s ((_ extract %zu 0) %s) ((_ extract %zu 0) %s)))",
                          writer->width - top - 1, is_quotient ? "bvudiv" : "bvurem", top, a, top, b);
    } else if (is_quotient) {
        text = format_string(arena, "(ite (= %s %s) %s (bvsdiv (bvsub %s (bvsmod %s %s)) %s))", b, zero, zero,
                             a, a, b, b);
    } else {
        text = format_string(arena, "(ite (= %s %s) %s (bvsmod %s %s))", b, zero, a, a, b);
    }
    return smt_scaled(text, is_quotient ? value_small(1) : scale);
}
