/* The meeting place: an MQTT broker, where a guest and the host swap sealed notes.
 *
 * The room's name is both the user name and part of each topic. That lets a stock broker keep
 * everyone to their own room. */
#ifndef NET_ROOMS_MEETING_H
#define NET_ROOMS_MEETING_H

#include "net/room.h"

#include <netdb.h>

enum { ROOM_NAME_SIZE = 2 * 16 + 1, LONGEST_DESCRIPTION = 6000 };

/* Starts as {}. */
struct meeting {
    struct mosquitto *client;
    char address[NI_MAXHOST]; /* the server's, in numbers */
    char room[ROOM_NAME_SIZE];
    struct key key;
    bool is_host;
    bool is_in_room;
    double retry_at;
    /* Gets each note from the other side. */
    void (*hear)(struct meeting *meeting, uint64_t path, const char *description);
};

/* Set `hear` first. Close it even after a failure. */
bool meeting_open(struct meeting *self, const struct room_setup *setup, struct failure *failure);
void meeting_close(struct meeting *self);

/* Never waits, and comes back by itself to a broker that has been away. */
void meeting_attend(struct meeting *self);
/* A connection does not notice that our address has changed. */
void meeting_enter_again(struct meeting *self);

/* A note as it travels. The second calls `hear` if it opens. */
void meeting_seal(const struct meeting *self, uint64_t path, const char *description,
                  struct buffer *sealed);
void meeting_take(struct meeting *self, struct bytes sealed);
void meeting_say(struct meeting *self, uint64_t path, const char *description);

#endif
