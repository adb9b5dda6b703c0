#include "app/connection.h"

#include "app/host.h"
#include "app/window/settings.h"
#include "net/room.h"
#include "net/udp.h"

#include <stdlib.h>
#include <string.h>

/* The one that is named, or else the one in the settings. It goes to free(). */
static char *room_server(const struct options *options) {
    struct settings settings;
    struct failure ignored;
    settings_load(&settings, &ignored);
    const char *server = options->server ? options->server : settings.server;
    return *server ? format_text("%s", server) : nullptr;
}

static struct network *enter_room(struct connection *self, const struct options *options,
                                  const struct key *key, bool is_host, struct failure *failure) {
    self->uses_room = true;
    return room_open(&(struct room_setup){self->place, key, is_host, options->upnp}, failure);
}

static bool open_as_host(struct connection *self, const struct options *options, struct key *key,
                         struct failure *failure) {
    char random_code[CODE_SIZE];
    code_make(random_code);
    const char *code = options->code ? options->code : random_code;
    if (!code_to_key(code, key, failure)) {
        return false;
    }
    self->place = options->listen ? nullptr : room_server(options);
    self->network = self->place ? enter_room(self, options, key, true, failure)
                                : udp_listen(options->listen, failure);
    if (!self->network) {
        return false;
    }
    const char *demo = options->demo_console;
    self->place = self->uses_room ? self->place : udp_describe(self->network);
    self->invite = self->uses_room ? format_text("%s", code)
                                   : format_text("linkcable join %s@%s %s%s", code, self->place,
                                                 demo ? "demo " : "ROM", demo ? demo : "");
    puts(self->invite);
    return true;
}

static bool open_as_guest(struct connection *self, const struct request *request, struct key *key,
                          struct failure *failure) {
    const char *invite = request->invite;
    const char *at = strchrnul(invite, '@');
    self->place = *at ? format_text("%s", at + 1) : room_server(&request->options);
    if (!self->place || !*self->place) {
        return BAD_INPUT(failure,
                         "%s: not an invite, which is CODE@HOST:PORT; for a code alone, name the "
                         "host's room server with --server",
                         invite);
    }
    char *code = format_text("%.*s", (int)(at - invite), invite);
    if (code_to_key(code, key, failure)) {
        self->network = *at ? udp_reach(self->place, failure)
                            : enter_room(self, &request->options, key, false, failure);
    }
    free(code);
    return self->network;
}

bool connection_open(struct connection *self, struct request *request, struct runner *runner,
                     struct failure *failure) {
    struct key key;
    if (!(request->invite ? open_as_guest(self, request, &key, failure)
                          : open_as_host(self, &request->options, &key, failure))) {
        return false;
    }
    puts(ONLINE_TERMS);
    fflush(stdout);
    request->options.desync_path = self->desync_path = host_path(DATA_FOLDER, "replays/desync-");
    self->online = online_open(runner, self->network, &key, self->place);
    return true;
}

void connection_close(struct connection *self) {
    if (self->online) {
        online_close(self->online);
    }
    if (self->network) {
        self->network->close(self->network);
    }
    free(self->place);
    free(self->invite);
    free(self->desync_path);
    *self = (struct connection){};
}

void connection_wait(struct connection *self, double until) {
    while (self->network->wait(self->network, until)) {
        online_listen(self->online);
    }
}

bool connection_turn(struct connection *self, double *due, const struct rig_input *input,
                     unsigned outputs) {
    bool has_frame = false;
    connection_wait(self, *due);
    *due = clock_next_frame(*due, 0);
    *due += online_turn(self->online, input, outputs, &has_frame);
    return has_frame;
}
