/* The goal and the knowns satisfy a polynomial equation, which is solved for the goal: `(r - a)/(a - 2)`,
 * `root(r - 1, 3)`, `(s + sqrt(s^2 - 4p))/2`. */
#include "rules/finder.h"
#include "rules/formula.h"
#include "rules/space.h"
#include "rules/summaries.h"
#include "symbolic/quotient.h"
#include "syntax/linear.h"

enum {
    MOST_KNOWNS = 11,
    MOST_MONOMIALS = 92,
    HIGHEST_DEGREE = 9,
    SPARE_ROWS = 6,
    MOST_EQUATIONS = 8,
    LONGEST_EQUATION = 20,
    LARGEST_FACTOR = 1000
};

/* A monomial: an earlier one times a variable that is not before any of that one's. The goal is the last. */
typedef struct Power {
    size_t parent, variable;
    uint32_t degree;
    const Residue *residues; /* NULL if it depends on the earlier ones */
} Power;

typedef struct Relation {
    Task *task;
    Columns variables;
    Indices rows;
    ARRAY(Power) powers;
    Indices members; /* of the space, as places in `powers` */
    Space space;
    Formulas formulas;
    Terms atoms; /* by variable */
    size_t equations;
    Cost doubt; /* about the equation in hand */
} Relation;

static void offer(const Relation *relation, Expr *rule) {
    /* Within a larger rule the doubt would be forgotten. */
    if (rule && (relation->doubt == 0 || relation->task->is_target))
        task_offer_at(relation->task, rule, expr_cost(rule) + relation->doubt);
}

/* A curve goes through any few points, and then a table or cases are easier. */
static Cost doubt_about(const Relation *relation, Polynomial equation) {
    for (size_t i = 0; i < equation.count; i++) {
        const Monomial *monomial = &equation.monomials[i];
        for (size_t k = 0; k < monomial->count && monomial_degree(monomial) > 1; k++)
            if (monomial->factors[k].exponent + 1 >=
                relation->variables.items[monomial->factors[k].atom->index]->variety)
                return 3 * COST_OF_NODE;
    }
    return 0;
}

static void offer_with_root(Relation *relation, Polynomial centre, Expr *root, Value multiple,
                            Polynomial below) {
    Formulas *formulas = &relation->formulas;
    Arena *arena = formulas->arena;
    const Polynomial atom =
        polynomial_scale(arena, polynomial_atom(arena, formula_atom(formulas, root)), multiple);
    offer(relation, formula_of_quotient(formulas, polynomial_add(arena, centre, atom), below));
    offer(relation, formula_of_quotient(formulas, polynomial_subtract(arena, centre, atom), below));
}

/* The largest number whose power goes into the content and leaves it whole. */
static Value root_of_content(Arena *arena, Polynomial polynomial, uint32_t degree) {
    const Value content = polynomial_content(arena, polynomial);
    const Value below = number_denominator(arena, content);
    Value rest = number_multiply(arena, content, number_power(arena, below, value_small(degree)));
    Value root = number_divide(arena, value_small(1), below);
    for (int64_t factor = 2;
         factor <= LARGEST_FACTOR && rest.kind == VALUE_SMALL && rest.small >= factor * factor;) {
        const Value less =
            number_divide(arena, rest, number_power(arena, value_small(factor), value_small(degree)));
        if (!number_is_whole(less)) {
            factor++;
            continue;
        }
        rest = less;
        root = number_multiply(arena, root, value_small(factor));
    }
    return root;
}

/* (below * goal - centre)^degree = power */
static void offer_roots(Relation *relation, Polynomial centre, Polynomial below, Polynomial power,
                        uint32_t degree) {
    Formulas *formulas = &relation->formulas;
    Arena *arena = formulas->arena;
    if (power.too_large || polynomial_is_constant(power)) return;
    Polynomial base;
    if (degree == 2 && polynomial_root(arena, power, 2, &base)) {
        /* A line with a bend in it is plainer as two cases. */
        if (polynomial_atoms(arena, base).count == 1 && !polynomial_is_zero(centre)) return;
        const Value content = polynomial_content(arena, base);
        Expr *inside = formula_of_polynomial(
            formulas, polynomial_scale(arena, base, number_divide(arena, value_small(1), content)));
        if (inside)
            offer_with_root(relation, centre, expr_call_on(arena, BUILTIN_ABS, inside), content, below);
        return;
    }
    const Value multiple = root_of_content(arena, power, degree);
    const Value shrink = number_power(arena, multiple, value_small(-(int64_t)degree));
    Expr *whole = value_is_number(shrink)
                      ? formula_of_polynomial(formulas, polynomial_scale(arena, power, shrink))
                      : NULL;
    if (whole)
        offer_with_root(relation, centre, make_root(arena, whole, value_small(degree)), multiple, below);
    const Quotient inside = quotient_divide(arena, quotient_whole(arena, power),
                                            quotient_whole(arena, polynomial_power(arena, below, degree)));
    Expr *divided = formula_of_quotient(formulas, inside.numerator, inside.denominator);
    if (!divided) return;
    const Polynomial root = polynomial_multiply(
        arena, below,
        polynomial_atom(arena, formula_atom(formulas, make_root(arena, divided, value_small(degree)))));
    offer(relation, formula_of_quotient(formulas, polynomial_add(arena, centre, root), below));
    offer(relation, formula_of_quotient(formulas, polynomial_subtract(arena, centre, root), below));
}

/* (r - 10)/(q - p) for (10 - r)/(p - q), alone or in a sum, if q is always the larger. */
static Expr *with_positive_divisor(const Sample *sample, Expr *rule) {
    Arena *arena = sample->arena;
    Expr *const *parts = rule->parts.items;
    if (expr_is_operator(rule, OPERATOR_ADD) || expr_is_operator(rule, OPERATOR_SUBTRACT))
        return expr_operator(arena, rule->operation, with_positive_divisor(sample, parts[0]),
                             with_positive_divisor(sample, parts[1]));
    const bool varies = expr_is_operator(rule, OPERATOR_DIVIDE) && parts[1]->parts.count > 0;
    const Column *divisor = varies ? column_of_expr(sample, parts[1]) : NULL;
    if (!divisor || !divisor->wholes || divisor->high > 0) return rule;
    return expr_operator(arena, OPERATOR_DIVIDE, linear_tidy(arena, expr_negation(arena, parts[0])),
                         linear_tidy(arena, expr_negation(arena, parts[1])));
}

/* Completes the power: that solves every quadratic, and the higher equations that come from one root. */
static void solve_equation(Relation *relation, Polynomial equation) {
    Arena *arena = relation->formulas.arena;
    const Term *goal = relation->atoms.items[relation->atoms.count - 1];
    const uint32_t degree = polynomial_degree_in(equation, goal);
    if (degree == 0) return;
    relation->equations++;
    relation->doubt = doubt_about(relation, equation);
    const Polynomial leading = polynomial_coefficient(arena, equation, goal, degree);
    const Polynomial centre =
        polynomial_scale(arena, polynomial_coefficient(arena, equation, goal, degree - 1), value_small(-1));
    const Polynomial below = polynomial_scale(arena, leading, value_small(degree));
    if (degree == 1) {
        Expr *quotient = formula_of_quotient(&relation->formulas, centre, below);
        if (quotient)
            offer(relation, expr_cheaper(with_positive_divisor(relation->task->sample, quotient), quotient));
        return;
    }
    const Polynomial base =
        polynomial_subtract(arena, polynomial_multiply(arena, below, polynomial_atom(arena, goal)), centre);
    const Polynomial scale =
        polynomial_scale(arena, polynomial_power(arena, below, degree - 1), value_small(degree));
    const Polynomial power = polynomial_subtract(arena, polynomial_power(arena, base, degree),
                                                 polynomial_multiply(arena, scale, equation));
    if (!power.too_large && polynomial_degree_in(power, goal) == 0)
        offer_roots(relation, centre, below, power, degree);
}

static Polynomial polynomial_of_power(Relation *relation, Power power) {
    Arena *arena = relation->formulas.arena;
    if (power.degree == 0) return polynomial_constant(arena, value_small(1));
    return polynomial_multiply(arena, polynomial_of_power(relation, relation->powers.items[power.parent]),
                               polynomial_atom(arena, relation->atoms.items[power.variable]));
}

/* The power is this combination of the members. */
static void try_equation(Relation *relation, Power power, const Residue *weights) {
    Arena *arena = relation->formulas.arena;
    size_t count = 1;
    for (size_t i = 0; i < relation->members.count; i++) count += weights[i] != 0;
    if (count > LONGEST_EQUATION || count > relation->task->limit / COST_OF_NODE ||
        count + 1 >= relation->rows.count)
        return;
    Polynomial equation = polynomial_of_power(relation, power);
    for (size_t i = 0; i < relation->members.count; i++) {
        if (weights[i] == 0) continue;
        const Value weight = field_to_number(arena, weights[i]);
        if (value_is_none(weight)) return;
        const Polynomial member =
            polynomial_of_power(relation, relation->powers.items[relation->members.items[i]]);
        equation = polynomial_subtract(arena, equation, polynomial_scale(arena, member, weight));
    }
    if (!equation.too_large) solve_equation(relation, equation);
}

/* False once there is no point in going on. */
static bool add_power(Relation *relation, Power power) {
    Arena *arena = relation->formulas.arena;
    Residue *residues = ARENA_ARRAY(arena, Residue, relation->rows.count);
    for (size_t i = 0; i < relation->rows.count; i++)
        residues[i] = power.degree == 0
                          ? 1
                          : field_multiply(
                                relation->powers.items[power.parent].residues[i],
                                relation->variables.items[power.variable]->residues[relation->rows.items[i]]);
    Residue weights[MOST_MONOMIALS];
    const Expr *before = relation->task->best;
    if (space_contains(&relation->space, residues, weights)) {
        /* The linear finder has had the equations of the first degree. */
        if (power.degree > 1) try_equation(relation, power, weights);
    } else {
        if (!space_admit(&relation->space)) return false;
        ARRAY_PUSH(arena, &relation->members, relation->powers.count);
        power.residues = residues;
    }
    ARRAY_PUSH(arena, &relation->powers, power);
    return relation->task->best == before && relation->equations < MOST_EQUATIONS &&
           search_spend(relation->task->sample->search, 2 * relation->rows.count * relation->space.rank);
}

static void add_powers(Relation *relation, uint32_t highest) {
    bool going = add_power(relation, (Power){0});
    for (size_t parent = 0; going && parent < relation->powers.count; parent++) {
        const Power base = relation->powers.items[parent];
        if (base.degree == highest) return;
        for (size_t variable = base.variable; going && base.residues && variable < relation->variables.count;
             variable++)
            going = add_power(relation, (Power){parent, variable, base.degree + 1, NULL});
    }
}

static void try_knowns(Task *task, Columns knowns, size_t most_monomials) {
    const Sample *sample = task->sample;
    if (knowns.count == 0 || knowns.count > MOST_KNOWNS) return;
    uint32_t highest = 0;
    size_t monomials = 1;
    for (size_t next = knowns.count + 2; next <= most_monomials && highest < HIGHEST_DEGREE;
         next = next * (knowns.count + 2 + highest) / (highest + 1))
        monomials = next, highest++;
    if (highest < 2 || sample->count < SPARE_ROWS) return;
    Arena *arena = sample->arena;
    Relation relation = {.task = task, .formulas = {sample->search, arena, .graph = {.arena = arena}}};
    const Column *goal = task->goal;
    relation.variables = columns_with(arena, knowns, goal);
    for (size_t i = 0; i < relation.variables.count; i++)
        ARRAY_PUSH(arena, &relation.atoms,
                   formula_atom(&relation.formulas, relation.variables.items[i]->expr));
    /* The smallest spectators lie on a grid, which satisfies equations of its own. */
    for (size_t i = 0; i < sample->count && i < 2 * monomials + SPARE_ROWS; i++)
        ARRAY_PUSH(arena, &relation.rows, sample->count - 1 - i);
    relation.space = space_new(arena, relation.rows.count,
                               monomials < relation.rows.count - 2 ? monomials : relation.rows.count - 2);
    add_powers(&relation, highest);
}

void find_relation(Task *task) {
    Sample *sample = task->sample;
    if (!task->goal->residues || task->goal->variety < 3) return;
    const size_t most =
        task->level >= LEVEL_SEARCH && task_wants(task, 9) ? MOST_MONOMIALS : MOST_MONOMIALS / 4;
    try_knowns(task, sample->numbers, most);
    if (task->level < LEVEL_SEARCH || sample->lists.count == 0 || !task_wants(task, 7)) return;
    if (sample->items.count) try_knowns(task, sample_plain(sample), most);
    Columns summaries = sample_summaries(sample);
    if (summaries.count > 2) summaries.count = 2;
    try_knowns(task, columns_joined(sample->arena, sample->numbers, summaries), most / 2);
}
