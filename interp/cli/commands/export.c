/* bachet export: the claim about a trick, for a solver to check. */
#include "export/export.h"
#include "cli/command.h"

static BachetStatus refuse(Invocation *invocation, const Statement *where, const char *cause) {
    const char *message =
        format_string(invocation->arena, "this trick cannot be written in SMT-LIB, because %s", cause);
    if (!where) return invocation_error(invocation, "%s", message);
    return invocation_error_at(invocation, where->span, message, "a smaller domain may let it be unrolled");
}

static BachetStatus write_claim(Invocation *invocation, const Program *program, const Expr *const *rules,
                                const Fuel *whole) {
    const Fuel fuel = fuel_for_wording(whole);
    Misfit misfit = {0};
    Model *model = model_build(invocation->arena, program, &fuel, &misfit);
    const SmtExport claim = model ? smt_export(invocation->arena, model, rules, &fuel) : (SmtExport){0};
    if (invocation_interrupted(invocation)) return BACHET_ERROR;
    if (!model) return refuse(invocation, misfit.statement, misfit.cause);
    if (!claim.text) return refuse(invocation, NULL, claim.refusal);
    if (invocation->json)
        output_json(invocation, json_pack("{so}", "smt2", report_text_json(claim.text)));
    else
        output_text(invocation, claim.text);
    return BACHET_WORKS;
}

static BachetStatus run(Invocation *invocation) {
    if (!invocation_option(invocation, "smt2"))
        return invocation_error(invocation, "export needs a format: type \"bachet export --smt2 SCRIPT\"");
    const Program *program = invocation_script(invocation);
    if (!program || !invocation_done(invocation)) return BACHET_ERROR;
    const Fuel fuel = invocation_fuel(invocation);
    /* The author's claim goes out as it stands, with no opinion of ours. */
    const Expr *const *rules = program_settled_rules(program);
    if (rules) return write_claim(invocation, program, rules, &fuel);
    Verdict verdict;
    if (!invocation_derive(invocation, program, NEED_ANY_RULE, &fuel, &verdict)) return BACHET_ERROR;
    return write_claim(invocation, verdict.program, verdict_performed_rules(&verdict), &fuel);
}

static const Option OPTIONS[] = {{"smt2", 0, NULL, "write SMT-LIB 2, which z3 and cvc5 read"}};

const Command export_command = {
    .name = "export",
    .usage = "--smt2 SCRIPT",
    .summary = "the claim, for a solver to check: unsat means that it holds",
    .examples = "bachet export --smt2 my.trick > my.smt2\nbachet export --smt2 1089 | z3 -in\n",
    .options = OPTIONS,
    .option_count = COUNT_OF(OPTIONS),
    .run = run,
};
