#include "derive/advice/narrowing.h"

bool constant_end(const Mender *mender, const Expr *end, Value *value) {
    const Value *no_names = ARENA_ARRAY(mender->arena, Value, mender->program->names.count);
    *value = end ? evaluate(mender->arena, mender->program, end, no_names, mender->fuel) : value_none();
    return !end || number_is_whole(*value);
}

Narrowables narrowables(const Mender *mender) {
    Narrowables found = {0};
    const Block *body = &mender->program->body;
    for (size_t i = 0; i < body->count; i++) {
        const Statement *statement = body->items[i];
        Interval range = {0};
        if (statement->kind != STATEMENT_CHOICE || statement->domain.kind == DOMAIN_LIST ||
            statement->variables.items[0].repeated)
            continue;
        if (constant_end(mender, statement->domain.low, &range.low) &&
            constant_end(mender, statement->domain.high, &range.high))
            ARRAY_PUSH(mender->arena, &found, (Narrowable){statement, range});
    }
    return found;
}

Edit domain_edit(Arena *arena, const Statement *choice, Interval range) {
    Span span = span_after(choice->variables.items[choice->variables.count - 1].span);
    if (choice->domain.span.source) span.end = choice->domain.span.end;
    if (value_is_none(range.low)) return (Edit){span, " in integers"};
    return (Edit){span, format_string(arena, " in %s..%s", value_string(arena, range.low),
                                      value_is_none(range.high) ? "" : value_string(arena, range.high))};
}

void add_narrowing(Buffer *change, const Statement *choice, const Edit *edit) {
    buffer_add(change, change->length ? ", and " : "keep ");
    for (size_t i = 0; i < choice->variables.count; i++) {
        buffer_add_separator(change, i, choice->variables.count);
        buffer_add(change, choice->variables.items[i].name);
    }
    buffer_add(change, edit->replacement);
}

bool offer_range(const Mender *mender, const Statement *choice, Interval range) {
    const Edit edit = domain_edit(mender->arena, choice, range);
    const Edits edits = one_edit(mender->arena, edit.span, edit.replacement);
    Buffer change = {.arena = mender->arena};
    add_narrowing(&change, choice, &edit);
    /* An open range ends the sentence with its own dots. */
    if (!value_is_none(range.low) && value_is_none(range.high))
        buffer_format(&change, " (%s or more)", value_string(mender->arena, range.low));
    return mender_offer(mender, MEND_DOMAIN, &edits, buffer_string(&change));
}
