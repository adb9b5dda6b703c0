/* Takes the place of this folder in a build without its libraries. */
#include "net/room.h"

struct network *room_open(const struct room_setup *setup, struct failure *failure) {
    failure_set(
        failure, EXIT_BAD_INPUT,
        "%s: this linkcable was built without libnice and libmosquitto, which a room server needs; "
        "install them and build again, or connect directly, with --listen and CODE@HOST:PORT",
        setup->server);
    return nullptr;
}
