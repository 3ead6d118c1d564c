/* What the finders look at: some spectators as rows, and what the performer can work out as columns. */
#ifndef BACHET_RULES_SAMPLE_H
#define BACHET_RULES_SAMPLE_H

#include "rules/cost.h"
#include "rules/field.h"
#include "rules/find.h"
#include "rules/make.h"

typedef ARRAY(int64_t) Wholes;

/* What all the work on one target shares. */
typedef struct Search {
    const Evidence *evidence;
    const Fuel *fuel;
    size_t target;
    Arena *arena;                      /* for what lasts as long as the search */
    Arena *scratch;                    /* released by whoever marks it */
    Strings names;                     /* of the script, which a `for` must avoid */
    const struct Constants *constants; /* made on demand: see constants.h */
    Exprs near_misses;                 /* rules that fitted until a spectator broke them */
    uint64_t work_left;
} Search;

/* Counts about so many operations. False once the work or the time has run out. */
bool search_spend(Search *search, uint64_t work);
/* For the spectator with these names. */
bool search_rule_gives(const Search *search, const Expr *rule, const Value *names, Value wanted);

/* Stands for a number that is not tame: one too large for arithmetic in machine words. */
#define WILD INT64_MIN
enum { TAME_BITS = 44 };

static inline bool value_is_tame(Value value) {
    const int64_t bound = INT64_C(1) << TAME_BITS;
    return value.kind == VALUE_SMALL && value.small > -bound && value.small < bound;
}

/* So few that almost any kind of rule can be made to fit them. */
enum { FEW_ROWS = 8 };
/* A finder that tries each known list in turn, or each number with each list, stops after so many. */
enum { MOST_LISTS = 6 };

typedef struct Column Column;

struct Column {
    Expr *expr; /* NULL for a goal */
    Cost cost;
    const Value *values;
    size_t variety; /* how many different values */
    /* The rest is for a column of numbers, and otherwise NULL or 0. */
    const Residue *residues;
    const int64_t *wholes; /* `scale` times each value, or WILD */
    int64_t scale;
    int64_t low, high; /* of `wholes` */
    bool has_wild;
    const Column *list; /* if this is `list[place]` */
    size_t place;
    const Column *summed; /* if this sums up a list */
};

typedef ARRAY(const Column *) Columns;

typedef struct Sample {
    Search *search;
    Arena *arena;
    size_t count;
    const Value **rows;         /* each the names of a spectator, by global slot */
    const struct Sample *whole; /* if its rows were taken from another */
    bool complete;              /* these are all the rows there can be */
    bool in_loop;               /* the slot of `it` holds the name of a `for`, and rules may not loop again */
    size_t depth;               /* how many times the rows have been split or the knowns added to */
    Columns knowns;             /* those that vary, of any type */
    Columns numbers;            /* the knowns that are numbers, and whether a text is a certain one */
    Columns lists;              /* the knowns that are lists */
    Columns items;              /* numbers in lists that are long enough in every row */
    /* Made on demand: see summaries.h and clues.h. */
    Columns summaries;
    bool has_summaries;
    const struct Clues *clues;
} Sample;

/* With the open choices and the answers as its knowns. It keeps `rows`. */
Sample *sample_new(Arena *arena, Search *search, const Value **rows, size_t count);
/* The same knowns on some of the rows. */
Sample *sample_of_rows(Arena *arena, const Sample *whole, const Indices *rows);
/* The same on all of them, to take more knowns. */
Sample *sample_copy(const Sample *sample);
/* The same rows, with no knowns yet. */
Sample *sample_knowing_nothing(const Sample *sample);
void sample_add_known(Sample *sample, Expr *expr);
/* Its numbers, then its items. */
Columns sample_plain(const Sample *sample);
/* Whether the rule gives the goal in this row. */
bool sample_row_fits(const Sample *sample, size_t row, const Expr *rule, const Column *goal);

/* A column that stands for no expression. It keeps `values`. */
Column *column_of_values(const Sample *sample, const Value *values);
/* Every one of its lists is that long. */
Column *column_of_item(const Sample *sample, const Column *list, size_t place);
/* NULL if the expression is stuck in some row. */
Column *column_of_expr(const Sample *sample, Expr *expr);
/* Some rows of a column of another sample, as a goal in `part`. */
Column *column_of_rows(const Sample *part, const Column *whole, const Indices *rows);
/* `left operation right`, as a goal; NULL if it is stuck in some row. */
Column *column_combined(const Sample *sample, const Column *left, Operator operation, const Column *right);
/* A function of one column, or of two unless `second` is NULL, as a goal; NULL if it is stuck in some row or
 * `first` is NULL. */
Column *column_applied(const Sample *sample, BuiltinId id, const Column *first, const Column *second);
Column *column_constant(const Sample *sample, Value value);

/* What the items in a column of lists are like. */
typedef struct Contents {
    bool are_tame;
    int64_t low, high; /* if they are tame; `low` is the greater if there are none */
    size_t longest;
} Contents;

bool column_is_list(const Sample *sample, const Column *column);
/* Whether it has numbers, all of them whole. */
bool column_is_whole(const Column *column);
/* Whether it has every whole number from its lowest to its highest, and nothing else. */
bool column_has_no_gaps(const Column *column);
/* Whether it has 0 and 1, and nothing else. */
bool column_is_yes_or_no(const Column *column);
/* Its values in these rows, or in all with NULL, each once; it stops at one more than `most`. */
Values column_distinct(const Sample *sample, const Column *column, const Indices *rows, size_t most);
Contents column_contents(const Sample *sample, const Column *list);
/* The length that all its lists have, or SIZE_MAX. */
size_t column_common_length(const Sample *sample, const Column *column);
/* The largest number that goes into every difference between its `wholes`. */
int64_t column_step(const Sample *sample, const Column *column);

/* Keeps the pointer. */
static inline Columns columns_one(const Column **column) {
    return (Columns){column, 1, 1};
}
Columns columns_copy(Arena *arena, Columns columns);
Columns columns_joined(Arena *arena, Columns first, Columns second);
Columns columns_with(Arena *arena, Columns columns, const Column *last);
Columns columns_without(Arena *arena, Columns columns, size_t place);
/* Those that have `wholes`. */
Columns columns_of_wholes(Arena *arena, Columns columns);
/* The rows in which neither the goal nor any of these is WILD. */
Indices sample_tame_rows(const Sample *sample, const Column *goal, Columns columns);

#endif
