/* pair.h, and with it prove_no_look_alikes of prove.h. */
#include "prove/pair.h"

#include "symbolic/traverse.h"

#include <math.h>

/* Running everyone takes time in proportion to their number, and so does remembering what each tells. */
enum { QUICK_POPULATION = 200000, MOST_POPULATION = 1000000000 };

static Portrait portrait_of(Arena *arena, const Program *program, const Case *in) {
    Form *known = ARENA_ARRAY(arena, Form, program->known.count);
    for (size_t i = 0; i < program->known.count; i++) known[i] = in->names[program->known.items[i]];
    return (Portrait){role_of(arena, in, in->choices.count), in->finishes,
                      form_list(known, program->known.count), form_list(in->targets, program->targets.count)};
}

static Portrait moved(Arena *arena, TermGraph *graph, Portrait portrait, size_t offset) {
    const Case *in = portrait.role.in;
    Terms roots = {0};
    ARRAY_PUSH(arena, &roots, portrait.finishes);
    form_collect(arena, portrait.known, &roots);
    form_collect(arena, portrait.targets, &roots);
    for (size_t i = 0; i < in->choices.count; i++)
        if (in->choices.items[i].place) ARRAY_PUSH(arena, &roots, in->choices.items[i].place);
    const Terms all = terms_below(arena, roots.items, roots.count);
    const Term **copies = ARENA_ARRAY(arena, const Term *, in->choices.count);
    for (size_t i = 0; i < all.count; i++) {
        const Term *term = all.items[i];
        if (term->kind == TERM_VARIABLE)
            copies[term->index] =
                term_variable(graph, term->index + offset, term->range, term_is_whole(term));
    }
    terms_substitute(graph, &roots, copies, in->choices.count);
    const Term *const *next = roots.items;
    Portrait copy = {.role = {.in = in, .offset = offset}, .finishes = *next++};
    copy.known = form_refill(arena, portrait.known, &next);
    copy.targets = form_refill(arena, portrait.targets, &next);
    for (size_t i = 0; i < in->choices.count; i++)
        ARRAY_PUSH(arena, &copy.role.places, in->choices.items[i].place ? *next++ : NULL);
    return copy;
}

Portraits portraits_of(Arena *arena, Model *model) {
    Portraits portraits = {0};
    size_t offset = 0;
    for (size_t i = 0; i < model->cases.count; i++) {
        const Case *in = &model->cases.items[i];
        if (!in->targets) continue;
        ARRAY_PUSH(arena, &portraits.first, portrait_of(arena, model->program, in));
        if (in->choices.count > offset) offset = in->choices.count;
    }
    for (size_t i = 0; i < portraits.first.count; i++)
        ARRAY_PUSH(arena, &portraits.second, moved(arena, model->graph, portraits.first.items[i], offset));
    return portraits;
}

static bool tells_endless_digits(const Portrait *portrait) {
    for (size_t i = 0; i < portrait->known.count; i++)
        if (portrait->known.items[i].kind == FORM_DIGITS) return true;
    return false;
}

const Term *portraits_confused(TermGraph *graph, const Portrait *first, const Portrait *second) {
    if (tells_endless_digits(first) || tells_endless_digits(second)) return NULL;
    const Term *alike = forms_equal(graph, first->known, second->known);
    if (term_is(alike, 0)) return alike;
    const Term *differ = term_not(graph, forms_equal(graph, first->targets, second->targets));
    return term_and(graph, term_and(graph, first->finishes, second->finishes),
                    term_and(graph, alike, differ));
}

static bool are_confused(const Claim *claim, const Spectator *const *spectators) {
    return spectators_are_confused(claim->crowd->program, spectators[0], spectators[1]);
}

static Proof by_pairs(Arena *arena, const Crowd *crowd) {
    Claim claim = claim_open(arena, crowd);
    claim.is_broken_by = are_confused;
    const Portraits portraits = portraits_of(arena, crowd->model);
    const size_t count = portraits.first.count;
    for (size_t j = 0; j < count; j++)
        for (size_t i = 0; i <= j && claim_goes_on(&claim); i++) {
            const Portrait *first = &portraits.first.items[i], *second = &portraits.second.items[j];
            const Challenge challenge = {
                portraits_confused(crowd->model->graph, first, second), {first->role, second->role}, 2};
            claim_challenge(&claim, &challenge, i + 1 < count ? 0.5 : 1);
        }
    return claim_close(&claim);
}

static Proof by_everyone(Arena *arena, const Crowd *crowd) {
    Proof proof = {0};
    const CrowdEnd end = crowd_find_look_alikes(arena, crowd, proof.witnesses);
    proof.status = end == CROWD_COMPLETE ? PROOF_HOLDS : end == CROWD_FOUND ? PROOF_BROKEN : PROOF_UNKNOWN;
    proof.methods = end == CROWD_ENDLESS ? 0 : METHOD_EVERY_SPECTATOR;
    return proof;
}

Proof prove_no_look_alikes(Arena *arena, const Crowd *crowd) {
    if (!crowd->model) return by_everyone(arena, crowd);
    const double population = model_population(crowd->model);
    if (population <= QUICK_POPULATION) return by_everyone(arena, crowd);
    if (population > MOST_POPULATION) return by_pairs(arena, crowd);
    /* About as long as running everyone would take. */
    const Fuel part = fuel_share(crowd->fuel, 0.4);
    const Fuel brief = fuel_part(&part, work_of(fmax(2e8, population * 100)));
    Crowd hurried = *crowd;
    hurried.fuel = &brief;
    const Proof reasoned = by_pairs(arena, &hurried);
    if (reasoned.status != PROOF_UNKNOWN) return reasoned;
    Proof proof = by_everyone(arena, crowd);
    if (proof.status == PROOF_UNKNOWN) proof.methods |= reasoned.methods;
    return proof;
}
