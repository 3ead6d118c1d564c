/* The spectators who have been run so far, and what they show. A survey can find a fault; it proves only
 * when it has met everyone. */
#ifndef BACHET_DERIVE_SURVEY_H
#define BACHET_DERIVE_SURVEY_H

#include "base/hash.h"
#include "base/random.h"
#include "rules/find.h"

typedef enum Finding {
    FINDING_STUCK,
    FINDING_LOOK_ALIKES,
    FINDING_MISLED, /* by an `as` rule */
    FINDING_TOO_LARGE,
    FINDING_UNFINISHED,
    FINDING_TOTAL
} Finding;

typedef struct Sighting {
    const Spectator *spectators[2]; /* the second only for look-alikes */
    size_t target;
    bool smallest; /* nobody smaller shows the same, as far as a walk or a prover can tell */
} Sighting;

/* The later of two look-alikes, or else the only one. */
static inline const Spectator *sighting_latest(const Sighting *sighting) {
    return sighting->spectators[sighting->spectators[1] != NULL];
}

typedef enum Origin {
    ORIGIN_WALK,    /* met in order, smallest first */
    ORIGIN_MERGING, /* met by a walk that leaves out those with the same future */
    ORIGIN_PROVER,  /* a witness */
    ORIGIN_CHANCE,  /* drawn at random, or from an example */
} Origin;

/* `Survey survey = {.arena = arena, .evidence.program = program}` is empty. */
typedef struct Survey {
    Arena *arena;
    Evidence evidence;
    HashIndex index; /* of the evidence, by what the performer knows */
    size_t evidence_bytes;
    bool overflowed;     /* some were left out of the evidence */
    Spectators smallest; /* the first few who finish */
    Sighting sightings[FINDING_TOTAL];
    const Statement *excluder; /* the last `require` or `where` to have excluded anybody */
    uint64_t walked;           /* runs in order, the excluded ones too */
    uint64_t population;       /* spectators among those */
    bool met_everyone;
    Random random;
} Survey;

void survey_meet(Survey *survey, const Spectator *spectator, Origin origin, const Fuel *fuel);
/* Goes on in order until it has made this many runs in all, or has this much evidence. */
void survey_walk(Survey *survey, uint64_t most_runs, size_t enough_evidence, const Fuel *fuel);
/* Completes the evidence, if the script forgets enough of its choices for this many runs to stand for
 * everyone. */
void survey_merge(Survey *survey, uint64_t most_runs, const Fuel *fuel);
void survey_draw(Survey *survey, uint64_t draws, const Fuel *fuel);

static inline bool survey_found(const Survey *survey, Finding finding) {
    return survey->sightings[finding].spectators[0] != NULL;
}

#endif
