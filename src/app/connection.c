#include "app/connection.h"

#include "app/host.h"
#include "base/clock.h"

#include <stdlib.h>
#include <string.h>

static bool open_as_host(struct connection *self, const struct options *options, struct key *key,
                         struct failure *failure) {
    char random_code[CODE_SIZE];
    code_make(random_code);
    const char *code = options->code ? options->code : random_code;
    if (!code_to_key(code, key, failure) || !udp_listen(&self->udp, options->listen, failure)) {
        return false;
    }
    char *place = udp_describe(&self->udp);
    const char *demo = options->demo_console;
    self->invite = format_text("linkcable join %s@%s %s%s", code, place, demo ? "demo " : "ROM",
                               demo ? demo : "");
    puts(self->invite);
    free(place);
    return true;
}

static bool open_as_guest(struct connection *self, const char *invite, struct key *key,
                          struct failure *failure) {
    const char *at = strrchr(invite, '@');
    if (!at || !at[1]) {
        return BAD_INPUT(
            failure, "%s: not an invite, which is CODE@HOST:PORT; ask the host for the whole line",
            invite);
    }
    char *code = format_text("%.*s", (int)(at - invite), invite);
    bool opened = code_to_key(code, key, failure) && udp_reach(&self->udp, at + 1, failure);
    free(code);
    return opened;
}

bool connection_open(struct connection *self, struct request *request, struct runner *runner,
                     struct failure *failure) {
    struct key key;
    const char *invite = request->invite;
    if (!(invite ? open_as_guest(self, invite, &key, failure)
                 : open_as_host(self, &request->options, &key, failure))) {
        return false;
    }
    puts(ONLINE_TERMS);
    fflush(stdout);
    request->options.desync_path = self->desync_path = host_path(DATA_FOLDER, "replays/desync-");
    self->online =
        online_open(runner, &self->udp.network, &key, invite ? strrchr(invite, '@') + 1 : NULL);
    return true;
}

void connection_close(struct connection *self) {
    if (self->online) {
        online_close(self->online);
    }
    udp_close(&self->udp);
    free(self->invite);
    free(self->desync_path);
    *self = (struct connection){0};
}

void connection_wait(struct connection *self, double until) {
    while (udp_wait(&self->udp, until)) {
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
