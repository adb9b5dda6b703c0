/* How far our input runs ahead, how far guesses may go, and how fast our frames come.
 *
 * A move needs some frames to reach the farthest peer. A few of them can be hidden by rolling back,
 * if the slowest machine has the time, and the rest must be delay. */
#include "net/match.h"

#include <math.h>

constexpr double SHARE_FOR_EMULATION = 0.75; /* of a frame's time */
constexpr double TOLERATED_LEAD = 0.75;      /* frames */
constexpr double STRETCH_PER_FRAME = 0.01;
constexpr double LARGEST_STRETCH = 0.02; /* which the speaker can follow */

enum { MOST_HIDDEN = 4, ROOM_FOR_JITTER_AND_LOSS = 5, FRAMES_BEFORE_A_CHANGE = 180 };

double match_worst_ping(const struct match *match, int except) {
    double worst = 0;
    for (int i = 0; i < MAX_PLAYERS; i++) {
        const struct match_link *link = &match->links[i];
        bool counts = link->is_open && i != except && match->players[i].end == NO_END;
        worst = counts ? fmax(worst, link->ping + link->ping_beyond) : worst;
    }
    return worst;
}

double match_worst_cost(const struct match *match) {
    double worst = match->cost;
    for (int i = 0; i < MAX_PLAYERS; i++) {
        worst = match->players[i].end == NO_END ? fmax(worst, match->links[i].cost) : worst;
    }
    return worst;
}

static int within(double value, int least, int most) {
    return (int)fmin(fmax(value, least), most);
}

/* Players feel a change of delay, so it comes only once the old one has been wrong for a while. */
void match_choose_delay(struct match *match) {
    const struct console_type *type = rig_type(match->rig);
    double period = (double)type->ticks_per_frame / type->ticks_per_second;
    double frames_away = ceil(match_worst_ping(match, match->own) / 2 / period);
    int spare_frames =
        within(SHARE_FOR_EMULATION * period / fmax(match_worst_cost(match), period / 100) - 1, 0,
               LARGEST_WINDOW);
    int delay = match->fixed_delay != CHOSEN_DELAY
                    ? match->fixed_delay
                    : within(frames_away - within(spare_frames, 1, MOST_HIDDEN), 1, LONGEST_DELAY);
    match->frames_wanting_another_delay =
        delay == match->delay ? 0 : match->frames_wanting_another_delay + 1;
    if (match_frame(match) == 0 || match->frames_wanting_another_delay > FRAMES_BEFORE_A_CHANGE) {
        match->delay = delay;
    }
    match->window =
        within(fmax(frames_away - match->delay + ROOM_FOR_JITTER_AND_LOSS, spare_frames),
               ROOM_FOR_JITTER_AND_LOSS, LARGEST_WINDOW);
}

/* Each side sees the other late by the same trip, so half the difference is the true lead. */
double match_pace(const struct match *match) {
    double lead = -INFINITY;
    for (int i = 0; i < MAX_PLAYERS; i++) {
        const struct match_link *link = &match->links[i];
        lead = link->is_open && match->players[i].end == NO_END
                   ? fmax(lead, (link->lead - link->their_lead) / 2)
                   : lead;
    }
    double excess = isfinite(lead) ? fmax(fabs(lead) - TOLERATED_LEAD, 0) : 0;
    return 1 + copysign(fmin(STRETCH_PER_FRAME * excess, LARGEST_STRETCH), lead);
}
