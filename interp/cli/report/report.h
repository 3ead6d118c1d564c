/* The wording of verdicts, as text and as JSON. Text holds the codes of cli/system/style.h, for output_text.
 */
#ifndef BACHET_CLI_REPORT_REPORT_H
#define BACHET_CLI_REPORT_REPORT_H

#include "cli/command.h"
#include "derive/advice/advice.h"
#include "explain/subject.h"

/* One plain sentence with no codes: "Works for every whole number from 1 (proved by algebra).",
 * "Fails: x = 102 ends on 198, not 1089." `advice` may be NULL. */
const char *report_headline(Arena *arena, const Verdict *verdict, const Advice *advice, const Fuel *fuel);
/* What follows "Fails: ". */
const char *report_failure(Arena *arena, const Verdict *verdict, const Advice *advice, const Fuel *fuel);
/* "proved by algebra" */
const char *report_proof(Arena *arena, const Verdict *verdict);
/* Why this spectator did not finish, as a clause: "x = 3 is stuck on line 4: it divides by zero". */
const char *report_stop(Arena *arena, const Program *program, const Spectator *spectator);

/* All that `derive` prints but for the title and the steps: the headline, who fails, the rules, the mends.
 * `advice` may be NULL. */
void report_verdict(Buffer *out, Verdict *verdict, const Advice *advice, const Fuel *fuel);
/* The same, with the title and the steps. */
void report_whole(Buffer *out, Verdict *verdict, const Advice *advice, const Fuel *fuel);
/* Each step beside its algebra and this spectator's number, and those of a second one unless it is NULL. */
void report_steps(Buffer *out, const Subject *subject, const Spectator *spectator, const Spectator *second);
/* The same without the algebra. */
void report_numbers(Buffer *out, const Program *program, const Spectator *spectator, const Fuel *fuel);

/* How to draw the same "crowd" or "spectator" again, unless --seed was given. */
void report_seed(Buffer *out, const Invocation *invocation, const char *drawn, uint64_t seed);

/* As the terminal is to get them. */
void report_diagnostics(Buffer *out, const Diagnostics *diagnostics, bool colour);

/* `advice` may be NULL. */
json_t *report_verdict_json(Invocation *invocation, const Verdict *verdict, const Advice *advice,
                            const Fuel *fuel);
json_t *report_errors_json(Invocation *invocation, const Diagnostics *diagnostics);
/* {"x": "6"}, for those of the slots that have a value. */
json_t *report_names_json(Invocation *invocation, const Program *program, const Indices *slots,
                          const Value *names);

Status report_status(const Verdict *verdict);

#endif
