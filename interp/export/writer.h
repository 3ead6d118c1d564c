/* Terms as SMT-LIB text. A number with a known denominator is written as a whole multiple of it, because
 * solvers do far better on integers alone than on integers mixed with reals. */
#ifndef BACHET_EXPORT_WRITER_H
#define BACHET_EXPORT_WRITER_H

#include "symbolic/term.h"

typedef enum SmtSort { SMT_BOOL, SMT_INT, SMT_REAL } SmtSort;

typedef struct SmtValue {
    SmtSort sort;
    const char *text; /* NULL for a term that is not written yet */
    Value scale;      /* the text stands for the number times this; 1 but for SMT_INT */
    Value constant;   /* the number, if it is one */
} SmtValue;

typedef struct SmtDivision {
    const Term *dividend, *divisor;
    SmtValue quotient, remainder;
} SmtDivision;

typedef struct SmtWriter {
    Arena *arena;
    Buffer out;
    SmtValue *values; /* by term id */
    ARRAY(SmtDivision) divisions;
    HashIndex division_index;
    size_t names;
    size_t width; /* 0, or SMT_INT is written as signed bit vectors this wide, in which nothing overflows */
    bool quantified; /* inside a quantifier, where nothing can be declared */
    bool has_reals, has_products, has_functions, has_quantifiers;
    const char *refusal;
} SmtWriter;

/* The same value, without the functions that the writer lacks, where their ranges are small enough. */
const Term *smt_lowered(TermGraph *graph, const Term *term);

/* The term's operation on its parts, which are written. Only outside a quantifier does it add to `out`. */
SmtValue smt_operation(SmtWriter *writer, const Term *term);
/* That a variable, which is written, lies in its range; "true" if that is everything. */
const char *smt_in_range(SmtWriter *writer, const Term *variable);
const char *smt_condition(const SmtWriter *writer, SmtValue value);
const char *smt_sort_name(const SmtWriter *writer, SmtSort sort);

/* For terms that have been written as integers: the width at which bit vectors would serve better, or 0.
 * Solvers are slow to find out that a few thousand cases all fail, unless they can try them bit by bit. */
size_t smt_best_width(const SmtWriter *writer, const Terms *terms);
/* Declares a whole, bounded variable with no more bits than it needs. */
void smt_declare_bits(SmtWriter *writer, const Term *variable);

/* For the files of the writer alone. */
SmtValue smt_constant(const SmtWriter *writer, Value number);
/* The text of the value as a real or, if `scale` has a value, as an integer times that. */
const char *smt_number(SmtWriter *writer, SmtValue value, Value scale);
/* The scale that both can be written in; no value if one is a real. */
Value smt_common_scale(const SmtWriter *writer, SmtValue a, SmtValue b);
SmtValue smt_scaled(const char *text, Value scale);
SmtValue smt_refuse(SmtWriter *writer, const char *refusal);
/* SMT-LIB's name for "+", "-", "*", "<", "<=", ">=" or "div" on the writer's integers; any other as it is. */
const char *smt_operator(const SmtWriter *writer, const char *operation);
const char *smt_integer(const SmtWriter *writer, Value whole);
SmtValue smt_round_bits(SmtWriter *writer, const Term *term);
SmtValue smt_round(SmtWriter *writer, const Term *term);
SmtValue smt_function(SmtWriter *writer, const Term *term);

#endif
