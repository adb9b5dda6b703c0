/* What two peers tell each other once a frame. Reports may come late, so every number in one can
 * only move what we know forward. A guest speaks for itself, and the host for everyone else. */
#include "net/match.h"

constexpr double LEAD_SMOOTHING = 0.05;
constexpr double LEAD_STEPS = 16.0; /* to a frame */
constexpr double TIME_STEPS = 1e4;  /* to a second */

enum { MOST_MOVES = 64, LEAD_ZERO = 1 << 12, LONGEST_TIME = 100000 };

static uint32_t most(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

static bool speaks_for(const struct match *match, int from, int to, int player) {
    return from == match->host ? player != to : player == from;
}

static void put_seconds(struct buffer *report, double seconds) {
    wire_put(report,
             seconds * TIME_STEPS < LONGEST_TIME ? (uint64_t)(seconds * TIME_STEPS) : LONGEST_TIME);
}

/* As runs of one move. */
static void put_moves(const struct match_player *player, uint32_t base, uint32_t first,
                      struct buffer *report) {
    uint32_t stop = player->known - first > MOST_MOVES ? first + MOST_MOVES : player->known;
    wire_put_near(report, base, first);
    wire_put(report, 2 * (stop - first) + (stop == player->end));
    for (uint32_t frame = first, length = 0; frame < stop; frame += length) {
        uint16_t move = player->moves[frame % MATCH_HISTORY];
        for (length = 1;
             frame + length < stop && player->moves[(frame + length) % MATCH_HISTORY] == move;) {
            length++;
        }
        wire_put(report, length - 1);
        wire_put(report, move);
    }
}

void match_put_report(const struct match *match, int to, struct buffer *report) {
    const struct match_link *link = &match->links[to];
    uint32_t frame = match_frame(match);
    wire_put(report, frame);
    wire_put(report, 2 * (uint64_t)match->pauses + match->has_desync);
    wire_put_near(report, frame, match->agreed);
    wire_put_near(report, LEAD_ZERO, (uint32_t)(LEAD_ZERO + link->lead * LEAD_STEPS));
    put_seconds(report, to == match->host ? match->cost : match_worst_cost(match));
    if (to == match->host) {
        wire_put_near(report, frame, match->confirmed);
        wire_put(report, match->chain[match->confirmed % MATCH_HISTORY]);
    } else {
        put_seconds(report, match_worst_ping(match, to));
    }
    for (int i = 0; i < rig_players(match->rig); i++) {
        if (speaks_for(match, match->own, to, i)) {
            put_moves(&match->players[i], frame, link->has[i], report);
        } else {
            wire_put_near(report, frame, match->players[i].known);
        }
    }
}

/* Takes no move that would overwrite one that is still needed. */
static void get_moves(struct match_player *player, uint32_t base, uint32_t room_until,
                      struct wire *report) {
    uint32_t frame = wire_get_near(report, base);
    uint64_t count_and_end = wire_get(report, 2 * MOST_MOVES + 1);
    report->is_broken |= frame > player->known;
    uint32_t stop = frame + (uint32_t)count_and_end / 2;
    while (frame < stop && !report->is_broken) {
        uint32_t run_end = frame + 1 + (uint32_t)wire_get(report, stop - frame - 1);
        uint16_t move = (uint16_t)wire_get(report, 2 * MOVE_POWER_ON - 1);
        for (; frame < run_end && !report->is_broken; frame++) {
            if (frame == player->known && frame < room_until && player->end == NO_END) {
                player->moves[player->known++ % MATCH_HISTORY] = move;
            }
        }
    }
    if (count_and_end % 2 && !report->is_broken && stop == player->known) {
        player->end = stop;
    }
}

static void note_lead(const struct match *match, struct match_link *link, uint32_t frame,
                      uint32_t their_lead) {
    double lead = (double)match_frame(match) - frame;
    if (frame > link->frame && lead > -LONGEST_LEAD_ON_AGREED && lead < LONGEST_LEAD_ON_AGREED) {
        link->frame = frame;
        link->their_lead = ((double)their_lead - LEAD_ZERO) / LEAD_STEPS;
        link->lead += LEAD_SMOOTHING * (lead - link->lead);
    }
}

/* A claim waits until we can check it, and a newer one does not push it out. */
static void get_claim(struct match_link *link, uint32_t base, struct wire *report) {
    uint32_t claimed = wire_get_near(report, base);
    uint64_t claim = wire_get(report, UINT64_MAX);
    if (!report->is_broken && link->claimed == 0 && claimed > link->checked) {
        link->claimed = claimed;
        link->claim = claim;
    }
}

void match_get_report(struct match *match, int from, struct wire *report) {
    struct match_link *link = &match->links[from];
    uint32_t frame = (uint32_t)wire_get(report, UINT32_MAX);
    uint64_t pauses_and_desync = wire_get(report, UINT32_MAX);
    match->pauses = most(match->pauses, (uint32_t)(pauses_and_desync / 2));
    link->knows_of_desync |= pauses_and_desync % 2;
    match->has_desync |= link->knows_of_desync;
    link->agreed = most(link->agreed, wire_get_near(report, frame));
    note_lead(match, link, frame, wire_get_near(report, LEAD_ZERO));
    link->cost = (double)wire_get(report, LONGEST_TIME) / TIME_STEPS;
    if (from == match->host) {
        link->ping_beyond = (double)wire_get(report, LONGEST_TIME) / TIME_STEPS;
    } else {
        get_claim(link, frame, report);
    }
    for (int i = 0; i < rig_players(match->rig); i++) {
        if (speaks_for(match, from, match->own, i)) {
            get_moves(&match->players[i], frame, match->agreed + MATCH_HISTORY - 1, report);
        } else {
            uint32_t has = wire_get_near(report, frame);
            link->has[i] = has <= match->players[i].known ? most(link->has[i], has) : link->has[i];
        }
    }
}
