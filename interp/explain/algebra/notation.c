/* Formulas as a book prints them: the printing half of letter.h. */
#include "base/unicode.h"
#include "explain/algebra/letter.h"
#include "explain/algebra/order.h"

/* Rounding that is written out is harder to read than a polynomial, and rounding inside rounding harder
 * still. */
static const size_t MOST_COLUMNS[] = {56, 40, 24};
enum { MOST_MONOMIALS = 10, MOST_BITS = 192 };

static void add_quotient(Buffer *out, Quotient formula);

static bool is_infix(const Letter *letter) {
    return letter->role == LETTER_WRITTEN_OUT && !letter->builtin;
}

static bool is_power(const Letter *letter) {
    return is_infix(letter) && letter->operation == OPERATOR_POWER;
}

static bool is_bars(const Letter *letter) {
    return letter->builtin && letter->builtin->id == BUILTIN_ABS &&
           !letters_include(letter->arguments[0], LETTER_WRITTEN_OUT);
}

static bool is_single_character(const Letter *letter) {
    return letter->role != LETTER_WRITTEN_OUT && (!letter->name || unicode_width(letter->name) == 1);
}

/* A name or a whole number from 0, which needs brackets nowhere. */
static bool is_plain(Quotient formula) {
    const Letter *letter = letters_lone(formula);
    if (letter) return !is_infix(letter);
    const Value constant = quotient_value(formula);
    return number_is_whole(constant) && number_sign(constant) >= 0;
}

static void add_bracketed(Buffer *out, Quotient formula, bool brackets) {
    if (brackets) buffer_add(out, "(");
    add_quotient(out, formula);
    if (brackets) buffer_add(out, ")");
}

static void add_letter(Buffer *out, const Letter *letter) {
    if (letter->role != LETTER_WRITTEN_OUT) {
        buffer_add(out, letter->name ? letter->name : "?");
    } else if (is_infix(letter)) {
        const Quotient left = letter->arguments[0];
        const bool is_product = quotient_is_polynomial(left) && left.numerator.count == 1 &&
                                number_sign(left.numerator.monomials[0].coefficient) > 0 &&
                                !letters_include(left, LETTER_WRITTEN_OUT);
        add_bracketed(out, left, !is_plain(left) && (is_power(letter) || !is_product));
        buffer_add(out, letter->operation == OPERATOR_POWER ? "^"
                        : letter->operation == OPERATOR_DIV ? " div "
                                                            : " mod ");
        add_bracketed(out, letter->arguments[1], !is_plain(letter->arguments[1]));
    } else {
        if (!is_bars(letter)) buffer_add(out, letter->builtin->name);
        buffer_add(out, is_bars(letter) ? "|" : "(");
        for (size_t i = 0; i < letter->argument_count; i++) {
            if (i > 0) buffer_add(out, ", ");
            add_quotient(out, letter->arguments[i]);
        }
        buffer_add(out, is_bars(letter) ? "|" : ")");
    }
}

static void add_exponent(Buffer *out, uint32_t exponent) {
    static const char *const FIGURES[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    if (exponent >= 10) add_exponent(out, exponent / 10);
    buffer_add(out, FIGURES[exponent % 10]);
}

static void add_factor(Buffer *out, Factor factor, bool bare) {
    const Letter *letter = letter_of(factor.atom);
    const bool brackets = is_infix(letter) && !((bare || is_power(letter)) && factor.exponent == 1);
    if (brackets) buffer_add(out, "(");
    add_letter(out, letter);
    if (brackets) buffer_add(out, ")");
    if (factor.exponent > 1) add_exponent(out, factor.exponent);
}

/* A coefficient stands straight before a name or a bracket, and so does a name of one letter before
 * another; anything else needs a dot. */
static void add_factors(Buffer *out, const Monomial *monomial, bool after_number, bool bare) {
    if (monomial->count == 0) return;
    const Factor *factors = order_factors(out->arena, monomial);
    const Letter *before = NULL;
    for (size_t i = 0; i < monomial->count; i++) {
        const Letter *letter = letter_of(factors[i].atom);
        const bool call =
            is_power(letter) || (letter->role == LETTER_WRITTEN_OUT && letter->builtin && !is_bars(letter));
        if (before ? !is_single_character(before) || !is_single_character(letter) : after_number && call)
            buffer_add(out, "·");
        add_factor(out, factors[i], bare);
        before = letter;
    }
}

static void add_monomial(Buffer *out, const Monomial *monomial, bool first, bool only) {
    const bool negative = number_sign(monomial->coefficient) < 0;
    buffer_add(out, first ? (negative ? "-" : "") : (negative ? " - " : " + "));
    const Value above = number_abs(out->arena, number_numerator(out->arena, monomial->coefficient));
    const Value below = number_denominator(out->arena, monomial->coefficient);
    const bool shows_number = monomial->count == 0 || !value_is(above, 1);
    if (shows_number) value_print(out, above);
    add_factors(out, monomial, shows_number,
                only && monomial->count == 1 && value_is(monomial->coefficient, 1));
    if (value_is(below, 1)) return;
    buffer_add(out, "/");
    value_print(out, below);
}

/* Opens with a positive monomial where there is one: 10 - x. */
static void add_polynomial(Buffer *out, Polynomial formula, bool is_alone) {
    if (formula.count == 0) {
        buffer_add(out, "0");
        return;
    }
    const Monomial **order = order_monomials(out->arena, formula);
    size_t opener = 0;
    while (opener < formula.count && number_sign(order[opener]->coefficient) < 0) opener++;
    if (opener == formula.count) opener = 0;
    add_monomial(out, order[opener], true, is_alone && formula.count == 1);
    for (size_t i = 0; i < formula.count; i++)
        if (i != opener) add_monomial(out, order[i], false, false);
}

/* x or x², but not xy or x mod 3. */
static bool is_plain_divisor(Polynomial divisor) {
    const Monomial *first = divisor.monomials;
    return divisor.count == 1 && first->count == 1 && value_is(first->coefficient, 1) &&
           !is_infix(letter_of(first->factors[0].atom));
}

/* With whole coefficients, and as few minus signs as may be: 1/(3 - x), -1/(x + 1). */
static void add_fraction(Buffer *out, Quotient formula) {
    Arena *arena = out->arena;
    Value clears = number_denominator(arena, polynomial_content(arena, formula.numerator));
    if (polynomial_has_only_sign(formula.numerator, -1) && !polynomial_has_only_sign(formula.denominator, 1))
        clears = number_negate(arena, clears);
    const Quotient above = quotient_whole(arena, polynomial_scale(arena, formula.numerator, clears));
    const Quotient below = quotient_whole(arena, polynomial_scale(arena, formula.denominator, clears));
    add_bracketed(out, above, above.numerator.count > 1 || (letters_lone(above) && !is_plain(above)));
    buffer_add(out, "/");
    add_bracketed(out, below, !is_plain_divisor(below.numerator));
}

/* What a single monomial divides exactly stands apart: x + a/b, and not (bx + a)/b. */
static void add_quotient(Buffer *out, Quotient formula) {
    Arena *arena = out->arena;
    Quotient fraction = formula;
    Polynomial whole = {0};
    if (formula.denominator.count == 1)
        whole = polynomial_divide(arena, formula.numerator, formula.denominator, &fraction.numerator);
    if (fraction.numerator.count == 0) {
        add_polynomial(out, whole, true);
    } else if (whole.count == 0) {
        add_fraction(out, fraction);
    } else if (polynomial_has_only_sign(whole, -1)) {
        add_fraction(out, fraction);
        for (size_t i = 0; i < whole.count; i++) add_monomial(out, &whole.monomials[i], false, false);
    } else {
        const bool subtracts = polynomial_has_only_sign(fraction.numerator, -1);
        add_polynomial(out, whole, false);
        buffer_add(out, subtracts ? " - " : " + ");
        add_fraction(out, quotient_scale(arena, fraction, value_small(subtracts ? -1 : 1)));
    }
}

static bool is_short(Polynomial formula) {
    if (formula.too_large || formula.count > MOST_MONOMIALS) return false;
    for (size_t i = 0; i < formula.count; i++)
        if (number_bits(formula.monomials[i].coefficient) > MOST_BITS) return false;
    return true;
}

static size_t nesting(Quotient formula);

static size_t nesting_in(Polynomial formula) {
    size_t deepest = 0;
    for (size_t i = 0; i < formula.count; i++)
        for (size_t j = 0; j < formula.monomials[i].count; j++) {
            const Letter *letter = letter_of(formula.monomials[i].factors[j].atom);
            for (size_t k = 0; letter->role == LETTER_WRITTEN_OUT && k < letter->argument_count; k++) {
                const size_t depth = 1 + nesting(letter->arguments[k]);
                if (depth > deepest) deepest = depth;
            }
        }
    return deepest;
}

/* How deep the letters that are written out lie inside each other. Their arguments are short enough to
 * print, so this walk is short too. */
static size_t nesting(Quotient formula) {
    const size_t above = nesting_in(formula.numerator);
    const size_t below = nesting_in(formula.denominator);
    return above > below ? above : below;
}

const char *letters_string(Arena *arena, Quotient formula) {
    if (!is_short(formula.numerator) || !is_short(formula.denominator)) return NULL;
    const size_t depth = nesting(formula);
    if (depth >= COUNT_OF(MOST_COLUMNS)) return NULL;
    Buffer out = {.arena = arena};
    add_quotient(&out, formula);
    return unicode_width(buffer_string(&out)) <= MOST_COLUMNS[depth] ? buffer_string(&out) : NULL;
}
