/* relation_set of inverse.h. */
#include "derive/parametric/inverse.h"

#include "solver/relaxation/integer_sets.h"
#include "solver/relaxation/split.h"

#include <isl/space.h>

enum { MOST_CASES = 400, MOST_BYTES = 64 * 1024 * 1024 };

typedef struct SetUnion {
    isl_ctx *context;
    Arena *arena;
    IntegerRelation relation;
    const Fuel *fuel;
    int cases;
    isl_set *set;
} SetUnion;

static isl_set *with_parameters(const SetUnion *gathering, isl_set *set) {
    const unsigned inputs = (unsigned)gathering->relation.inputs;
    set = isl_set_move_dims(set, isl_dim_param, 0, isl_dim_set, 0, inputs);
    for (unsigned i = 0; i < inputs; i++)
        set = isl_set_set_dim_name(set, isl_dim_param, i, format_string(gathering->arena, "p%u", i));
    return set;
}

/* Unknowns for the inputs and the output, to be the first columns: a variable may have become a constant. */
static Constraints leading_columns(const SetUnion *gathering, Subproblem *subproblem,
                                   const Constraints *rest) {
    Arena *arena = gathering->arena;
    const IntegerRelation relation = gathering->relation;
    Constraints constraints = {0}, links = {0};
    for (size_t i = 0; i <= relation.inputs; i++) {
        const Term *variable = subproblem->box.variables[relation.first + i];
        const Polynomial column = polynomial_atom(
            arena, term_variable(&subproblem->graph, subproblem->box.count + i, (Interval){0}, true));
        ARRAY_PUSH(arena, &constraints, (Constraint){column, ANY_SIGN});
        if (!variable) continue;
        const Polynomial value = facts_expand(&subproblem->facts, variable);
        ARRAY_PUSH(arena, &links, (Constraint){polynomial_subtract(arena, column, value), ZERO});
        bound_constraints(arena, &(Bound){.range = variable->range}, column, &links);
    }
    for (size_t i = 0; i < links.count; i++) ARRAY_PUSH(arena, &constraints, links.items[i]);
    for (size_t i = 0; i < rest->count; i++) ARRAY_PUSH(arena, &constraints, rest->items[i]);
    return constraints;
}

static bool gather(SetUnion *gathering, Box box, const Term *condition, Branch branch) {
    if (branch.endless || ++gathering->cases > MOST_CASES || gathering->arena->bytes > MOST_BYTES)
        return false;
    Subproblem *subproblem = subproblem_of(gathering->arena, box, condition, branch, gathering->fuel);
    if (!subproblem || term_is(subproblem->condition, 0)) return subproblem != NULL;
    Facts *facts = &subproblem->facts;
    const Relaxation relaxation = relax(facts);
    const Constraints constraints = leading_columns(gathering, subproblem, &relaxation.constraints);
    Polyhedron polyhedron;
    if (!polyhedron_of(facts, &constraints, &polyhedron) || fuel_is_out(gathering->fuel)) return false;
    const Branches branches = split_at(facts, &relaxation, &polyhedron, NULL).branches;
    if (facts->unwieldy || !polyhedron_eliminate(&polyhedron, ELIMINATE_FRACTIONS, gathering->fuel))
        return false;
    if (polyhedron.empty) return true;
    for (size_t i = 0; i < branches.count; i++)
        if (!gather(gathering, subproblem->box, subproblem->condition, branches.items[i])) return false;
    if (branches.count > 0) return true;
    const unsigned kept = (unsigned)gathering->relation.inputs + 1;
    isl_basic_set *all = integer_set_of(gathering->context, &polyhedron);
    all = isl_basic_set_project_out(
        all, isl_dim_set, kept, (unsigned)(polyhedron.columns.count - polyhedron.eliminated.count) - kept);
    gathering->set = isl_set_union(gathering->set, isl_set_from_basic_set(all));
    return gathering->set != NULL;
}

isl_set *relation_set(isl_ctx *context, Arena *scratch, IntegerRelation relation, const Fuel *fuel) {
    const ArenaMark mark = arena_mark(scratch);
    isl_set *empty = isl_set_empty(isl_space_set_alloc(context, 0, (unsigned)relation.inputs + 1));
    SetUnion gathering = {context, scratch, relation, fuel, 0, empty};
    const Box box = box_of(scratch, relation.condition, relation.first + relation.inputs + 1);
    if (!gather(&gathering, box, relation.condition, (Branch){0}))
        gathering.set = isl_set_free(gathering.set);
    isl_set *set = with_parameters(&gathering, gathering.set);
    arena_release(scratch, mark);
    return set;
}
