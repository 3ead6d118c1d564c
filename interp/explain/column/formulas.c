/* Each operation goes to the simplifier. Where that cannot get rid of it, its standard form suits the solver
 * better than a reader, so the column tries in turn: a polynomial with the same values; a split of a chosen
 * number, after which it starts again; and the operation as the script has it. */
#include "explain/column/formulas.h"

#include "algebra/algebra.h"
#include "explain/column/fraction.h"
#include "explain/column/interpolate.h"
#include "explain/column/notation.h"
#include "explain/column/split.h"
#include "symbolic/traverse.h"

enum { MOST_MONOMIALS = 40, MOST_BITS = 512, MOST_IN_DIGITS = 999999999, TERMS_BETWEEN_CHECKS = 16 };

/* One term of the model, on the formulas of its parts. */
typedef struct Application {
    const Term *term;
    Polynomial parts[3];
} Application;

static bool is_small(Polynomial formula) {
    return polynomial_is_within(formula, MOST_MONOMIALS, MOST_BITS);
}

/* Whether the atom is a letter, or was there before the operation. */
static bool is_operand(const Application *application, const Term *atom) {
    bool found = atom->kind == TERM_VARIABLE;
    for (size_t i = 0; i < application->term->count && !found; i++)
        found = polynomial_degree_in(application->parts[i], atom) > 0;
    return found;
}

/* The monomials in which the operation is still to be done. */
static Polynomial residue_of(Arena *arena, const Application *application, Polynomial simplified) {
    ARRAY(Monomial) residue = {0};
    for (size_t i = 0; i < simplified.count; i++) {
        const Monomial *monomial = &simplified.monomials[i];
        bool is_done = true;
        for (size_t j = 0; j < monomial->count && is_done; j++)
            is_done = atom_is_reciprocal(monomial->factors[j].atom) ||
                      is_operand(application, monomial->factors[j].atom);
        if (!is_done) ARRAY_PUSH(arena, &residue, *monomial);
    }
    return (Polynomial){.monomials = residue.items, .count = residue.count};
}

/* The recursion is shallow, since every operand is short enough to print. */
static void find_operands(Arena *arena, const Application *application, const Term *term, Terms *operands) {
    if (is_operand(application, term))
        ARRAY_PUSH(arena, operands, term);
    else
        for (size_t i = 0; i < term->count; i++) find_operands(arena, application, term->parts[i], operands);
}

/* What the operation rounds down; too large if it is no rounding by a constant. A digit sum starts by
 * rounding a tenth. */
static Polynomial rounded_number(Facts *facts, const Application *application, Polynomial residue) {
    Arena *arena = facts->graph->arena;
    const Term *term = application->term, *first = residue.monomials[0].factors[0].atom;
    if (first->kind == TERM_DIGIT_SUM && interval_at_most(term->parts[0]->range, MOST_IN_DIGITS))
        return polynomial_over(arena, facts_expand(facts, first->parts[0]), value_small(10));
    if ((term->kind != TERM_DIV && term->kind != TERM_MOD) || !polynomial_is_constant(application->parts[1]))
        return polynomial_too_large();
    return polynomial_over(arena, application->parts[0], polynomial_constant_part(application->parts[1]));
}

/* Otherwise a remainder by 100 is better as one letter than as two digits. */
static bool reads_single_digits(const Terms *terms) {
    for (size_t i = 0; i < terms->count; i++) {
        const Term *term = terms->items[i];
        if (term->kind == TERM_DIGIT_SUM ||
            ((term->kind == TERM_DIV || term->kind == TERM_MOD) && term_is(term->parts[1], 10)))
            return true;
    }
    return false;
}

/* Too large if a book has no way to write it. */
static Polynomial as_written(Alphabet *alphabet, Application application) {
    Arena *arena = alphabet->arena;
    const Term *term = application.term;
    Polynomial *parts = application.parts;
    /* Nothing here rests on the simplifier's result, which may have grown too large. */
    alphabet->facts.unwieldy = false;
    if (term->kind == TERM_IF)
        return formula_divides(parts[1]) || formula_divides(parts[2])
                   ? polynomial_too_large()
                   : algebra_if_as_product(arena, parts[0], parts[1], parts[2]);
    if (!notation_has_operation(term)) return polynomial_too_large();
    const Value factor = term->kind == TERM_ABS ? polynomial_content(arena, parts[0]) : value_small(1);
    parts[0] = polynomial_over(arena, parts[0], factor);
    const Term *operands[3] = {0};
    for (size_t i = 0; i < term->count; i++) {
        if (!notation_of(alphabet, parts[i]).text) return polynomial_too_large();
        operands[i] = facts_term(&alphabet->facts, parts[i]);
    }
    const Term *atom = term_rebuild(&alphabet->graph, term, operands);
    if (atom->kind == TERM_DIGIT_SUM && atom->parts[0] != operands[0])
        ARRAY_PUSH(arena, &alphabet->idle_clamps, (IdleClamp){atom->parts[0], operands[0]});
    /* A power comes here because it cannot be multiplied out. */
    if (atom->kind == TERM_POWER) return polynomial_atom(arena, atom);
    return polynomial_scale(arena, facts_expand(&alphabet->facts, atom), factor);
}

/* The residue as a polynomial in the operands. Too large if there is none, or a letter is split instead. */
static Polynomial without_operation(Alphabet *alphabet, const Application *application, Polynomial residue,
                                    bool in_digits) {
    const TermKind kind = application->term->kind;
    if (kind == TERM_POWER || kind == TERM_ROOT) return polynomial_too_large();
    const Term *goal = facts_term(&alphabet->facts, residue);
    Terms operands = {0};
    find_operands(alphabet->arena, application, goal, &operands);
    terms_sort(&operands);
    Polynomial found = interpolate(alphabet, goal, &operands, FOR_ALL_VALUES);
    if (found.too_large &&
        !split_to_round(alphabet, rounded_number(&alphabet->facts, application, residue), in_digits))
        found = interpolate(alphabet, goal, &operands, FOR_ALL_SPECTATORS);
    /* A line through two points does give yes and no, but explains nothing. */
    const bool is_test = kind == TERM_EQUAL || kind == TERM_LESS;
    return is_test && !number_is_whole(polynomial_content(alphabet->arena, found)) ? polynomial_too_large()
                                                                                   : found;
}

/* The one with fewer operations. A tie goes to the script's, except that |x + 3| beats sqrt(x² + 6x + 9). */
static Polynomial plainer(Alphabet *alphabet, const Term *term, Polynomial simplified, Polynomial written) {
    if (polynomial_equal(simplified, written)) return written;
    const PrintedFormula first = notation_of(alphabet, simplified);
    if (!first.text) return written;
    const PrintedFormula second = notation_of(alphabet, written);
    return !second.text || first.operations < second.operations + (term->kind == TERM_ROOT) ? simplified
                                                                                            : written;
}

static Polynomial applied(CaseFormulas *formulas, const Application *application, bool in_digits) {
    Alphabet *alphabet = formulas->alphabet;
    Arena *arena = alphabet->arena;
    Facts *facts = &alphabet->facts;
    const Polynomial simplified =
        facts_tame(facts, algebra_apply(facts, application->term, application->parts));
    if (facts->unwieldy || !is_small(simplified)) return as_written(alphabet, *application);
    const Polynomial residue = residue_of(arena, application, simplified);
    if (residue.count == 0) return simplified;
    formulas->went_beyond_simplifier = true;
    const Polynomial found = without_operation(alphabet, application, residue, in_digits);
    if (!found.too_large)
        return polynomial_add(arena, polynomial_subtract(arena, simplified, residue), found);
    return plainer(alphabet, application->term, simplified, as_written(alphabet, *application));
}

/* a² is a, where a is 0 or 1. Such squares come from branches and rounding, and no step asked for them. */
static Polynomial without_idle_powers(Arena *arena, Polynomial formula) {
    if (polynomial_degree(formula) < 2) return formula;
    Monomial *monomials = arena_copy(arena, formula.monomials, formula.count, sizeof *monomials);
    for (size_t i = 0; i < polynomial_variable_count(formula); i++) {
        Factor *factors = arena_copy(arena, monomials[i].factors, monomials[i].count, sizeof *factors);
        for (size_t j = 0; j < monomials[i].count; j++)
            if (term_is_condition(factors[j].atom)) factors[j].exponent = 1;
        monomials[i].factors = factors;
    }
    return polynomial_collect(arena, monomials, formula.count);
}

static Polynomial formula_of(CaseFormulas *formulas, const Term *term, bool in_digits) {
    Alphabet *alphabet = formulas->alphabet;
    for (size_t i = 0; i < alphabet->choices.count; i++)
        if (alphabet->choices.items[i].term == term) return alphabet->choices.items[i].parts;
    Application application = {.term = term};
    const Polynomial *parts = application.parts;
    bool has_parts = term->kind != TERM_VARIABLE;
    for (size_t i = 0; i < term->count; i++) {
        application.parts[i] = formulas_get(formulas, term->parts[i]);
        has_parts = has_parts && !parts[i].too_large;
    }
    /* A branch that makes no difference needs no formula. */
    if (term->kind == TERM_IF && (polynomial_is_constant(parts[0]) || polynomial_equal(parts[1], parts[2])))
        return parts[polynomial_is_zero(parts[0]) ? 2 : 1];
    if (!has_parts) return polynomial_too_large();
    Facts *facts = &alphabet->facts;
    /* No formula rests on one that grew too large. */
    facts->unwieldy = false;
    Polynomial formula = applied(formulas, &application, in_digits);
    if (term->kind == TERM_IF || term->kind == TERM_DIV || term->kind == TERM_MOD)
        formula = without_idle_powers(alphabet->arena, formula);
    if (formula_divides(formula)) {
        const Quotient fraction = formula_as_fraction(facts, formula);
        formula =
            is_small(fraction.denominator) ? formula_of_fraction(facts, fraction) : polynomial_too_large();
    }
    return is_small(formula) && !facts->unwieldy ? formula : polynomial_too_large();
}

Polynomial formulas_get(const CaseFormulas *formulas, const Term *root) {
    return formulas->formulas[terms_place(&formulas->terms, root)];
}

CaseFormulas formulas_of(Alphabet *alphabet, const Terms *roots) {
    Arena *arena = alphabet->arena;
    CaseFormulas all = {.alphabet = alphabet, .terms = terms_below(arena, roots->items, roots->count)};
    all.formulas = ARENA_ARRAY(arena, Polynomial, all.terms.count);
    const bool in_digits = reads_single_digits(&all.terms);
    for (size_t i = 0; i < all.terms.count;) {
        const size_t bytes = arena->bytes, splits_left = alphabet->splits_left;
        all.gave_up = all.gave_up || ((i + 1) % TERMS_BETWEEN_CHECKS == 0 && fuel_is_out(&alphabet->fuel));
        all.formulas[i] =
            all.gave_up ? polynomial_too_large() : formula_of(&all, all.terms.items[i], in_digits);
        alphabet_burn(alphabet, bytes);
        i = alphabet->splits_left == splits_left ? i + 1 : 0;
    }
    return all;
}
