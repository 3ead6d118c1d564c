/* What the finders look at: some spectators as rows, and what the performer can work out as columns. */
#ifndef BACHET_RULES_DATA_DATASET_H
#define BACHET_RULES_DATA_DATASET_H

#include "rules/builders.h"
#include "rules/find.h"
#include "rules/math/finite_field.h"
#include "rules/ranking.h"

typedef ARRAY(int64_t) Integers;

/* What all the work on one target shares. */
typedef struct RuleSearch {
    const Evidence *evidence;
    const Fuel *fuel;
    size_t target;
    Arena *arena;                      /* for what lasts as long as the search */
    Arena *scratch;                    /* released by whoever marks it */
    Strings names;                     /* of the script, which a `for` must avoid */
    const struct Constants *constants; /* made on demand: see constants.h */
    Exprs near_misses;                 /* rules that fitted until a spectator broke them */
    uint64_t work_left;
} RuleSearch;

/* Counts about so many operations. False once the work or the time has run out. */
bool search_spend(RuleSearch *search, uint64_t work);
/* For the spectator with these names. */
bool search_rule_gives(const RuleSearch *search, const Expr *rule, const Value *names, Value wanted);

/* Stands for a number that is not fitting: one too large for arithmetic in machine words. */
#define OVERSIZED INT64_MIN
enum { WORD_BITS = 44 };

static inline bool value_fits_word(Value value) {
    const int64_t bound = INT64_C(1) << WORD_BITS;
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
    size_t distinct; /* how many different values */
    /* The rest is for a column of numbers, and otherwise NULL or 0. */
    const Residue *residues;
    const int64_t *integers; /* `scale` times each value, or OVERSIZED */
    int64_t scale;
    int64_t low, high; /* of `integers` */
    bool has_oversized;
    const Column *list; /* if this is `list[place]` */
    size_t place;
    const Column *aggregated; /* if this sums up a list */
};

typedef ARRAY(const Column *) Columns;

typedef struct Dataset {
    RuleSearch *search;
    Arena *arena;
    size_t count;
    const Value **rows;           /* each the names of a spectator, by global slot */
    const struct Dataset *parent; /* if its rows were taken from another */
    bool complete;                /* these are all the rows there can be */
    bool in_loop;    /* the slot of `it` holds the name of a `for`, and rules may not loop again */
    size_t depth;    /* how many times the rows have been split or the knowns added to */
    Columns knowns;  /* those that vary, of any type */
    Columns numbers; /* the knowns that are numbers, and whether a text is a certain one */
    Columns lists;   /* the knowns that are lists */
    Columns items;   /* numbers in lists that are long enough in every row */
    /* Made on demand: see aggregates.h and encodings.h. */
    Columns aggregates;
    bool has_aggregates;
    const struct Encodings *encodings;
} Dataset;

/* With the open choices and the answers as its knowns. It keeps `rows`. */
Dataset *dataset_new(Arena *arena, RuleSearch *search, const Value **rows, size_t count);
/* The same knowns on some of the rows. */
Dataset *dataset_of_rows(Arena *arena, const Dataset *whole, const Indices *rows);
/* The same on all of them, to take more knowns. */
Dataset *dataset_copy(const Dataset *data);
/* The same rows, with no knowns yet. */
Dataset *dataset_knowing_nothing(const Dataset *data);
void dataset_add_known(Dataset *data, Expr *expr);
/* Its numbers, then its items. */
Columns dataset_plain(const Dataset *data);
/* Whether the rule gives the goal in this row. */
bool dataset_row_fits(const Dataset *data, size_t row, const Expr *rule, const Column *goal);

/* A column that stands for no expression. It keeps `values`. */
Column *column_of_values(const Dataset *data, const Value *values);
/* Every one of its lists is that long. */
Column *column_of_item(const Dataset *data, const Column *list, size_t place);
/* NULL if the expression is stuck in some row. */
Column *column_of_expr(const Dataset *data, Expr *expr);
/* Some rows of a column of another data, as a goal in `part`. */
Column *column_of_rows(const Dataset *part, const Column *whole, const Indices *rows);
/* `left operation right`, as a goal; NULL if it is stuck in some row. */
Column *column_combined(const Dataset *data, const Column *left, Operator operation, const Column *right);
/* A function of one column, or of two unless `second` is NULL, as a goal; NULL if it is stuck in some row or
 * `first` is NULL. */
Column *column_applied(const Dataset *data, BuiltinId id, const Column *first, const Column *second);
Column *column_constant(const Dataset *data, Value value);

/* What the items in a column of lists are like. */
typedef struct Contents {
    bool fit_words;
    int64_t low, high; /* if they are fitting; `low` is the greater if there are none */
    size_t longest;
} Contents;

bool column_is_list(const Dataset *data, const Column *column);
/* Whether it has numbers, all of them whole. */
bool column_is_whole(const Column *column);
/* Whether it has every whole number from its lowest to its highest, and nothing else. */
bool column_has_no_gaps(const Column *column);
/* Whether it has 0 and 1, and nothing else. */
bool column_is_yes_or_no(const Column *column);
/* Its values in these rows, or in all with NULL, each once; it stops at one more than `most`. */
Values column_values(const Dataset *data, const Column *column, const Indices *rows, size_t most);
Contents column_contents(const Dataset *data, const Column *list);
/* The length that all its lists have, or SIZE_MAX. */
size_t column_common_length(const Dataset *data, const Column *column);
/* The largest number that goes into every difference between its `integers`. */
int64_t column_step(const Dataset *data, const Column *column);

/* Keeps the pointer. */
static inline Columns columns_one(const Column **column) {
    return (Columns){column, 1, 1};
}
Columns columns_copy(Arena *arena, Columns columns);
Columns columns_joined(Arena *arena, Columns first, Columns second);
Columns columns_with(Arena *arena, Columns columns, const Column *last);
Columns columns_without(Arena *arena, Columns columns, size_t place);
/* Those that have `integers`. */
Columns columns_of_integers(Arena *arena, Columns columns);
/* The rows in which neither the goal nor any of these is OVERSIZED. */
Indices dataset_rows_in_words(const Dataset *data, const Column *goal, Columns columns);

/* Of every list that the performer knows; no two are alike, and none is constant. */
Columns dataset_aggregates(Dataset *data);

#endif
