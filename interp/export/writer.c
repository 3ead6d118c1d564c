#include "export/writer.h"

#include "base/limits.h"

const char *smt_sort_name(const SmtWriter *writer, SmtSort sort) {
    if (sort == SMT_INT && writer->width)
        return format_string(writer->arena, "(_ BitVec %zu)", writer->width);
    return sort == SMT_BOOL ? "Bool" : sort == SMT_INT ? "Int" : "Real";
}

SmtValue smt_scaled(const char *text, Value scale) {
    const bool real = value_is_none(scale);
    return (SmtValue){real ? SMT_REAL : SMT_INT, text, real ? value_small(1) : scale, value_none()};
}

SmtValue smt_refuse(SmtWriter *writer, const char *refusal) {
    if (!writer->refusal) writer->refusal = refusal;
    return smt_scaled("0", value_small(1));
}

static const char *numeral(Arena *arena, Value whole, const char *suffix) {
    const char *digits = value_string(arena, number_abs(arena, whole));
    return format_string(arena, number_sign(whole) < 0 ? "(- %s%s)" : "%s%s", digits, suffix);
}

const char *smt_integer(const SmtWriter *writer, Value whole) {
    Arena *arena = writer->arena;
    if (!writer->width) return numeral(arena, whole, "");
    const Value modulus = number_power(arena, value_small(2), value_small((int64_t)writer->width));
    return format_string(arena, "(_ bv%s %zu)", value_string(arena, number_mod(arena, whole, modulus)),
                         writer->width);
}

SmtValue smt_constant(const SmtWriter *writer, Value number) {
    Arena *arena = writer->arena;
    return (SmtValue){SMT_INT, smt_integer(writer, number_numerator(arena, number)),
                      number_denominator(arena, number), number};
}

static const char *real_text(SmtWriter *writer, SmtValue value) {
    Arena *arena = writer->arena;
    writer->has_reals = true;
    if (value.sort == SMT_REAL) return value.text;
    const char *above = value_is_none(value.constant)
                            ? format_string(arena, "(to_real %s)", value.text)
                            : numeral(arena, number_numerator(arena, value.constant), ".0");
    return value_is(value.scale, 1)
               ? above
               : format_string(arena, "(/ %s %s)", above, numeral(arena, value.scale, ".0"));
}

static const char *applied(const SmtWriter *writer, const char *operation, const char *a, const char *b) {
    return format_string(writer->arena, "(%s %s %s)", smt_operator(writer, operation), a, b);
}

const char *smt_number(SmtWriter *writer, SmtValue value, Value scale) {
    Arena *arena = writer->arena;
    const Value one = value_small(1);
    if (value.sort == SMT_BOOL)
        value = smt_scaled(format_string(arena, "(ite %s %s %s)", value.text, smt_integer(writer, one),
                                         smt_integer(writer, value_small(0))),
                           one);
    if (value_is_none(scale)) return real_text(writer, value);
    if (value.sort == SMT_REAL) return format_string(arena, "(to_int %s)", value.text);
    const Value factor = number_multiply(arena, value_is_none(value.constant) ? one : value.constant, scale);
    if (!value_is_number(factor) || number_bits(scale) > LIMIT_EXPORT_DENOMINATOR_BITS)
        return smt_refuse(writer, "its fractions grow too long").text;
    if (!value_is_none(value.constant)) return smt_integer(writer, factor);
    if (value_equal(scale, value.scale)) return value.text;
    /* A smaller scale is asked only of a term that is known to be whole. */
    if (number_compare(scale, value.scale) < 0)
        return applied(writer, "div", value.text, smt_integer(writer, value.scale));
    return applied(writer, "*", smt_integer(writer, number_divide(arena, scale, value.scale)), value.text);
}

const char *smt_condition(const SmtWriter *writer, SmtValue value) {
    if (!value_is_none(value.constant)) return value_is(value.constant, 0) ? "false" : "true";
    if (value.sort == SMT_BOOL) return value.text;
    return applied(writer, "<", value.sort == SMT_INT ? smt_integer(writer, value_small(0)) : "0.0",
                   value.text);
}

Value smt_common_scale(const SmtWriter *writer, SmtValue a, SmtValue b) {
    return a.sort == SMT_REAL || b.sort == SMT_REAL ? value_none()
                                                    : number_lcm(writer->arena, a.scale, b.scale);
}

static SmtValue part(const SmtWriter *writer, const Term *term, size_t index) {
    return writer->values[term->parts[index]->id];
}

static SmtValue boolean(const char *text) {
    return (SmtValue){SMT_BOOL, text, value_small(1), value_none()};
}

static SmtValue on_one_scale(SmtWriter *writer, const char *operation, SmtValue a, SmtValue b) {
    const Value scale = smt_common_scale(writer, a, b);
    const char *first = smt_number(writer, a, scale), *second = smt_number(writer, b, scale);
    return smt_scaled(applied(writer, operation, first, second), scale);
}

static SmtValue choice(SmtWriter *writer, const char *condition, SmtValue then, SmtValue otherwise) {
    return on_one_scale(writer, format_string(writer->arena, "ite %s", condition), then, otherwise);
}

static SmtValue product(SmtWriter *writer, SmtValue a, SmtValue b) {
    Arena *arena = writer->arena;
    const SmtValue zero = smt_constant(writer, value_small(0));
    if (a.sort == SMT_BOOL) return choice(writer, a.text, b, zero);
    if (b.sort == SMT_BOOL) return choice(writer, b.text, a, zero);
    writer->has_products |= value_is_none(a.constant) && value_is_none(b.constant);
    if (a.sort == SMT_REAL || b.sort == SMT_REAL) return on_one_scale(writer, "*", a, b);
    const Value scale = number_multiply(arena, a.scale, b.scale);
    if (!value_is_number(scale) || number_bits(scale) > LIMIT_EXPORT_DENOMINATOR_BITS)
        return smt_refuse(writer, "its fractions grow too long");
    if (!value_is_none(b.constant) && value_is(number_numerator(arena, b.constant), 1))
        return smt_scaled(a.text, scale);
    return smt_scaled(applied(writer, "*", b.text, a.text), scale);
}

static SmtValue quotient(SmtWriter *writer, SmtValue a, SmtValue b) {
    Arena *arena = writer->arena;
    if (!value_is_none(b.constant))
        return product(writer, a, smt_constant(writer, number_divide(arena, value_small(1), b.constant)));
    writer->has_products = true;
    const char *above = smt_number(writer, a, value_none()), *below = smt_number(writer, b, value_none());
    return smt_scaled(format_string(arena, "(ite (= %s 0.0) 0.0 (/ %s %s))", below, above, below),
                      value_none());
}

/* Halving the list keeps the text shallow. */
static SmtValue table(SmtWriter *writer, const char *index, const Value *numbers, size_t first, size_t end) {
    if (end - first == 1) return smt_constant(writer, numbers[first]);
    const size_t middle = first + (end - first) / 2;
    const SmtValue low = table(writer, index, numbers, first, middle);
    const SmtValue high = table(writer, index, numbers, middle, end);
    return choice(writer, applied(writer, "<", index, smt_integer(writer, value_small((int64_t)middle))), low,
                  high);
}

static SmtValue logic(const SmtWriter *writer, const char *operation, SmtValue a, SmtValue b) {
    return boolean(format_string(writer->arena, "(%s %s %s)", operation, smt_condition(writer, a),
                                 smt_condition(writer, b)));
}

SmtValue smt_operation(SmtWriter *writer, const Term *term) {
    const SmtValue a = part(writer, term, 0), b = part(writer, term, term->count > 1);
    const SmtValue zero = smt_constant(writer, value_small(0));
    switch (term->kind) {
    case TERM_ADD: return on_one_scale(writer, "+", a, b);
    case TERM_SUBTRACT: return on_one_scale(writer, "-", a, b);
    case TERM_MULTIPLY: return product(writer, a, b);
    case TERM_DIVIDE: return quotient(writer, a, b);
    case TERM_DIV:
    case TERM_MOD: return writer->width ? smt_round_bits(writer, term) : smt_round(writer, term);
    case TERM_ABS: {
        const SmtValue negation = on_one_scale(writer, "-", zero, a);
        return choice(writer, on_one_scale(writer, "<", a, zero).text, negation, a);
    }
    case TERM_MIN: return choice(writer, on_one_scale(writer, "<", a, b).text, a, b);
    case TERM_MAX: return choice(writer, on_one_scale(writer, "<", a, b).text, b, a);
    case TERM_EQUAL: return boolean(on_one_scale(writer, "=", a, b).text);
    case TERM_LESS: return boolean(on_one_scale(writer, "<", a, b).text);
    case TERM_NOT: return boolean(format_string(writer->arena, "(not %s)", smt_condition(writer, a)));
    case TERM_AND: return logic(writer, "and", a, b);
    case TERM_OR: return logic(writer, "or", a, b);
    case TERM_IF: return choice(writer, smt_condition(writer, a), b, part(writer, term, 2));
    case TERM_TABLE:
        return table(writer, smt_number(writer, a, value_small(1)), term->value.list->items, 0,
                     term->value.list->count);
    default: return smt_function(writer, term);
    }
}

const char *smt_in_range(SmtWriter *writer, const Term *variable) {
    const SmtValue self = writer->values[variable->id];
    const Interval range = variable->range;
    const char *low = NULL, *high = NULL;
    if (!value_is_none(range.low))
        low = on_one_scale(writer, ">=", self, smt_constant(writer, range.low)).text;
    if (!value_is_none(range.high))
        high = on_one_scale(writer, "<=", self, smt_constant(writer, range.high)).text;
    if (low && high) return format_string(writer->arena, "(and %s %s)", low, high);
    return low ? low : high ? high : "true";
}
