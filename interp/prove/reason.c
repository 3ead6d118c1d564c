/* The prover that reasons. Each case is simplified, then pictured as a polyhedron. No point there is a proof;
 * a point that satisfies the condition is an example; any other point shows where to split. */
#include "prove/picture/integer_sets.h"
#include "prove/picture/split.h"
#include "prove/prover.h"
#include "symbolic/traverse.h"

#include <math.h>

enum {
    MOST_DEPTH = 600,
    MOST_BYTES = 128 * 1024 * 1024,
    LEAF_WORK = 400000,             /* a case that is no more than this is enumerated */
    BRANCH_WORK = 16 * 1000 * 1000, /* and one that is no more than this is not split */
    VAST_WORK = 1000 * 1000 * 1000, /* one that is more is split on its places first */
    WORK_PER_BYTE = 3,              /* of algebra */
    BRIEF_WORK =
        400 * 1000 * 1000, /* of isl's, for a polyhedron that only might help, or can be split instead */
    DEEPER_WORK = 500 * 1000 * 1000,  /* for each further try, with more endless splits */
    HOPELESS_WORK = 50 * 1000 * 1000, /* for finding an example, once a proof is out of reach */
};

typedef struct Search {
    Solver *solver;
    Arena *arena;
    const Fuel *fuel;
    Fuel allowance; /* for isl and for splitting; without it, the first case still gets its algebra */
    bool hopeless;  /* a case was left open */
    bool cut_short; /* by the limit on endless splits */
    Answer answer;
    unsigned tried;
} Search;

static bool allows(const Search *search, Method method) {
    return search->solver->allowed & method;
}

static Finding give_up(Search *search) {
    if (!search->hopeless) search->allowance = fuel_part(&search->allowance, HOPELESS_WORK);
    search->hopeless = true;
    return FINDING_UNKNOWN;
}

static Finding proved_by(Search *search, unsigned methods, const Facts *facts) {
    search->answer.methods |= methods | (facts->cast_nines ? METHOD_NINES : 0U);
    return FINDING_NONE;
}

static Finding found(Search *search, Box box, Value *values) {
    Arena *arena = search->solver->arena;
    box_fill(box, values);
    search->answer.variables = ARENA_ARRAY(arena, Value, box.count);
    for (size_t i = 0; i < box.count; i++)
        if (!value_is_none(values[i])) search->answer.variables[i] = value_copy(arena, values[i]);
    return FINDING_SOME;
}

static Finding sample_with_isl(Search *search, Polyhedron *polyhedron, Work most_work) {
    Solver *solver = search->solver;
    if (!allows(search, METHOD_INTEGER_SETS) || fuel_left(&search->allowance) == 0) return FINDING_UNKNOWN;
    if (!solver->sets) solver->sets = integer_sets_open();
    if (!solver->sets) return FINDING_UNKNOWN;
    search->tried |= METHOD_INTEGER_SETS;
    const Fuel part = fuel_part(&search->allowance, most_work);
    return integer_sets_sample(solver->sets, polyhedron, &part);
}

/* Plain elimination often settles it, and without roundings nearly always, so that isl is never started. */
static Finding sample(Search *search, Facts *facts, Constraints constraints, bool rounds, Work most_work,
                      Polyhedron *polyhedron) {
    if (!polyhedron_of(facts, &constraints, polyhedron) ||
        !polyhedron_eliminate(polyhedron, ELIMINATE_EXACTLY, search->fuel))
        return FINDING_UNKNOWN;
    Polyhedron shadow = polyhedron_copy(polyhedron);
    const bool leave_to_isl = rounds && allows(search, METHOD_INTEGER_SETS);
    const bool eliminated =
        polyhedron_eliminate(&shadow, leave_to_isl ? ELIMINATE_CHEAPLY : ELIMINATE_ALL, search->fuel);
    if (shadow.empty) return proved_by(search, leave_to_isl ? METHOD_INTEGER_SETS : METHOD_ALGEBRA, facts);
    if (eliminated && polyhedron_complete(&shadow)) {
        *polyhedron = shadow;
        return FINDING_SOME;
    }
    const Finding finding = sample_with_isl(search, polyhedron, most_work);
    if (finding == FINDING_NONE) return proved_by(search, METHOD_INTEGER_SETS, facts);
    return finding == FINDING_SOME && polyhedron_complete(polyhedron) ? FINDING_SOME : FINDING_UNKNOWN;
}

static Value *variables_at(Arena *arena, const Polyhedron *point, Box box) {
    Value *values = ARENA_ARRAY(arena, Value, box.count);
    for (size_t i = 0; i < point->columns.count; i++) {
        const Term *atom = polynomial_as_atom(point->columns.items[i].monomial);
        if (atom && atom->kind == TERM_VARIABLE) values[atom->index] = point->columns.items[i].value;
    }
    box_fill(box, values);
    return values;
}

/* FINDING_UNKNOWN may come with a split. */
static Finding picture(Search *search, Subproblem *subproblem, double work, Split *split) {
    Facts *facts = &subproblem->facts;
    Relaxation relaxation = relax(facts);
    relaxation_substitute(facts, &relaxation);
    if (facts->unwieldy) return FINDING_UNKNOWN;
    Polyhedron point, finer;
    const Split on_place = work > VAST_WORK ? split_on_place(facts, &relaxation) : (Split){0};
    const Finding finding = sample(search, facts, relaxation.constraints, relaxation.rounds,
                                   on_place.branches.count ? BRIEF_WORK : ENDLESS_WORK, &point);
    if (finding == FINDING_UNKNOWN) *split = on_place;
    if (finding != FINDING_SOME) return finding;
    Value *values = variables_at(search->arena, &point, subproblem->box);
    if (value_is(term_evaluate(search->arena, subproblem->condition, values), 1))
        return found(search, subproblem->box, values);
    const Constraints multiplied = relaxation_multiplied(facts, &relaxation);
    if (multiplied.count > 0 &&
        sample(search, facts, multiplied, relaxation.rounds, BRIEF_WORK, &finer) == FINDING_NONE)
        return FINDING_NONE;
    *split = on_place.branches.count ? on_place : split_at(facts, &relaxation, &point, values);
    if (facts->unwieldy || (split->by_value && !allows(search, METHOD_CASES))) *split = (Split){0};
    return FINDING_UNKNOWN;
}

static Finding enumerate(Search *search, Subproblem *subproblem) {
    const Question part = {&subproblem->graph, subproblem->condition, subproblem->box.count, search->fuel};
    const Answer answer = prove_by_enumeration(search->solver, part);
    if (answer.finding == FINDING_SOME) return found(search, subproblem->box, answer.variables);
    return answer.finding == FINDING_NONE ? proved_by(search, answer.methods, &subproblem->facts)
                                          : answer.finding;
}

static Finding examine(Search *search, Subproblem *subproblem, Split *split) {
    if (term_is(subproblem->condition, 0)) return proved_by(search, METHOD_ALGEBRA, &subproblem->facts);
    if (term_is_constant(subproblem->condition))
        return found(search, subproblem->box, ARENA_ARRAY(search->arena, Value, subproblem->box.count));
    const double work =
        allows(search, METHOD_EVERY_SPECTATOR) ? extent_of(subproblem->condition).work : HUGE_VAL;
    const Finding finding = work > LEAF_WORK ? picture(search, subproblem, work, split) : FINDING_UNKNOWN;
    if (finding != FINDING_UNKNOWN || work > BRANCH_WORK) return finding;
    *split = (Split){0};
    return enumerate(search, subproblem);
}

static Finding explore(Search *search, Box box, const Term *condition, Branch branch, int depth,
                       int endless_left) {
    search->cut_short |= endless_left < 0;
    if (endless_left < 0 || depth > MOST_DEPTH || search->arena->bytes > MOST_BYTES ||
        (depth > 0 && fuel_left(&search->allowance) == 0) || fuel_is_out(search->fuel))
        return give_up(search);
    const ArenaMark mark = arena_mark(search->arena);
    Subproblem *subproblem = subproblem_of(search->arena, box, condition, branch, search->fuel);
    Split split = {0};
    Finding finding = subproblem ? examine(search, subproblem, &split) : FINDING_UNKNOWN;
    fuel_burn(search->fuel, WORK_PER_BYTE * (Work)(search->arena->bytes - mark.bytes));
    if (split.branches.count > 0) {
        finding = proved_by(search, split.by_value ? METHOD_CASES : 0U, &subproblem->facts);
        search->tried |= search->answer.methods;
    }
    for (size_t i = 0; i < split.branches.count && finding != FINDING_SOME; i++) {
        const Branch next = split.branches.items[i];
        const Finding part = explore(search, subproblem->box, subproblem->condition, next, depth + 1,
                                     endless_left - next.endless);
        if (part != FINDING_NONE) finding = part;
    }
    arena_release(search->arena, mark);
    return finding == FINDING_UNKNOWN ? give_up(search) : finding;
}

Answer prove_by_reasoning(Solver *solver, Question question, double allowance) {
    static const int endless_splits[] = {2, 6, 24};
    const ArenaMark mark = arena_mark(&solver->scratch);
    const Box box = box_of(&solver->scratch, question.condition, question.variable_count);
    Search search = {.solver = solver, .arena = &solver->scratch, .fuel = question.fuel, .cut_short = true};
    for (size_t i = 0; i < COUNT_OF(endless_splits) && search.cut_short && !search.answer.finding; i++) {
        search.allowance =
            fuel_part(question.fuel, work_of(i == 0 ? allowance : fmin(allowance, DEEPER_WORK)));
        search.hopeless = search.cut_short = false;
        search.answer = (Answer){0};
        search.answer.finding = explore(&search, box, question.condition, (Branch){0}, 0, endless_splits[i]);
    }
    arena_release(&solver->scratch, mark);
    if (search.answer.finding != FINDING_NONE) search.answer.methods |= search.tried | METHOD_ALGEBRA;
    return search.answer;
}
