#include "net/rooms/path.h"

#include "base/clock.h"

#include <stdlib.h>

/* The relay's one account, which is public: deploy/turnserver.conf says why that is safe. */
#define RELAY_ACCOUNT "linkcable"
constexpr double LONGEST_GATHERING = 2.0;

enum { RELAY_PORT = 3478, COMPONENT = 1 };

static void on_gathered(NiceAgent *, guint, gpointer path) {
    ((struct path *)path)->has_gathered = true;
}

static void on_datagram(NiceAgent *, guint, guint, guint size, gchar *bytes, gpointer path) {
    enum { MOST_WAITING = 1024 };
    struct path *self = path;
    if (size <= LARGEST_DATAGRAM && self->setup->arrivals->length < MOST_WAITING) {
        GByteArray *arrival = g_byte_array_append(g_byte_array_new(), (const guint8 *)&self->number,
                                                  sizeof self->number);
        g_queue_push_tail(self->setup->arrivals, g_byte_array_free_to_bytes(g_byte_array_append(
                                                     arrival, (const guint8 *)bytes, size)));
        self->heard_at = clock_seconds();
    }
}

void path_open(struct path *self, const struct path_setup *setup, uint64_t number) {
    NiceAgent *agent = nice_agent_new(setup->context, NICE_COMPATIBILITY_RFC5245);
    *self = (struct path){agent, setup, number, .began_at = clock_seconds(),
                          .heard_at = clock_seconds()};
    g_object_set(agent, "upnp", (gboolean)setup->uses_upnp, "ice-tcp", FALSE, "controlling-mode",
                 (gboolean)!setup->is_host, "stun-server", setup->server, "stun-server-port",
                 RELAY_PORT, nullptr);
    g_signal_connect(agent, "candidate-gathering-done", G_CALLBACK(on_gathered), self);
    self->stream = nice_agent_add_stream(agent, COMPONENT);
    nice_agent_set_stream_name(agent, self->stream, "application");
    nice_agent_set_relay_info(agent, self->stream, COMPONENT, setup->server, RELAY_PORT,
                              RELAY_ACCOUNT, RELAY_ACCOUNT, NICE_RELAY_TYPE_TURN_UDP);
    nice_agent_attach_recv(agent, self->stream, COMPONENT, setup->context, on_datagram, self);
    nice_agent_gather_candidates(agent, self->stream);
}

static void on_closed(GObject *agent, GAsyncResult *, gpointer) {
    g_object_unref(agent);
}

/* Gives the relay its port back, as the context runs on. */
void path_close(struct path *self) {
    if (self->agent) {
        g_signal_handlers_disconnect_matched(self->agent, G_SIGNAL_MATCH_DATA, 0, 0, nullptr,
                                             nullptr, self);
        nice_agent_attach_recv(self->agent, self->stream, COMPONENT, self->setup->context, nullptr,
                               nullptr);
        g_main_context_push_thread_default(self->setup->context);
        nice_agent_close_async(self->agent, on_closed, nullptr);
        g_main_context_pop_thread_default(self->setup->context);
    }
    free(self->theirs);
    *self = (struct path){};
}

char *path_describe(struct path *self) {
    self->has_gathered |= clock_seconds() > self->began_at + LONGEST_GATHERING;
    return self->has_gathered ? nice_agent_generate_local_sdp(self->agent) : nullptr;
}

/* libnice takes a second stream, or TCP with no type, for a mistake of its caller's. */
static void take_description(const struct path *self) {
    static const char usable[] = "^a=(ice-(ufrag|pwd):|candidate:[^ ]+ 1 UDP )[ -~]+$";
    GString *kept = g_string_new("m=application\n");
    char **lines = g_strsplit(self->theirs, "\n", 0);
    for (char **line = lines; *line; line++) {
        if (g_regex_match_simple(usable, *line, G_REGEX_RAW, 0)) {
            g_string_append_printf(kept, "%s\n", *line);
        }
    }
    nice_agent_parse_remote_sdp(self->agent, kept->str);
    g_strfreev(lines);
    g_string_free(kept, TRUE);
}

void path_try(struct path *self) {
    if (self->has_gathered && self->theirs && !self->is_trying) {
        self->is_trying = true;
        take_description(self);
    }
}

bool path_is_open(const struct path *self) {
    NiceComponentState state = nice_agent_get_component_state(self->agent, self->stream, COMPONENT);
    return state == NICE_COMPONENT_STATE_CONNECTED || state == NICE_COMPONENT_STATE_READY;
}

const char *path_kind(const struct path *self) {
    NiceCandidate *ours = nullptr;
    NiceCandidate *theirs = nullptr;
    if (!nice_agent_get_selected_pair(self->agent, self->stream, COMPONENT, &ours, &theirs)) {
        return "";
    }
    if (ours->type == NICE_CANDIDATE_TYPE_RELAYED || theirs->type == NICE_CANDIDATE_TYPE_RELAYED) {
        return "relay";
    }
    return nice_address_is_private(&theirs->addr) ? "local network" : "direct";
}

void path_send(const struct path *self, struct bytes datagram) {
    nice_agent_send(self->agent, self->stream, COMPONENT, (guint)datagram.size,
                    (const gchar *)datagram.data);
}
