/* One peer's view of a game that every peer runs whole. Knows no socket.
 *
 *   frames   ... agreed ... confirmed ... present ... own input
 *                  |           |             |           `-- `delay` frames ahead
 *                  |           |             `-- up to `window` frames run on guesses
 *                  |           `-- every player's input is known, so the result is final
 *                  `-- the host has found every peer's hash equal to its own
 *
 * Guests talk only to the host, who passes their input on. Each report repeats all input that the
 * other side has not acknowledged. Each number here counts the frames before some point. */
#ifndef NET_MATCH_H
#define NET_MATCH_H

#include "net/network.h"
#include "net/rollback.h"
#include "net/wire.h"

enum { MATCH_HISTORY = 512, LONGEST_LEAD_ON_AGREED = 200, LONGEST_DELAY = 15, LARGEST_WINDOW = 16 };

constexpr uint32_t NO_END = UINT32_MAX;
constexpr int CHOSEN_DELAY = -1;

/* A move is one player's input for one frame: their buttons, and these for their own console. */
enum move_bits {
    MOVE_BUTTONS = 2 * BUTTON_OPTION - 1,
    MOVE_POWER_OFF = 2 * BUTTON_OPTION,
    MOVE_UNPLUG = 2 * MOVE_POWER_OFF,
    MOVE_PLUG = 2 * MOVE_UNPLUG,
    MOVE_POWER_ON = 2 * MOVE_PLUG
};

uint16_t move_of(const struct rig_input *input, int player);

struct match_player {
    uint16_t moves[MATCH_HISTORY];
    uint16_t played[MATCH_HISTORY]; /* what each frame was run with */
    uint32_t known;
    uint32_t end; /* there their plug is pulled, and no move follows */
};

/* What we know of a peer that we talk to. */
struct match_link {
    bool is_open;
    uint32_t has[MAX_PLAYERS]; /* of each player's moves */
    uint32_t frame;
    uint32_t agreed;
    uint32_t claimed; /* a frame whose hash they have told us, and we have yet to check; or 0 */
    uint64_t claim;
    uint32_t checked;
    bool knows_of_desync;
    /* Seconds. From the host, `cost` is the slowest machine's, and `ping_beyond` is its ping to the
     * farthest of the other guests. */
    double ping;
    double ping_beyond;
    double cost;
    /* By how many frames each side finds itself ahead, as reports arrive. */
    double lead;
    double their_lead;
};

/* Tells the match's owner of each frame: whenever it has been run, and once when it is final. */
struct match_witness {
    void (*ran)(struct match_witness *witness);
    void (*confirmed)(struct match_witness *witness, uint32_t frame, const struct rig_input *input,
                      uint64_t hash_after);
};

struct match {
    struct rig *rig;
    struct rollback rollback;
    struct network *clock;
    struct match_witness *witness;
    int own;
    int host;
    struct match_player players[MAX_PLAYERS];
    struct match_link links[MAX_PLAYERS];
    uint64_t hashes[MATCH_HISTORY];
    uint64_t chain[MATCH_HISTORY]; /* of all hashes so far, so that no difference can pass unseen */
    uint32_t confirmed;
    uint32_t agreed;
    uint32_t pauses; /* odd while paused; anyone counts it on, and the highest holds */
    bool has_desync;

    int fixed_delay;
    int delay;
    int window;
    int frames_wanting_another_delay;
    double cost; /* seconds to run a frame */
    uint64_t stalled_frames;
    uint64_t rollbacks;
};

/* Set `rig`, `clock`, `witness`, `own`, `host` and `fixed_delay` first, and the rest to 0. */
void match_begin(struct match *match);
void match_free(struct match *match);

static inline uint32_t match_frame(const struct match *match) {
    return (uint32_t)rig_frame(match->rig);
}

/* Give our own moves for as long as they are wanted, and then step. */
bool match_wants_move(const struct match *match, uint32_t *frame);
void match_give_move(struct match *match, uint16_t move);
/* Mends wrong guesses, and runs one more frame if it may. */
bool match_step(struct match *match, unsigned outputs);

bool match_is_paused(const struct match *match);
void match_toggle_pause(struct match *match);

/* We leave after the moves that we have given. The host may also give a silent guest up. */
void match_leave(struct match *match);
void match_give_up(struct match *match, int player);

/* It ends for us where we or the host leave, or the last of the guests does. */
uint32_t match_last_frame(const struct match *match);
/* True once every frame that this player takes part in is agreed, and they know it. */
bool match_is_done_with(const struct match *match, int player);
/* Takes back every guess. */
void match_return_to_confirmed(struct match *match);

/* match_reports.c */
void match_put_report(const struct match *match, int to, struct buffer *report);
void match_get_report(struct match *match, int from, struct wire *report);

/* match_pace.c. The pace is what to multiply a frame's time by, so that the peers stay level. */
void match_choose_delay(struct match *match);
double match_pace(const struct match *match);
double match_worst_ping(const struct match *match, int except);
double match_worst_cost(const struct match *match);

#endif
