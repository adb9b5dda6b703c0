/* An address here is a path's number. A guest asks for a path, and for another whenever its last
 * has gone silent. The host answers each, and so the match follows a player whose address changes.
 */
#include "net/room.h"

#include "base/clock.h"
#include "net/rooms/meeting.h"
#include "net/rooms/path.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

constexpr double SECONDS_BETWEEN_NOTES = 0.5;
constexpr double SECONDS_FOR_AN_ANSWER = 7.0;
constexpr double SECONDS_FOR_A_PATH = 12.0;
constexpr double SILENCE_OF_A_BROKEN_PATH = 4.0;
constexpr double SILENCE_OF_A_DEAD_PATH = 70.0;
constexpr double SECONDS_CLOSING = 0.1;

enum { MOST_PATHS = 12 };

struct room {
    struct network network;
    struct meeting meeting;
    struct path_setup setup;
    GQueue arrivals;
    struct path paths[MOST_PATHS];
    struct path *newest; /* a guest's */
};

static struct room *room_of(struct network *network) {
    return CONTAINER_OF(network, struct room, network);
}

static struct path *find_path(struct room *self, const void *number) {
    for (struct path *path = self->paths; path < &self->paths[MOST_PATHS]; path++) {
        if (path->agent && memcmp(&path->number, number, sizeof path->number) == 0) {
            return path;
        }
    }
    return nullptr;
}

/* It takes a free place, or that of the path that has been broken for longest. */
static struct path *add_path(struct room *self, uint64_t number) {
    struct path *place = self->paths;
    for (struct path *path = self->paths; path < &self->paths[MOST_PATHS]; path++) {
        place = path->heard_at < place->heard_at ? path : place;
    }
    if (place->agent && clock_seconds() < place->heard_at + SILENCE_OF_A_BROKEN_PATH) {
        return nullptr;
    }
    path_close(place);
    path_open(place, &self->setup, number);
    return place;
}

static void ask_for_path(struct room *self) {
    uint64_t number = 0;
    randombytes_buf(&number, sizeof number);
    struct path *path = add_path(self, number);
    self->newest = path ? path : self->newest;
}

/* A guest repeats its note until the answer comes, so the host answers every one. */
static void hear(struct meeting *meeting, uint64_t number, const char *description) {
    struct room *self = CONTAINER_OF(meeting, struct room, meeting);
    struct path *path = find_path(self, &number);
    path = !path && self->setup.is_host ? add_path(self, number) : path;
    if (path && !path->theirs) {
        path->theirs = format_text("%s", description);
    }
    if (path) {
        path->told_at = 0;
    }
}

static void tend_path(struct room *self, struct path *path, double now) {
    bool should_tell = self->setup.is_host ? path->told_at == 0
                                           : path == self->newest && !path->theirs &&
                                                 now > path->told_at + SECONDS_BETWEEN_NOTES;
    char *description = should_tell ? path_describe(path) : nullptr;
    if (description) {
        meeting_say(&self->meeting, path->number, description);
        path->told_at = now;
    }
    g_free(description);
    path_try(path);
    if (now > path->heard_at + SILENCE_OF_A_DEAD_PATH && path != self->newest) {
        path_close(path);
    }
}

static void watch_guests_paths(struct room *self, double now) {
    struct network *network = &self->network;
    const struct path *newest = self->newest;
    double age = now - newest->began_at;
    if (network->is_finding_path) {
        network->is_finding_path = !path_is_open(newest);
        if (!newest->theirs && age > SECONDS_FOR_AN_ANSWER) {
            network->trouble = "nobody is hosting with this code; check it, and that the host uses "
                               "the same server";
        } else if (network->is_finding_path && age > SECONDS_FOR_A_PATH) {
            network->trouble = "the host answered, but no path leads there, not even by the relay; "
                               "UDP may be blocked, so try another network";
        }
        return;
    }
    double heard_at = 0;
    for (const struct path *path = self->paths; path < &self->paths[MOST_PATHS]; path++) {
        heard_at = MAX(heard_at, path->heard_at);
    }
    if (now > heard_at + SILENCE_OF_A_BROKEN_PATH && age > SECONDS_FOR_AN_ANSWER) {
        meeting_enter_again(&self->meeting);
        ask_for_path(self);
    }
}

static void tend(struct room *self) {
    double now = clock_seconds();
    meeting_attend(&self->meeting);
    for (int i = 0; i < MOST_PATHS && g_main_context_iteration(self->setup.context, FALSE); i++) {
    }
    for (struct path *path = self->paths; path < &self->paths[MOST_PATHS]; path++) {
        if (path->agent) {
            tend_path(self, path, now);
        }
    }
    if (!self->setup.is_host) {
        watch_guests_paths(self, now);
    }
}

/* A guest's newest path gets a copy too, for the host must hear it there before it will answer
 * there. */
static void room_send(struct network *network, const struct address *to, struct bytes datagram) {
    struct room *self = room_of(network);
    struct path *path = find_path(self, to);
    if (self->newest && self->newest != path) {
        path_send(self->newest, datagram);
    }
    if (path) {
        path_send(path, datagram);
    }
}

static bool room_receive(struct network *network, struct address *from, struct buffer *datagram) {
    struct room *self = room_of(network);
    if (self->arrivals.length == 0) {
        tend(self);
    }
    GBytes *arrival = g_queue_pop_head(&self->arrivals);
    if (!arrival) {
        return false;
    }
    struct bytes rest = {g_bytes_get_data(arrival, nullptr), g_bytes_get_size(arrival)};
    *from = (struct address){};
    bytes_take(&rest, from, sizeof self->paths->number);
    buffer_assign(datagram, rest);
    g_bytes_unref(arrival);
    return true;
}

static gboolean wake(gpointer) {
    return G_SOURCE_CONTINUE;
}

static bool room_wait(struct network *network, double until) {
    struct room *self = room_of(network);
    GSource *alarm = g_timeout_source_new((guint)MAX(1, 1000 * (until - clock_seconds()) + 1));
    g_source_set_callback(alarm, wake, nullptr, nullptr);
    g_source_attach(alarm, self->setup.context);
    while (self->arrivals.length == 0 && clock_seconds() < until) {
        g_main_context_iteration(self->setup.context, TRUE);
    }
    g_source_destroy(alarm);
    g_source_unref(alarm);
    return clock_seconds() < until;
}

static const char *room_route(struct network *network, const struct address *to) {
    const struct path *path = find_path(room_of(network), to);
    return path ? path_kind(path) : "";
}

static void room_close(struct network *network) {
    struct room *self = room_of(network);
    meeting_close(&self->meeting);
    for (size_t i = 0; i < MOST_PATHS; i++) {
        path_close(&self->paths[i]);
    }
    g_queue_clear_full(&self->arrivals, (GDestroyNotify)g_bytes_unref);
    room_wait(network, clock_seconds() + SECONDS_CLOSING);
    g_main_context_unref(self->setup.context);
    free(self);
}

struct network *room_open(const struct room_setup *setup, struct failure *failure) {
    struct room *self = allocate_zeroed(sizeof *self);
    self->network = (struct network){room_send,
                                     room_receive,
                                     network_real_seconds,
                                     room_wait,
                                     room_route,
                                     room_close,
                                     .host_address_count = !setup->is_host,
                                     .is_finding_path = !setup->is_host};
    self->setup = (struct path_setup){g_main_context_new(), self->meeting.address, setup->is_host,
                                      setup->uses_upnp, &self->arrivals};
    self->meeting.hear = hear;
    if (!meeting_open(&self->meeting, setup, failure)) {
        room_close(&self->network);
        return nullptr;
    }
    if (!setup->is_host) {
        ask_for_path(self);
    }
    return &self->network;
}
