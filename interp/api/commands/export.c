/* bachet export: the claim about a trick, for a solver to check. */
#include "export/export.h"
#include "api/call.h"

static BachetStatus refuse(BachetCall *call, const Statement *where, const char *cause) {
    const char *message =
        format_string(call->arena, "this trick cannot be written in SMT-LIB, because %s", cause);
    if (!where) return output_error(call, "%s", message);
    return output_error_at(call, where->span, message, "a smaller domain may let it be unrolled");
}

static BachetStatus write_claim(BachetCall *call, const Program *program, const Expr *const *rules,
                                const Fuel *whole) {
    const Fuel fuel = fuel_for_wording(whole);
    Misfit misfit = {0};
    Model *model = model_build(call->arena, program, &fuel, &misfit);
    const SmtExport claim = model ? smt_export(call->arena, model, rules, &fuel) : (SmtExport){0};
    if (call_is_cancelled(call)) return BACHET_ERROR;
    if (!model) return refuse(call, misfit.statement, misfit.cause);
    if (!claim.text) return refuse(call, NULL, claim.refusal);
    if (call->wants_json) output_json(call, json_pack("{so}", "smt2", report_text_json(claim.text)));
    if (call->wants_text) layout_add(&call->out, "code", "%s", claim.text);
    return BACHET_WORKS;
}

static BachetStatus start(BachetCall *call) {
    if (!call_option(call, "smt2"))
        return output_error(call, "export needs a format: type \"bachet export --smt2 SCRIPT\"");
    const Program *program = call_script(call);
    if (!program || !call_has_no_more(call)) return BACHET_ERROR;
    const Fuel fuel = call_fuel(call);
    /* The author's claim goes out as it stands, with no opinion of ours. */
    const Expr *const *rules = program_settled_rules(program);
    if (rules) return write_claim(call, program, rules, &fuel);
    Verdict verdict;
    if (!call_derive(call, program, NEED_ANY_RULE, &fuel, &verdict)) return BACHET_ERROR;
    return write_claim(call, verdict.program, verdict_performed_rules(&verdict), &fuel);
}

static const BachetOption OPTIONS[] = {{"smt2", 0, NULL, "write SMT-LIB 2, which z3 and cvc5 read"}};

const Command export_command = {
    .about = {.name = "export",
              .usage = "--smt2 SCRIPT",
              .summary = "the claim, for a solver to check: unsat means that it holds",
              .examples = "bachet export --smt2 my.trick > my.smt2\nbachet export --smt2 1089 | z3 -in\n",
              OPTIONS_ARE(OPTIONS)},
    .start = start,
};
