/* The socket, the code and the online game of 'host' and 'join', with or without a window. */
#ifndef APP_CONNECTION_H
#define APP_CONNECTION_H

#include "app/arguments.h"
#include "runner/online.h"

/* Starts as {}. */
struct connection {
    struct network *network;
    struct online *online;
    char *invite; /* the line or the code for friends to type; null for a guest */
    char *place;  /* the host or the room server */
    bool uses_room;
    char *desync_path;
};

#define ONLINE_TERMS                                                                               \
    "Each player brings their own ROM, and two different games need both ROMs on both machines. "  \
    "Saves are exchanged when the match starts."

/* Prints the invite. Close it even after a failure, and before the runner is finished. */
bool connection_open(struct connection *self, struct request *request, struct runner *runner,
                     struct failure *failure);
void connection_close(struct connection *self);

/* Listens until the next frame is due, and then takes its turn. True if there is a frame to show.
 */
bool connection_turn(struct connection *self, double *due, const struct rig_input *input,
                     unsigned outputs);
void connection_wait(struct connection *self, double until);

#endif
