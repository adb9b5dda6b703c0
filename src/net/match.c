#include "net/match.h"

#include <xxhash.h>

constexpr double COST_SMOOTHING = 0.01;

enum { FRAMES_IN_A_PICTURE = 2 };

static const struct {
    enum fault fault;
    enum move_bits bit;
} own_faults[] = {{FAULT_POWER_OFF, MOVE_POWER_OFF},
                  {FAULT_UNPLUG, MOVE_UNPLUG},
                  {FAULT_PLUG, MOVE_PLUG},
                  {FAULT_POWER_ON, MOVE_POWER_ON}};

static uint32_t least(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

uint16_t move_of(const struct rig_input *input, int player) {
    unsigned move = input->buttons[player] & MOVE_BUTTONS;
    move |= input->faults[FAULT_RESET] >> player & 1 ? MOVE_POWER_OFF | MOVE_POWER_ON : 0;
    for (size_t i = 0; i < COUNT_OF(own_faults); i++) {
        move |= input->faults[own_faults[i].fault] >> player & 1 ? own_faults[i].bit : 0;
    }
    return (uint16_t)move;
}

void match_begin(struct match *match) {
    rollback_init(&match->rollback, match->rig, LARGEST_WINDOW);
    match->chain[0] = rig_hash(match->rig);
    for (int i = 0; i < rig_players(match->rig); i++) {
        match->players[i].end = NO_END;
        match->links[i].is_open =
            i != match->own && (match->own == match->host || i == match->host);
    }
}

void match_free(struct match *match) {
    rollback_free(&match->rollback);
}

/* The guess is that the buttons stay as they last were. */
static uint16_t move_at(const struct match_player *player, uint32_t frame) {
    if (frame >= player->end) {
        return frame == player->end ? MOVE_UNPLUG : 0;
    }
    if (frame < player->known) {
        return player->moves[frame % MATCH_HISTORY];
    }
    return player->known ? player->moves[(player->known - 1) % MATCH_HISTORY] & MOVE_BUTTONS : 0;
}

static struct rig_input input_at(const struct match *match, uint32_t frame) {
    struct rig_input input = {};
    for (int player = 0; player < rig_players(match->rig); player++) {
        unsigned move = move_at(&match->players[player], frame);
        input.buttons[player] = move & MOVE_BUTTONS;
        for (size_t i = 0; i < COUNT_OF(own_faults); i++) {
            input.faults[own_faults[i].fault] |=
                (uint8_t)(move & own_faults[i].bit ? 1 << player : 0);
        }
    }
    return input;
}

static uint32_t known_to_all(const struct match *match) {
    uint32_t known = NO_END;
    for (int i = 0; i < rig_players(match->rig); i++) {
        known = least(known, match->players[i].end == NO_END ? match->players[i].known : NO_END);
    }
    return known;
}

uint32_t match_last_frame(const struct match *match) {
    uint32_t last_guest = 0;
    for (int i = 0; i < rig_players(match->rig); i++) {
        last_guest = i != match->host && match->players[i].end > last_guest ? match->players[i].end
                                                                            : last_guest;
    }
    return least(least(match->players[match->own].end, match->players[match->host].end),
                 last_guest);
}

bool match_is_done_with(const struct match *match, int player) {
    uint32_t agreed = player == match->own ? match->agreed : match->links[player].agreed;
    return agreed >= least(match_last_frame(match), match->players[player].end);
}

bool match_is_paused(const struct match *match) {
    return match->pauses % 2 && match_last_frame(match) == NO_END;
}

void match_toggle_pause(struct match *match) {
    match->pauses++;
}

/* The others must play on as far as our last move. */
void match_leave(struct match *match) {
    match->players[match->own].end = match->players[match->own].known;
    match->pauses += match->pauses % 2;
}

void match_give_up(struct match *match, int player) {
    match->players[player].end = match->players[player].known;
    match->links[player].is_open = false;
}

bool match_wants_move(const struct match *match, uint32_t *frame) {
    const struct match_player *own = &match->players[match->own];
    *frame = own->known;
    return own->end == NO_END && own->known <= match_frame(match) + (uint32_t)match->delay;
}

void match_give_move(struct match *match, uint16_t move) {
    struct match_player *own = &match->players[match->own];
    own->moves[own->known++ % MATCH_HISTORY] = move;
}

static void run_frame(struct match *match, unsigned outputs) {
    uint32_t frame = match_frame(match);
    struct rig_input input = input_at(match, frame);
    for (int i = 0; i < rig_players(match->rig); i++) {
        match->players[i].played[frame % MATCH_HISTORY] = move_at(&match->players[i], frame);
    }
    double start = match->clock->seconds(match->clock);
    rollback_step(&match->rollback, &input, outputs);
    match->hashes[(frame + 1) % MATCH_HISTORY] = rig_hash(match->rig);
    match->cost += COST_SMOOTHING * (match->clock->seconds(match->clock) - start - match->cost);
    match->witness->ran(match->witness);
}

/* The first frame that was run with a wrong guess, or past the end; or else the present. */
static uint32_t first_wrong_frame(const struct match *match) {
    uint32_t limit = least(match_frame(match), match_last_frame(match));
    for (uint32_t frame = match->confirmed; frame < limit; frame++) {
        for (int i = 0; i < rig_players(match->rig); i++) {
            if (match->players[i].played[frame % MATCH_HISTORY] !=
                move_at(&match->players[i], frame)) {
                return frame;
            }
        }
    }
    return limit;
}

static void confirm(struct match *match) {
    while (match->confirmed < least(known_to_all(match), match_frame(match))) {
        uint32_t frame = match->confirmed++;
        uint64_t hash = match->hashes[match->confirmed % MATCH_HISTORY];
        match->chain[match->confirmed % MATCH_HISTORY] =
            XXH3_64bits_withSeed(&hash, sizeof hash, match->chain[frame % MATCH_HISTORY]);
        struct rig_input input = input_at(match, frame);
        match->witness->confirmed(match->witness, frame, &input, hash);
    }
}

/* A guest who has left has no say in the frames after that. */
static void compare_hashes(struct match *match) {
    uint32_t agreed = match->confirmed;
    for (int i = 0; i < rig_players(match->rig); i++) {
        struct match_link *link = &match->links[i];
        if (link->claimed > 0 && link->claimed <= match->confirmed) {
            bool is_same = link->claim == match->chain[link->claimed % MATCH_HISTORY];
            match->has_desync |= !is_same;
            link->checked = is_same ? link->claimed : link->checked;
            link->claimed = 0;
        }
        agreed =
            least(agreed,
                  link->is_open && link->checked < match->players[i].end ? link->checked : NO_END);
    }
    match->agreed = agreed;
}

bool match_step(struct match *match, unsigned outputs) {
    uint32_t present = least(match_frame(match), match_last_frame(match));
    bool should_advance = present < match_last_frame(match) && !match_is_paused(match);
    bool advances = should_advance && present < match->players[match->own].known &&
                    present - least(present, known_to_all(match)) < (uint32_t)match->window &&
                    present - match->agreed < LONGEST_LEAD_ON_AGREED;
    match->stalled_frames += should_advance && !advances;
    uint32_t wrong = first_wrong_frame(match);
    if (wrong < match_frame(match)) {
        rollback_rewind(&match->rollback, wrong);
        match->rollbacks++;
    }
    while (match_frame(match) < present) {
        bool is_seen = match_frame(match) + FRAMES_IN_A_PICTURE >= present + advances;
        run_frame(match, is_seen ? outputs & ~(unsigned)OUTPUT_SOUND : 0);
    }
    if (advances) {
        run_frame(match, outputs);
    }
    confirm(match);
    if (match->own == match->host) {
        compare_hashes(match);
    } else {
        match->agreed = least(match->links[match->host].agreed, match->confirmed);
    }
    match_choose_delay(match);
    return advances;
}

void match_return_to_confirmed(struct match *match) {
    if (match->confirmed < match_frame(match)) {
        rollback_rewind(&match->rollback, match->confirmed);
    }
}
