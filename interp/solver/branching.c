/* Branch and bound. Each subproblem is simplified, then relaxed to a polyhedron that holds all its solutions.
 * If that has no whole point, there is no solution. A point that satisfies the condition is one. Any other
 * point shows where to branch. */
#include "solver/procedures.h"
#include "solver/relaxation/integer_sets.h"
#include "solver/relaxation/split.h"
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

typedef struct Branching {
    Solver *solver;
    Arena *arena;
    const Fuel *fuel;
    Fuel allowance; /* for isl and for splitting; without it, the first case still gets its algebra */
    bool hopeless;  /* a case was left open */
    bool cut_short; /* by the limit on endless splits */
    Solution solution;
    unsigned tried;
} Branching;

static bool allows(const Branching *search, Method method) {
    return search->solver->allowed & method;
}

static Satisfiability give_up(Branching *search) {
    if (!search->hopeless) search->allowance = fuel_part(&search->allowance, HOPELESS_WORK);
    search->hopeless = true;
    return UNSETTLED;
}

static Satisfiability proved_by(Branching *search, unsigned methods, const Facts *facts) {
    search->solution.methods |= methods | (facts->cast_nines ? METHOD_NINES : 0U);
    return UNSATISFIABLE;
}

static Satisfiability found(Branching *search, Box box, Value *values) {
    Arena *arena = search->solver->arena;
    box_fill(box, values);
    search->solution.variables = ARENA_ARRAY(arena, Value, box.count);
    for (size_t i = 0; i < box.count; i++)
        if (!value_is_none(values[i])) search->solution.variables[i] = value_copy(arena, values[i]);
    return SATISFIABLE;
}

static Satisfiability sample_with_isl(Branching *search, Polyhedron *polyhedron, Work most_work) {
    if (!allows(search, METHOD_INTEGER_SETS) || fuel_left(&search->allowance) == 0) return UNSETTLED;
    search->tried |= METHOD_INTEGER_SETS;
    const Fuel part = fuel_part(&search->allowance, most_work);
    return integer_sets_sample(polyhedron, &part);
}

/* Plain elimination often settles it, and without roundings nearly always, so that isl is never started. */
static Satisfiability sample(Branching *search, Facts *facts, Constraints constraints, bool rounds,
                             Work most_work, Polyhedron *polyhedron) {
    if (!polyhedron_of(facts, &constraints, polyhedron) ||
        !polyhedron_eliminate(polyhedron, ELIMINATE_EXACTLY, search->fuel))
        return UNSETTLED;
    Polyhedron shadow = polyhedron_copy(polyhedron);
    const bool leave_to_isl = rounds && allows(search, METHOD_INTEGER_SETS);
    const bool eliminated =
        polyhedron_eliminate(&shadow, leave_to_isl ? ELIMINATE_CHEAPLY : ELIMINATE_ALL, search->fuel);
    if (shadow.empty) return proved_by(search, leave_to_isl ? METHOD_INTEGER_SETS : METHOD_ALGEBRA, facts);
    if (eliminated && polyhedron_complete(&shadow)) {
        *polyhedron = shadow;
        return SATISFIABLE;
    }
    const Satisfiability result = sample_with_isl(search, polyhedron, most_work);
    if (result == UNSATISFIABLE) return proved_by(search, METHOD_INTEGER_SETS, facts);
    return result == SATISFIABLE && polyhedron_complete(polyhedron) ? SATISFIABLE : UNSETTLED;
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

/* UNSETTLED may come with a split. */
static Satisfiability solve_relaxation(Branching *search, Subproblem *subproblem, double work, Split *split) {
    Facts *facts = &subproblem->facts;
    Relaxation relaxation = relax(facts);
    relaxation_substitute(facts, &relaxation);
    if (facts->unwieldy) return UNSETTLED;
    Polyhedron point, finer;
    const Split on_place = work > VAST_WORK ? split_on_place(facts, &relaxation) : (Split){0};
    const Satisfiability result = sample(search, facts, relaxation.constraints, relaxation.rounds,
                                         on_place.branches.count ? BRIEF_WORK : ENDLESS_WORK, &point);
    if (result == UNSETTLED) *split = on_place;
    if (result != SATISFIABLE) return result;
    Value *values = variables_at(search->arena, &point, subproblem->box);
    if (value_is(term_evaluate(search->arena, subproblem->condition, values), 1))
        return found(search, subproblem->box, values);
    const Constraints multiplied = relaxation_multiplied(facts, &relaxation);
    if (multiplied.count > 0 &&
        sample(search, facts, multiplied, relaxation.rounds, BRIEF_WORK, &finer) == UNSATISFIABLE)
        return UNSATISFIABLE;
    *split = on_place.branches.count ? on_place : split_at(facts, &relaxation, &point, values);
    if (facts->unwieldy || (split->by_value && !allows(search, METHOD_CASES))) *split = (Split){0};
    return UNSETTLED;
}

static Satisfiability enumerate(Branching *search, Subproblem *subproblem) {
    const Query part = {&subproblem->graph, subproblem->condition, subproblem->box.count, search->fuel};
    const Solution solution = solve_by_enumeration(search->solver, part);
    if (solution.result == SATISFIABLE) return found(search, subproblem->box, solution.variables);
    return solution.result == UNSATISFIABLE ? proved_by(search, solution.methods, &subproblem->facts)
                                            : solution.result;
}

static Satisfiability examine(Branching *search, Subproblem *subproblem, Split *split) {
    if (term_is(subproblem->condition, 0)) return proved_by(search, METHOD_ALGEBRA, &subproblem->facts);
    if (term_is_constant(subproblem->condition))
        return found(search, subproblem->box, ARENA_ARRAY(search->arena, Value, subproblem->box.count));
    const double work =
        allows(search, METHOD_EVERY_SPECTATOR) ? extent_of(subproblem->condition).work : HUGE_VAL;
    const Satisfiability result =
        work > LEAF_WORK ? solve_relaxation(search, subproblem, work, split) : UNSETTLED;
    if (result != UNSETTLED || work > BRANCH_WORK) return result;
    *split = (Split){0};
    return enumerate(search, subproblem);
}

static Satisfiability explore(Branching *search, Box box, const Term *condition, Branch branch, int depth,
                              int endless_left) {
    search->cut_short |= endless_left < 0;
    if (endless_left < 0 || depth > MOST_DEPTH || !meter_has_stack(search->fuel->meter) ||
        search->arena->bytes > MOST_BYTES || (depth > 0 && fuel_left(&search->allowance) == 0) ||
        fuel_is_out(search->fuel))
        return give_up(search);
    const ArenaMark mark = arena_mark(search->arena);
    Subproblem *subproblem = subproblem_of(search->arena, box, condition, branch, search->fuel);
    Split split = {0};
    Satisfiability result = subproblem ? examine(search, subproblem, &split) : UNSETTLED;
    fuel_burn(search->fuel, WORK_PER_BYTE * (Work)(search->arena->bytes - mark.bytes));
    if (split.branches.count > 0) {
        result = proved_by(search, split.by_value ? METHOD_CASES : 0U, &subproblem->facts);
        search->tried |= search->solution.methods;
    }
    for (size_t i = 0; i < split.branches.count && result != SATISFIABLE; i++) {
        const Branch next = split.branches.items[i];
        const Satisfiability part = explore(search, subproblem->box, subproblem->condition, next, depth + 1,
                                            endless_left - next.endless);
        if (part != UNSATISFIABLE) result = part;
    }
    arena_release(search->arena, mark);
    return result == UNSETTLED ? give_up(search) : result;
}

Solution solve_by_branching(Solver *solver, Query query, Work allowance) {
    static const int endless_splits[] = {2, 6, 24};
    const ArenaMark mark = arena_mark(&solver->scratch);
    const Box box = box_of(&solver->scratch, query.condition, query.variable_count);
    Branching search = {.solver = solver, .arena = &solver->scratch, .fuel = query.fuel, .cut_short = true};
    for (size_t i = 0; i < COUNT_OF(endless_splits) && search.cut_short && !search.solution.result; i++) {
        search.allowance = fuel_part(query.fuel, i > 0 && allowance > DEEPER_WORK ? DEEPER_WORK : allowance);
        search.hopeless = search.cut_short = false;
        search.solution = (Solution){0};
        search.solution.result = explore(&search, box, query.condition, (Branch){0}, 0, endless_splits[i]);
    }
    arena_release(&solver->scratch, mark);
    if (search.solution.result != UNSATISFIABLE) search.solution.methods |= search.tried | METHOD_ALGEBRA;
    return search.solution;
}
