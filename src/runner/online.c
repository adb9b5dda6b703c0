/* The match itself: input in, reports out, saves from agreed frames, and how it ends. */
#include "files/disk.h"
#include "runner/online_parts.h"

#include <math.h>
#include <stdlib.h>

constexpr double SECONDS_SAYING_GOODBYE = 3.0;
constexpr double SECONDS_OF_LAST_WORDS = 0.15;
constexpr double SILENCE_WORTH_TELLING = 1.0;

struct online *online_open(struct runner *runner, struct network *network, const struct key *code,
                           const char *host_name) {
    struct online *self = allocate_zeroed(sizeof *self);
    self->runner = runner;
    self->host_name = host_name;
    peers_open(&self->peers, network, code);
    self->status.is_host = peers_is_host(&self->peers);
    self->status.stage = self->status.is_host ? IN_LOBBY : CALLING_HOST;
    self->status.path = "";
    lobby_open(self);
    return self;
}

const struct online_status *online_status(const struct online *online) {
    return &online->status;
}

static double now(const struct online *self) {
    return peers_seconds(&self->peers);
}

static struct save_file *own_save(const struct online *self) {
    return &self->runner->saves[self->status.seat];
}

static struct checkpoint *checkpoint_before(struct online *self, uint32_t frame) {
    return &self->checkpoints[frame / FRAMES_BETWEEN_SAVE_LOOKS % CHECKPOINTS];
}

static void frame_ran(struct match_witness *witness) {
    struct online *self = CONTAINER_OF(witness, struct online, witness);
    uint32_t frame = match_frame(&self->match);
    if (frame % FRAMES_BETWEEN_SAVE_LOOKS == 0 && own_save(self)->path) {
        struct checkpoint *checkpoint = checkpoint_before(self, frame);
        checkpoint->battery = rig_battery(self->runner->rig, self->status.seat);
        buffer_assign(&checkpoint->file, checkpoint->battery.file);
        checkpoint->battery.file = buffer_bytes(&checkpoint->file);
    }
}

static void frame_confirmed(struct match_witness *witness, uint32_t frame,
                            const struct rig_input *input, uint64_t hash_after) {
    recorder_note_frame(CONTAINER_OF(witness, struct online, witness)->runner, frame, input,
                        hash_after);
}

/* The host lets its first report reach the guests, so that all start level. */
void online_begin_match(struct online *self) {
    const struct options *options = self->runner->options;
    self->witness = (struct match_witness){frame_ran, frame_confirmed};
    self->match = (struct match){.rig = self->runner->rig,
                                 .clock = self->peers.network,
                                 .witness = &self->witness,
                                 .own = self->status.seat,
                                 .host = self->host_seat,
                                 .fixed_delay = options->has_delay ? options->delay : CHOSEN_DELAY};
    match_begin(&self->match);
    frame_ran(&self->witness);
    recorder_begin(self->runner);
    self->status.stage = PLAYING;
    self->last_frame_at = now(self);
    for (int i = 0; i < self->players && self->status.is_host; i++) {
        self->starts_at = fmax(self->starts_at,
                               self->seats[i].peer ? now(self) + self->seats[i].peer->ping / 2 : 0);
    }
}

void online_end(struct online *self, enum online_ending ending, const struct failure *outcome) {
    self->status.stage = PARTING;
    self->status.ending = ending;
    self->status.outcome = *outcome;
    self->status.wait[0] = '\0';
    self->last_words_until = now(self) + SECONDS_OF_LAST_WORDS;
    bool may_linger = self->match.rig && ending != DESYNC && self->deadline == 0;
    self->deadline = now(self) + (may_linger ? LONGEST_OUTAGE : SECONDS_SAYING_GOODBYE);
}

static void hear_report(void *context, struct peer *from, struct wire *report) {
    struct online *self = context;
    if (self->status.stage == PREPARING && !self->status.is_host &&
        self->seats[self->status.seat].is_ready) {
        online_begin_match(self);
    }
    for (int i = 0; i < self->players && self->match.rig; i++) {
        if (self->seats[i].peer == from && self->match.links[i].is_open) {
            match_get_report(&self->match, i, report);
        }
    }
}

void online_listen(struct online *online) {
    peers_receive(&online->peers, hear_report, online);
}

/* A press in --press is for a frame, and so is not delayed. */
static void give_moves(struct online *self, const struct rig_input *input) {
    struct options *options = self->runner->options;
    uint16_t move = move_of(input, 0);
    self->pending_move |= move;
    for (uint32_t frame = 0; match_wants_move(&self->match, &frame);
         self->pending_move = move & MOVE_BUTTONS) {
        struct rig_input planned = {};
        if (options->has_frames && frame == options->frames) {
            match_leave(&self->match);
            return;
        }
        script_play(&options->script, frame, &planned);
        match_give_move(&self->match, self->pending_move | move_of(&planned, options->own_player));
        move = frame == match_frame(&self->match) + (uint32_t)self->match.delay ? 0 : move;
    }
}

static void leave_replay(struct online *self) {
    struct runner *runner = self->runner;
    struct failure failure;
    const char *kept = runner->options->record_path;
    char *path =
        kept ? format_text("%s", kept) : disk_unused_path(runner->options->desync_path, ".replay");
    match_return_to_confirmed(&self->match);
    if (recorder_finish(runner, &failure) &&
        (kept || replay_file_keep(&runner->recorder.file, path, &failure))) {
        failure_set(&failure, EXIT_JOB_FAILED,
                    "the games went out of step after frame %u, so the match has stopped, and your "
                    "save is from before that; "
                    "%s is a replay of it, which holds every player's save",
                    self->match.agreed, path);
    }
    online_end(self, DESYNC, &failure);
    free(path);
}

static int guests_playing(const struct online *self) {
    int count = 0;
    for (int i = 0; i < self->players; i++) {
        count += i != self->host_seat && self->match.players[i].end == NO_END;
    }
    return count;
}

static void lose_peer(struct online *self, int seat) {
    struct failure failure;
    bool was_playing = self->match.players[seat].end == NO_END;
    if (self->status.is_host && guests_playing(self) > was_playing) {
        match_give_up(&self->match, seat);
        return;
    }
    self->match.links[seat].is_open = false;
    failure_set(&failure, EXIT_JOB_FAILED,
                "player %d has been silent for a minute, so the match is over; your save is from "
                "before that",
                seat + 1);
    online_end(self, CONNECTION_LOST, &failure);
}

static void watch_peers(struct online *self) {
    struct online_status *status = &self->status;
    snprintf(status->wait, sizeof status->wait, "%s",
             match_is_paused(&self->match) ? "Paused" : "");
    status->is_silent = false;
    for (int i = 0; i < self->players && status->stage == PLAYING; i++) {
        struct match_link *link = &self->match.links[i];
        if (i != status->seat && self->match.players[i].end < self->match.confirmed &&
            !self->seats[i].is_gone) {
            self->seats[i].is_gone = true;
            runner_notice(self->runner,
                          format_text("player %d has left, which pulls their plug at frame %u",
                                      i + 1, self->match.players[i].end));
        }
        if (!link->is_open || (status->is_host && match_is_done_with(&self->match, i))) {
            continue;
        }
        link->ping = self->seats[i].peer->ping;
        double silence = now(self) - self->seats[i].peer->heard_at;
        if (silence > LONGEST_OUTAGE) {
            lose_peer(self, i);
        } else if (silence > SILENCE_WORTH_TELLING) {
            status->is_silent = true;
            snprintf(status->wait, sizeof status->wait,
                     "Nothing comes from player %d. Waiting %.0f s more", i + 1,
                     LONGEST_OUTAGE - silence);
        }
    }
}

/* A guest hears of the others only through the host. */
static void explain_stall(struct online *self) {
    const struct match *match = &self->match;
    int slowest = match->host;
    for (int i = 0; i < self->players; i++) {
        slowest = match->players[i].end == NO_END &&
                          match->players[i].known < match->players[slowest].known
                      ? i
                      : slowest;
    }
    if (!*self->status.wait && now(self) - self->last_frame_at > SILENCE_WORTH_TELLING / 2) {
        snprintf(self->status.wait, sizeof self->status.wait, "Waiting for player %d", slowest + 1);
    }
}

static void check_ending(struct online *self) {
    const struct match *match = &self->match;
    struct failure outcome = {};
    uint32_t last = match_last_frame(match);
    if (match->has_desync) {
        leave_replay(self);
    } else if (match_is_done_with(match, match->own) && match->players[match->own].end == last) {
        online_end(self, WE_LEFT, &outcome);
    } else if (match_is_done_with(match, match->own)) {
        const char *who = !self->status.is_host ? "the host has"
                          : self->players == 2  ? "the other player has"
                                                : "everyone else has";
        failure_set(&outcome, EXIT_DONE, "%s left, so the match ended at frame %u", who, last);
        online_end(self, OTHERS_LEFT, &outcome);
    } else if (self->deadline > 0 && now(self) > self->deadline) {
        online_end(self, WE_LEFT, &outcome);
        self->deadline = now(self);
    }
}

static double frame_seconds(const struct online *self) {
    const struct console_type *type = rig_type(self->runner->rig);
    return (double)type->ticks_per_frame / type->ticks_per_second;
}

static void take_figures(struct online *self, bool has_frame) {
    const struct match *match = &self->match;
    if (has_frame) {
        self->seconds_played +=
            match_frame(match) > 1 ? now(self) - self->last_frame_at : frame_seconds(self);
        self->status.speed = match_frame(match) * frame_seconds(self) / self->seconds_played;
    }
    if (has_frame || match_is_paused(match)) {
        self->last_frame_at = now(self);
    }
    const struct peer *farthest = nullptr;
    for (int i = 0; i < self->players; i++) {
        const struct peer *peer = self->seats[i].peer;
        farthest = peer && (!farthest || peer->ping > farthest->ping) ? peer : farthest;
    }
    self->status.path =
        farthest ? self->peers.network->route(self->peers.network, &farthest->address) : "";
    double ping = match_worst_ping(match, match->own);
    self->status.ping = ping > 0 ? (int)lround(1000 * ping) : self->status.ping;
    self->status.delay = match->delay;
    self->status.stalled_frames = match->stalled_frames;
    self->status.rollbacks = match->rollbacks;
}

static bool play(struct online *self, const struct rig_input *input, unsigned outputs) {
    struct match *match = &self->match;
    watch_peers(self);
    if (self->status.stage != PLAYING || now(self) < self->starts_at) {
        return false;
    }
    match_choose_delay(match);
    give_moves(self, input);
    bool has_frame = match_step(match, outputs);
    take_figures(self, has_frame);
    explain_stall(self);
    if (match->agreed / FRAMES_BETWEEN_SAVE_LOOKS > self->looks && own_save(self)->path) {
        self->looks = match->agreed / FRAMES_BETWEEN_SAVE_LOOKS;
        save_file_look(own_save(self), checkpoint_before(self, match->agreed)->battery);
    }
    check_ending(self);
    return has_frame;
}

/* Until they show that they know how it ended. A guest can only repeat itself for a moment. */
static bool still_owes(const struct online *self, int seat) {
    const struct match *match = &self->match;
    if (!match->links[seat].is_open) {
        return false;
    }
    if (match->has_desync) {
        return !match->links[seat].knows_of_desync;
    }
    return self->status.is_host && !match_is_done_with(match, seat);
}

static void send_reports(struct online *self) {
    struct buffer report = {};
    for (int i = 0; i < self->players && self->match.rig; i++) {
        if (self->match.links[i].is_open && (!self->status.is_host || still_owes(self, i))) {
            report.size = 0;
            match_put_report(&self->match, i, &report);
            peers_report(&self->peers, self->seats[i].peer, buffer_bytes(&report));
        }
    }
    buffer_free(&report);
}

static void part(struct online *self) {
    bool owes = now(self) < self->last_words_until;
    for (int i = 0; i < self->players && self->match.rig; i++) {
        owes |= still_owes(self, i);
    }
    for (int i = 0; i < MOST_PEERS && !self->match.rig; i++) {
        owes |= !stream_is_delivered(&self->peers.list[i].stream);
    }
    self->status.stage = owes && now(self) < self->deadline ? PARTING : OVER;
}

double online_turn(struct online *online, const struct rig_input *input, unsigned outputs,
                   bool *has_frame) {
    online_listen(online);
    if (online->status.stage < PARTING) {
        lobby_turn(online);
    }
    *has_frame = online->status.stage == PLAYING && play(online, input, outputs);
    if (online->status.stage < OVER) {
        send_reports(online);
        peers_maintain(&online->peers);
    }
    if (online->status.stage == PARTING) {
        part(online);
    }
    return frame_seconds(online) *
           (online->status.stage == PLAYING ? match_pace(&online->match) : 1);
}

bool online_check_saves(struct online *online, struct failure *failure) {
    return save_file_collect(own_save(online), false, failure);
}

void online_toggle_pause(struct online *online) {
    match_toggle_pause(&online->match);
}

void online_leave(struct online *online) {
    if (online->status.stage < PLAYING) {
        lobby_leave(online);
    } else if (online->status.stage == PLAYING && online->deadline == 0) {
        match_leave(&online->match);
        online->deadline = now(online) + SECONDS_SAYING_GOODBYE;
    } else if (online->status.stage == PARTING) {
        online->deadline = fmin(online->deadline, now(online) + SECONDS_SAYING_GOODBYE);
    }
}

void online_close(struct online *online) {
    struct match *match = &online->match;
    if (match->rig) {
        match_return_to_confirmed(match);
        if (match->agreed < match->confirmed) {
            runner_hold_save(online->runner, checkpoint_before(online, match->agreed)->battery);
        }
        match_free(match);
    }
    for (size_t i = 0; i < CHECKPOINTS; i++) {
        buffer_free(&online->checkpoints[i].file);
    }
    lobby_free(online);
    peers_close(&online->peers);
    free(online);
}
