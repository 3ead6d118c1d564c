/* From terms to polynomials, and back. */
#include "symbolic/polynomial.h"

enum { MOST_BYTES = 128 * 1024 * 1024 };

struct ExpandedTerm {
    const Term *term;
    Polynomial value;
};

static const Polynomial *find(const Expander *expander, const Term *term) {
    for (HashProbe probe = hash_probe(hash_mix(0, term->id)); hash_next(&expander->index, &probe);)
        if (probe.entry < expander->known.count && expander->known.items[probe.entry].term == term)
            return &expander->known.items[probe.entry].value;
    return NULL;
}

static bool is_small_exponent(const Term *exponent) {
    return term_is_constant(exponent) && exponent->value.kind == VALUE_SMALL && exponent->value.small >= 0 &&
           exponent->value.small <= POLYNOMIAL_MOST_DEGREE;
}

static bool is_constant_divisor(Polynomial divisor) {
    return polynomial_is_constant(divisor) && !polynomial_is_zero(divisor);
}

static bool is_known(const Expander *expander, const Term *term, size_t part) {
    return find(expander, term->parts[part]) != NULL;
}

/* Whether some part must be expanded before this term can be, and which. */
static bool misses_part(const Expander *expander, const Term *term, size_t *part) {
    *part = 0;
    switch (term->kind) {
    case TERM_ADD:
    case TERM_SUBTRACT:
    case TERM_MULTIPLY:
    case TERM_DIVIDE: {
        const Polynomial *right = find(expander, term->parts[1]);
        if (!right) {
            *part = 1;
            return true;
        }
        if (term->kind == TERM_DIVIDE && !is_constant_divisor(*right)) return false;
        return !is_known(expander, term, 0);
    }
    case TERM_POWER: return is_small_exponent(term->parts[1]) && !is_known(expander, term, 0);
    default: return false;
    }
}

static Polynomial part(const Expander *expander, const Term *term, size_t index) {
    return *find(expander, term->parts[index]);
}

static Polynomial combine(const Expander *expander, const Term *term) {
    Arena *arena = expander->arena;
    switch (term->kind) {
    case TERM_CONSTANT: return polynomial_constant(arena, term->value);
    case TERM_ADD: return polynomial_add(arena, part(expander, term, 0), part(expander, term, 1));
    case TERM_SUBTRACT: return polynomial_subtract(arena, part(expander, term, 0), part(expander, term, 1));
    case TERM_MULTIPLY: return polynomial_multiply(arena, part(expander, term, 0), part(expander, term, 1));
    case TERM_DIVIDE: {
        const Polynomial divisor = part(expander, term, 1);
        if (!is_constant_divisor(divisor)) break;
        return polynomial_over(arena, part(expander, term, 0), polynomial_constant_part(divisor));
    }
    case TERM_POWER:
        if (!is_small_exponent(term->parts[1])) break;
        return polynomial_power(arena, part(expander, term, 0), (uint32_t)term->parts[1]->value.small);
    default: break;
    }
    return polynomial_atom(arena, term);
}

Polynomial expander_expand(Expander *expander, const Term *term) {
    Arena *arena = expander->arena;
    Terms *pending = &expander->pending;
    pending->count = 0;
    if (!find(expander, term)) ARRAY_PUSH(arena, pending, term);
    while (pending->count > 0) {
        if (expander->bytes > MOST_BYTES) return polynomial_too_large();
        const Term *next = pending->items[pending->count - 1];
        size_t missing;
        if (misses_part(expander, next, &missing)) {
            ARRAY_PUSH(arena, pending, next->parts[missing]);
            continue;
        }
        size_t before = arena->bytes;
        ExpandedTerm expansion = {next, combine(expander, next)};
        expander->bytes += arena->bytes - before;
        hash_insert(arena, &expander->index, hash_mix(0, next->id), expander->known.count);
        ARRAY_PUSH(arena, &expander->known, expansion);
        pending->count--;
    }
    return *find(expander, term);
}

Polynomial polynomial_of_term(Arena *arena, const Term *term) {
    Expander expander = {.arena = arena};
    return expander_expand(&expander, term);
}

static const Term *monomial_term(TermGraph *graph, const Monomial *monomial) {
    bool bare = monomial->count > 0 && value_is(monomial->coefficient, 1);
    const Term *product = bare ? NULL : term_constant(graph, value_copy(graph->arena, monomial->coefficient));
    for (size_t i = 0; i < monomial->count; i++) {
        Factor factor = monomial->factors[i];
        const Term *power = factor.atom;
        if (factor.exponent > 1)
            power = term_binary(graph, TERM_POWER, power, term_small(graph, factor.exponent));
        product = product ? term_binary(graph, TERM_MULTIPLY, product, power) : power;
    }
    return product;
}

const Term *polynomial_term(TermGraph *graph, Polynomial a) {
    if (a.count == 0) return term_small(graph, 0);
    const Term *sum = monomial_term(graph, &a.monomials[0]);
    for (size_t i = 1; i < a.count; i++)
        sum = term_binary(graph, TERM_ADD, sum, monomial_term(graph, &a.monomials[i]));
    return sum;
}
