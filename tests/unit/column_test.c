/* A formula of the algebra column is a real term, which equals the model's for every spectator. */
#include "support/support.h"

#include "crowd/crowd.h"
#include "explain/column/formulas.h"
#include "symbolic/traverse.h"

/* How many steps have a formula. */
static size_t count_true_formulas(Arena *arena, const char *script, size_t splits) {
    const Program *program = support_compile(arena, script);
    const Subject subject = {.program = program,
                             .model = model_build(arena, program, UNLIMITED_FUEL, NULL),
                             .fuel = UNLIMITED_FUEL};
    const Case *in = &subject.model->cases.items[0];
    Terms roots = {0};
    for (size_t i = 0; i < in->moments.count; i++)
        if (in->moments.items[i].it.kind == FORM_NUMBER)
            ARRAY_PUSH(arena, &roots, in->moments.items[i].it.term);
    Alphabet *alphabet = alphabet_of(arena, &subject, in, splits);
    alphabet->finishers = ARENA_NEW(arena, VariablePoints);
    const CaseFormulas formulas = formulas_of(alphabet, &roots);
    TermGraph *graph = &alphabet->graph;
    size_t count = 0;
    for (size_t i = 0; i < roots.count; i++) {
        const Polynomial formula = formulas_get(&formulas, roots.items[i]);
        if (formula.too_large) continue;
        const Term *claim = term_equal(graph, alphabet_meaning(alphabet, polynomial_term(graph, formula)),
                                       term_copy(graph, roots.items[i]));
        const Term *is_false = term_and(graph, alphabet_finishes(alphabet), term_not(graph, claim));
        Value *variables = ARENA_ARRAY(arena, Value, in->choices.count);
        if (crowd_satisfy(arena, is_false, subject.fuel, 1, variables) != CROWD_COMPLETE)
            fail_msg("step %zu of %s has a false formula", i + 1, script);
        count++;
    }
    return count;
}

static void every_formula_equals_its_term(void **state) {
    static const char *const STEPS[] = {
        "triple; take ceil(it/2); take it div 3",
        "subtract from 5; take it div 2; take it mod 7",
        "take it mod 12; double; take it mod 12",
        "if it is odd { triple; add 1 } else { halve }; square; take it mod 4",
        "add 3; take sqrt(it^2); take digit_sum(it)",
        "divide by x^2 + 1; take sqrt(it^2); multiply by y",
        "divide by x - y; take 1/(it + 1/y); round up",
        "multiply by y; add 1; take it div y",
        "take max(it, y); subtract min(x, y); take gcd(it, 6)",
    };
    for (size_t i = 0; i < COUNT_OF(STEPS); i++)
        for (size_t splits = 0; splits <= 4; splits += 2) {
            const char *script =
                format_string(*state, "think x in -30..30; choose y in 1..9; %s; reveal it", STEPS[i]);
            if (count_true_formulas(*state, script, splits) < 3) fail_msg("%s has too few formulas", script);
        }
}

int main(void) {
    const struct CMUnitTest tests[] = {ARENA_TEST(every_formula_equals_its_term)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
