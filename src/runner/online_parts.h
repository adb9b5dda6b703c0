/* The inside of an online game, shared by lobby.c and online.c. */
#ifndef RUNNER_ONLINE_PARTS_H
#define RUNNER_ONLINE_PARTS_H

#include "net/match.h"
#include "net/peers.h"
#include "runner/online.h"
#include "runner/parts.h"

/* An outage of a minute, and time for the first packet after it. */
constexpr double LONGEST_OUTAGE = 62.0;

enum { CHECKPOINTS = LONGEST_LEAD_ON_AGREED / FRAMES_BETWEEN_SAVE_LOOKS + 2 };

/* A guest knows only the host's `peer`. */
struct online_seat {
    struct peer *peer;
    json_t *offer; /* the setup for that player's console alone */
    int wish;      /* the seat that they asked for, or -1 */
    bool is_ready;
    bool is_gone;
};

struct online {
    struct online_status status;
    struct runner *runner;
    const char *host_name;
    struct peers peers;
    struct online_seat seats[MAX_PLAYERS];
    int players;
    int host_seat;
    double deadline; /* for saying goodbye; 0 until then */

    json_t *own_offer;
    bool is_dismissed[MOST_PEERS];
    struct cartridges gathered;
    bool is_gathering;

    struct match match;
    struct match_witness witness;
    double starts_at;
    double last_frame_at;
    double seconds_played;
    double last_words_until;
    uint16_t pending_move; /* what has been pressed since the last move was given */
    /* The player's own save at every look, until its frame is agreed. */
    struct checkpoint {
        struct buffer file;
        struct battery battery;
    } checkpoints[CHECKPOINTS];
    uint32_t looks;
};

/* lobby.c */
void lobby_open(struct online *self);
void lobby_turn(struct online *self);
void lobby_leave(struct online *self);
void lobby_free(struct online *self);

/* online.c */
void online_begin_match(struct online *self);
void online_end(struct online *self, enum online_ending ending, const struct failure *outcome);

#endif
