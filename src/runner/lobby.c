/* All before the first frame. The messages are JSON objects, each named by its one key:
 *
 *   guest -> host   offer    its console's setup, and the seat that it would like
 *   host -> guest   roster   the seats' titles, and which is the guest's
 *   host -> guest   setup    everyone's; each peer then finds the games and builds the rig
 *   guest -> host   ready    the host's first report then starts the match
 *   either way      stop     the reason, for people to read */
#include "files/json_text.h"
#include "runner/online_parts.h"
#include "runner/setup_json.h"

#include <stdlib.h>
#include <string.h>

constexpr double SECONDS_CALLING = 10.0;
constexpr double LONGEST_LOBBY_SILENCE = 15.0;
constexpr double SECONDS_SEARCHING_IN_A_TURN = 0.01;

static void send_message(struct peer *to, const char *kind, json_t *content) {
    json_t *message = json_pack("{so}", kind, content);
    char *text = json_dumps(message, JSON_COMPACT);
    stream_send(&to->stream, (struct bytes){(const uint8_t *)text, text ? strlen(text) : 0});
    free(text);
    json_decref(message);
}

/* `reason` is for the others, and so names no file of ours. */
static void give_up(struct online *self, const struct failure *outcome, const char *reason) {
    for (struct peer *peer = self->peers.list; peer < &self->peers.list[MOST_PEERS]; peer++) {
        if (peer->stage == CONNECTED) {
            send_message(peer, "stop", json_string(reason));
        }
    }
    online_end(self, outcome->status == EXIT_DONE ? WE_LEFT : NEVER_BEGAN, outcome);
}

static void fail(struct online *self, enum exit_status status, const char *who, const char *what) {
    struct failure failure;
    failure_set(&failure, status, "%s%.400s", who, what);
    give_up(self, &failure, failure.message);
}

void lobby_leave(struct online *self) {
    give_up(self, &(struct failure){}, "I have left the lobby");
}

static json_t *console_of(const struct online_seat *seat) {
    return json_array_get(json_object_get(seat->offer, "consoles"), 0);
}

static void tell_roster(struct online *self) {
    json_decref(self->status.roster);
    self->status.roster = json_array();
    for (int i = 0; i < self->players; i++) {
        json_array_append(self->status.roster,
                          json_object_get(console_of(&self->seats[i]), "title"));
        self->status.seat = self->host_seat = self->seats[i].peer ? self->host_seat : i;
    }
    for (int i = 0; i < self->players; i++) {
        if (self->seats[i].peer) {
            send_message(self->seats[i].peer, "roster", json_pack("[iO]", i, self->status.roster));
        }
    }
}

void lobby_open(struct online *self) {
    self->own_offer = setup_to_json(&self->runner->cartridges);
    json_object_set_new(self->own_offer, "single_pak",
                        json_boolean(self->runner->options->single_pak));
    if (self->status.is_host) {
        self->seats[self->players++] =
            (struct online_seat){.offer = json_incref(self->own_offer), .wish = -1};
        tell_roster(self);
    }
}

void lobby_free(struct online *self) {
    for (int i = 0; i < MAX_PLAYERS; i++) {
        json_decref(self->seats[i].offer);
    }
    json_decref(self->own_offer);
    json_decref(self->status.roster);
    cartridges_free(&self->gathered);
}

static void swap_seats(struct online *self, int seat, int other) {
    struct online_seat first = self->seats[seat];
    self->seats[seat] = self->seats[other];
    self->seats[other] = first;
}

void online_swap_seats(struct online *online, int seat, int other) {
    swap_seats(online, seat, other);
    for (int i = 0; i < online->players; i++) {
        online->seats[i].wish = -1;
    }
    tell_roster(online);
}

static bool has_room(const struct online *self) {
    struct rig_setup setup = self->runner->cartridges.setup;
    int wanted = self->runner->options->online_players;
    if (self->players >= (wanted ? wanted : MAX_PLAYERS)) {
        return false;
    }
    for (setup.players = 1; setup.players <= self->players; setup.players++) {
        setup.consoles[setup.players] = setup.consoles[0];
    }
    const struct console_type *type = nullptr;
    lc_wiring wiring = LC_UNWIRED;
    struct failure ignored;
    return setup_check(&setup, &type, &wiring, &ignored);
}

static bool differs(json_t *ours, json_t *theirs, const char *key) {
    return !json_equal(json_object_get(ours, key), json_object_get(theirs, key));
}

/* A guest who leaves one of the host's choices at its default has no opinion on it. */
static bool insists(json_t *ours, json_t *theirs, const char *key, json_t *usual) {
    bool insists = differs(ours, theirs, key) && !json_equal(json_object_get(theirs, key), usual);
    json_decref(usual);
    return insists;
}

static const char *objection_to(const struct online *self, json_t *offer) {
    json_t *ours = self->own_offer;
    struct cartridges trial = {};
    bool is_valid = setup_from_json(&trial, offer) && trial.setup.players == 1;
    cartridges_free(&trial);
    const struct {
        bool holds;
        const char *objection;
    } checks[] = {
        {differs(ours, offer, "simulation"),
         "the two linkcables emulate differently; both must have the same release"},
        {!is_valid, "the guest's setup cannot be read; both must have the same release"},
        {self->status.stage != IN_LOBBY,
         "the match has begun already; ask the host to start another"},
        {!has_room(self), "every seat is taken; ask the host for more --players"},
        {differs(ours, offer, "console"),
         "the games are for different consoles, which cannot share a cable"},
        {differs(ours, offer, "bios"),
         "the BIOS files differ; both must give the same --bios, or none"},
        {insists(ours, offer, "cable", json_string("")),
         "the --cable differs; leave it to the host"},
        {insists(ours, offer, "single_pak", json_false()),
         "only the guest has --single-pak; leave it to the host"},
        {insists(ours, offer, "phase", json_integer(DEFAULT_PHASE)),
         "the --phase differs; leave it to the host"},
        {insists(ours, offer, "seed", json_integer(0)), "the --seed differs; leave it to the host"},
    };
    for (size_t i = 0; i < COUNT_OF(checks); i++) {
        if (checks[i].holds) {
            return checks[i].objection;
        }
    }
    return nullptr;
}

static void hear_offer(struct online *self, struct peer *from, json_t *content) {
    json_t *offer = json_array_get(content, 1);
    const char *objection = objection_to(self, offer);
    if (objection) {
        send_message(from, "stop", json_string(objection));
        self->is_dismissed[from - self->peers.list] = true;
        runner_notice(self->runner, format_text("a guest was turned away: %s", objection));
        return;
    }
    json_int_t wish = json_integer_value(json_array_get(content, 0));
    self->seats[self->players++] = (struct online_seat){
        from, json_incref(offer), .wish = wish > 0 && wish < MAX_PLAYERS ? (int)wish : -1};
    for (int i = self->players - 1; i >= 0; i--) {
        for (int to = self->seats[i].wish;
             to > 0 && to < self->players && self->seats[to].wish != to; to = self->seats[i].wish) {
            swap_seats(self, i, to);
        }
    }
    tell_roster(self);
}

static void prepare(struct online *self, json_t *setup) {
    self->status.stage = PREPARING;
    if (!setup_from_json(&self->gathered, setup) || self->gathered.setup.players != self->players) {
        fail(self, EXIT_JOB_FAILED, "", "the setup cannot be read; all must have the same release");
        return;
    }
    const struct cartridges *own = &self->runner->cartridges;
    library_offer(&self->gathered.library, own->list[0].unpatched);
    library_offer(&self->gathered.library, own->list[0].patch);
    library_offer(&self->gathered.library, own->setup.consoles[0].bios.bytes);
    cartridges_look_around(&self->gathered, self->runner->options);
    self->is_gathering = true;
}

/* With one cartridge, the other consoles need neither their players' games nor their saves. */
void online_start(struct online *online) {
    json_t *consoles = json_array();
    for (int i = 0; i < online->players; i++) {
        bool is_empty = i > 0 && online->runner->options->single_pak;
        json_t *console = json_copy(console_of(&online->seats[is_empty ? 0 : i]));
        if (is_empty) {
            json_object_update_new(console, json_pack("{sbss}", "no_cartridge", true, "save", ""));
        }
        json_array_append_new(consoles, console);
    }
    json_t *setup = json_copy(online->own_offer);
    json_object_set_new(setup, "consoles", consoles);
    for (int i = 0; i < online->players; i++) {
        if (online->seats[i].peer) {
            send_message(online->seats[i].peer, "setup",
                         json_pack("[iiO]", i, online->host_seat, setup));
        }
    }
    prepare(online, setup);
    json_decref(setup);
}

/* The host must not be able to put another save in place of ours, which we will write. */
static bool holds_own_console(const struct online *self, json_t *setup, int seat) {
    json_t *console = json_array_get(json_object_get(setup, "consoles"), (size_t)seat);
    return json_is_true(json_object_get(console, "no_cartridge")) ||
           json_equal(console, json_array_get(json_object_get(self->own_offer, "consoles"), 0));
}

static void hear_setup(struct online *self, json_t *content) {
    json_t *setup = nullptr;
    int seats[2] = {};
    json_unpack(content, "[iio]", &seats[0], &seats[1], &setup);
    size_t players = json_array_size(json_object_get(setup, "consoles"));
    if (players > MAX_PLAYERS || (size_t)seats[0] >= players || (size_t)seats[1] >= players ||
        seats[0] == seats[1] || !holds_own_console(self, setup, seats[0])) {
        fail(self, EXIT_JOB_FAILED, "",
             "the host's setup does not hold the guest's own game and save");
        return;
    }
    self->players = (int)players;
    self->status.seat = seats[0];
    self->host_seat = seats[1];
    self->seats[self->host_seat].peer = &self->peers.list[0];
    prepare(self, setup);
}

static void hear_roster(struct online *self, json_t *content) {
    json_t *roster = json_array_get(content, 1);
    size_t seat = (size_t)json_integer_value(json_array_get(content, 0));
    if (json_array_size(roster) <= MAX_PLAYERS && seat < json_array_size(roster)) {
        json_decref(self->status.roster);
        self->status.roster = json_incref(roster);
        self->status.seat = (int)seat;
    }
}

static int seat_of(const struct online *self, const struct peer *peer) {
    int seat = self->players - 1;
    while (seat >= 0 && self->seats[seat].peer != peer) {
        seat--;
    }
    return seat;
}

/* In the lobby a guest's seat just comes free. */
static void lose(struct online *self, struct peer *peer, const char *how, const char *reason) {
    int seat = seat_of(self, peer);
    if (!self->status.is_host || (seat >= 0 && self->status.stage == PREPARING)) {
        char *who = self->status.is_host ? format_text("player %d %s", seat + 1, how)
                                         : format_text("the host %s", how);
        fail(self, EXIT_JOB_FAILED, who, reason);
        free(who);
        return;
    }
    self->is_dismissed[peer - self->peers.list] = false;
    peer_forget(peer);
    if (seat >= 0) {
        json_decref(self->seats[seat].offer);
        memmove(&self->seats[seat], &self->seats[seat + 1],
                (size_t)(--self->players - seat) * sizeof *self->seats);
        self->seats[self->players] = (struct online_seat){};
        tell_roster(self);
    }
}

static void hear_message(struct online *self, struct peer *from, json_t *message) {
    const char *reason = json_string_value(json_object_get(message, "stop"));
    int seat = seat_of(self, from);
    if (reason) {
        lose(self, from, "says: ", reason);
    } else if (self->status.is_host && seat < 0) {
        hear_offer(self, from, json_object_get(message, "offer"));
    } else if (self->status.is_host) {
        self->seats[seat].is_ready =
            self->status.stage == PREPARING && json_object_get(message, "ready");
    } else if (self->status.stage == IN_LOBBY && json_object_get(message, "setup")) {
        hear_setup(self, json_object_get(message, "setup"));
    } else if (self->status.stage == IN_LOBBY) {
        hear_roster(self, json_object_get(message, "roster"));
    }
}

/* One message in a turn, so that a flood of them cannot hold anyone up. */
static void attend(struct online *self, struct peer *peer) {
    const bool *is_dismissed = &self->is_dismissed[peer - self->peers.list];
    struct buffer text = {};
    if (self->status.stage < PARTING && !*is_dismissed && stream_take(&peer->stream, &text)) {
        json_t *message = json_parse_small(buffer_bytes(&text));
        hear_message(self, peer, message);
        json_decref(message);
    }
    buffer_free(&text);
    double silence = peers_seconds(&self->peers) - peer->heard_at;
    double patience = self->status.stage == PREPARING ? LONGEST_OUTAGE : LONGEST_LOBBY_SILENCE;
    if (self->status.stage < PARTING && peer->stage == CONNECTED &&
        (silence > patience || (*is_dismissed && stream_is_delivered(&peer->stream)))) {
        lose(self, peer, "has gone silent", "");
    }
}

static void call(struct online *self) {
    struct peer *host = &self->peers.list[0];
    if (host->stage == CONNECTED) {
        self->status.stage = IN_LOBBY;
        send_message(host, "offer",
                     json_pack("[iO]", self->runner->options->own_player, self->own_offer));
    } else if (self->peers.network->trouble) {
        fail(self, EXIT_JOB_FAILED, "", self->peers.network->trouble);
    } else if (self->peers.network->is_finding_path) {
        host->heard_at = peers_seconds(&self->peers);
    } else if (self->peers.other_version) {
        fail(self, EXIT_JOB_FAILED, self->host_name,
             ": another release of linkcable, which speaks differently; both must have the same");
    } else if (peers_seconds(&self->peers) - host->heard_at > SECONDS_CALLING) {
        fail(self, EXIT_JOB_FAILED, self->host_name,
             ": no answer; check the code and the address, and that the host's UDP port is open");
    }
}

static void gather(struct online *self) {
    double until = peers_seconds(&self->peers) + SECONDS_SEARCHING_IN_A_TURN;
    while ((self->is_gathering = library_search(&self->gathered.library))) {
        if (peers_seconds(&self->peers) > until) {
            return;
        }
    }
    struct failure failure;
    if (!setup_take_files(&self->gathered, &failure) ||
        !runner_adopt(self->runner, &self->gathered, self->status.seat, &failure)) {
        give_up(self, &failure, failure.message);
        return;
    }
    self->seats[self->status.seat].is_ready = true;
    if (!self->status.is_host) {
        send_message(self->seats[self->host_seat].peer, "ready", json_true());
    }
}

/* It goes on during the match, to turn latecomers away. */
void lobby_turn(struct online *self) {
    if (self->status.stage == CALLING_HOST) {
        call(self);
    }
    for (struct peer *peer = self->peers.list; peer < &self->peers.list[MOST_PEERS]; peer++) {
        if (peer->stage == CONNECTED && (self->status.stage < PLAYING || seat_of(self, peer) < 0)) {
            attend(self, peer);
        }
    }
    if (self->status.stage == PREPARING && self->is_gathering) {
        gather(self);
    }
    bool all_are_ready = self->status.stage == PREPARING && self->status.is_host;
    for (int i = 0; i < self->players; i++) {
        all_are_ready &= self->seats[i].is_ready;
    }
    if (all_are_ready) {
        online_begin_match(self);
    }
}
