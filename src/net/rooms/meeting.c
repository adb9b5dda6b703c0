/* A note is a nonce, and then, sealed: the number of a path (8 bytes) and its ICE description. */
#include "net/rooms/meeting.h"

#include "base/clock.h"
#include "net/place.h"

#include <errno.h>
#include <mosquitto.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#define BROKER_PORT "1883"
constexpr double SECONDS_TO_ENTER = 5.0;
constexpr double SECONDS_BETWEEN_TRIES = 3.0;

enum {
    KEEPALIVE_SECONDS = 10,
    POLL_MILLISECONDS = 20,
    NONCE = crypto_secretbox_NONCEBYTES,
    SEAL = NONCE + crypto_secretbox_MACBYTES
};

enum derived_key { FOR_THE_NAME = 1, FOR_NOTES };

struct note {
    uint64_t path;
    char description[LONGEST_DESCRIPTION + 1];
};

static char *topic_for(const struct meeting *self, bool host) {
    return format_text("linkcable/%s/%s", self->room, host ? "host" : "guests");
}

static void on_connect(struct mosquitto *client, void *context, int refusal) {
    const struct meeting *self = context;
    char *topic = topic_for(self, self->is_host);
    if (!refusal) {
        mosquitto_subscribe(client, nullptr, topic, 0);
    }
    free(topic);
}

static void on_subscribe(struct mosquitto *, void *context, int, int count, const int *grants) {
    ((struct meeting *)context)->is_in_room = count == 1 && grants[0] == 0;
}

void meeting_take(struct meeting *self, struct bytes sealed) {
    struct note note = {};
    if (sealed.size > SEAL && sealed.size - SEAL <= sizeof note.path + LONGEST_DESCRIPTION &&
        crypto_secretbox_open_easy((uint8_t *)&note, sealed.data + NONCE, sealed.size - NONCE,
                                   sealed.data, self->key.bytes) == 0) {
        self->hear(self, note.path, note.description);
    }
}

static void on_message(struct mosquitto *, void *context, const struct mosquitto_message *message) {
    meeting_take(context, (struct bytes){message->payload, (size_t)message->payloadlen});
}

void meeting_seal(const struct meeting *self, uint64_t path, const char *description,
                  struct buffer *sealed) {
    struct note note = {.path = path};
    uint8_t room[SEAL + sizeof note];
    size_t size = sizeof path + strlen(strncpy(note.description, description, LONGEST_DESCRIPTION));
    randombytes_buf(room, NONCE);
    crypto_secretbox_easy(room + NONCE, (const uint8_t *)&note, size, room, self->key.bytes);
    buffer_assign(sealed, (struct bytes){room, SEAL + size});
}

void meeting_say(struct meeting *self, uint64_t path, const char *description) {
    struct buffer sealed = {};
    char *topic = topic_for(self, !self->is_host);
    meeting_seal(self, path, description, &sealed);
    mosquitto_publish(self->client, nullptr, topic, (int)sealed.size, sealed.data, 0, false);
    buffer_free(&sealed);
    free(topic);
}

/* The manual pairs connect_async() with the library's own thread. All that thread does is to call
 * mosquitto_loop(), as we do. */
static bool enter(struct meeting *self, const struct addrinfo *server, double deadline) {
    char port[NI_MAXSERV] = "";
    getnameinfo(server->ai_addr, server->ai_addrlen, self->address, sizeof self->address, port,
                sizeof port, NI_NUMERICHOST | NI_NUMERICSERV);
    int status = mosquitto_connect_async(self->client, self->address,
                                         (int)strtol(port, nullptr, 10), KEEPALIVE_SECONDS);
    while (status == MOSQ_ERR_SUCCESS && !self->is_in_room && clock_seconds() < deadline) {
        status = mosquitto_loop(self->client, POLL_MILLISECONDS, 1);
    }
    return self->is_in_room;
}

/* Over IPv4, which every player has, and which is where routers are in the way. */
bool meeting_open(struct meeting *self, const struct room_setup *setup, struct failure *failure) {
    uint8_t name[ROOM_NAME_SIZE / 2];
    crypto_kdf_derive_from_key(name, sizeof name, FOR_THE_NAME, "lc rooms", setup->code->bytes);
    crypto_kdf_derive_from_key(self->key.bytes, KEY_SIZE, FOR_NOTES, "lc rooms",
                               setup->code->bytes);
    sodium_bin2hex(self->room, sizeof self->room, name, sizeof name);
    self->is_host = setup->is_host;
    mosquitto_lib_init();
    self->client = mosquitto_new(nullptr, true, self);
    if (!self->client) {
        mosquitto_lib_cleanup();
        return JOB_FAILED(failure, "cannot use the network (%s)", strerror(errno));
    }
    mosquitto_username_pw_set(self->client, self->room, nullptr);
    mosquitto_int_option(self->client, MOSQ_OPT_TCP_NODELAY, true);
    mosquitto_connect_callback_set(self->client, on_connect);
    mosquitto_subscribe_callback_set(self->client, on_subscribe);
    mosquitto_message_callback_set(self->client, on_message);
    struct addrinfo *server =
        place_resolve(setup->server, BROKER_PORT,
                      (struct addrinfo){.ai_family = AF_INET, .ai_socktype = SOCK_STREAM}, failure);
    if (!server) {
        return false;
    }
    bool entered = enter(self, server, clock_seconds() + SECONDS_TO_ENTER);
    freeaddrinfo(server);
    return entered ||
           JOB_FAILED(failure,
                      "%s: the room server does not answer; check its name, or ask whoever runs it",
                      setup->server);
}

void meeting_close(struct meeting *self) {
    if (self->client) {
        mosquitto_disconnect(self->client);
        mosquitto_destroy(self->client);
        mosquitto_lib_cleanup();
    }
}

void meeting_enter_again(struct meeting *self) {
    self->retry_at = clock_seconds() + SECONDS_BETWEEN_TRIES;
    mosquitto_reconnect_async(self->client);
}

void meeting_attend(struct meeting *self) {
    if (mosquitto_loop(self->client, 0, 1) != MOSQ_ERR_SUCCESS &&
        clock_seconds() > self->retry_at) {
        meeting_enter_again(self);
    }
}
