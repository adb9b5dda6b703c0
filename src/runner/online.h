/* Online play, for any front end: from the first call, through the lobby, to the last save.
 *
 * It starts with a runner that holds only the player's own console and save. Once the match begins,
 * that runner holds everyone's. */
#ifndef RUNNER_ONLINE_H
#define RUNNER_ONLINE_H

#include "net/channel.h"
#include "net/network.h"
#include "runner/runner.h"

#include <jansson.h>

enum online_stage { CALLING_HOST, IN_LOBBY, PREPARING, PLAYING, PARTING, OVER };

enum online_ending {
    NOT_ENDED,
    WE_LEFT, /* or reached the last of --frames */
    OTHERS_LEFT,
    CONNECTION_LOST,
    DESYNC,
    NEVER_BEGAN
};

struct online_status {
    enum online_stage stage;
    enum online_ending ending;
    struct failure outcome; /* why it ended; its status is EXIT_DONE if all is well */
    char wait[120];         /* why play is waiting just now, or empty */
    bool is_silent;         /* and the reason is an outage */
    bool is_host;
    int seat;
    json_t *roster;   /* for each seat, its game's title */
    int ping;         /* milliseconds, to the farthest player */
    const char *path; /* the way that datagrams take to the farthest peer */
    int delay;        /* frames */
    double speed;     /* 1 if the frames so far took their proper time, pauses aside */
    uint64_t stalled_frames;
    uint64_t rollbacks;
};

struct online;

/* `host_name` is for a guest's messages. The runner and the network must outlive this. */
struct online *online_open(struct runner *runner, struct network *network, const struct key *code,
                           const char *host_name);
/* Call it once it is OVER, before runner_finish(). The rig stays at the last frame that is certain.
 */
void online_close(struct online *online);
const struct online_status *online_status(const struct online *online);

/* Takes what has come. The sooner after its coming, the truer the ping. */
void online_listen(struct online *online);
/* Call once a frame, with the player's own input as if for the first console. Returns the seconds
 * until the next call, and tells whether there is a new frame to show. */
double online_turn(struct online *online, const struct rig_input *input, unsigned outputs,
                   bool *has_frame);
/* False once for each save that could not be written. */
bool online_check_saves(struct online *online, struct failure *failure);

/* For the host, in the lobby. */
void online_swap_seats(struct online *online, int seat, int other);
void online_start(struct online *online);

void online_toggle_pause(struct online *online);
/* Says goodbye. Go on with turns until it is OVER. */
void online_leave(struct online *online);

#endif
