/* Datagrams after decryption: a peer who has the keys says anything at all to a match and its
 * stream. The first byte picks our seat and the host's, among three. */
#include "fuzz/fuzz.h"
#include "fuzz/pair.h"
#include "net/match.h"
#include "support/session.h"

#include <math.h>

enum kind { PACKET, REPORT, FRAMES, MESSAGE, LEAVE, GIVE_UP, KINDS };
enum { PLAYERS = 3, MOST_FRAMES = 2 * MATCH_HISTORY };

static struct session *session;
static uint8_t *beginning;
static struct pair pair;
static struct peers peers[SIDES];
static struct match match;
static int speaker;

static void frame_ran(struct match_witness *) {
}

static void frame_confirmed(struct match_witness *, uint32_t frame, const struct rig_input *,
                            uint64_t) {
    assert(frame < match_frame(&match));
}

static void begin(struct match *self, int own, int host) {
    static struct match_witness witness = {frame_ran, frame_confirmed};
    rig_restore(session->rig, beginning);
    *self = (struct match){.rig = session->rig,
                           .clock = &pair.ends[HOST_SIDE].network,
                           .witness = &witness,
                           .own = own,
                           .host = host,
                           .fixed_delay = CHOSEN_DELAY};
    match_begin(self);
}

static void hear_report(void *, struct peer *, struct wire *report) {
    if (match.links[speaker].is_open) {
        match_get_report(&match, speaker, report);
    }
}

static void play_frame(struct match *self) {
    for (uint32_t frame = 0; match_wants_move(self, &frame);) {
        match_give_move(self, (uint16_t)(frame / 4 % 2 | MOVE_POWER_OFF));
    }
    match_step(self, 0);
    assert(self->agreed <= self->confirmed && self->confirmed <= match_frame(self));
    assert(fabs(match_pace(self) - 1) < 0.1);
}

static void answer(void) {
    struct buffer bytes = {};
    match_put_report(&match, speaker, &bytes);
    peers_report(&peers[HOST_SIDE], peers[HOST_SIDE].list, buffer_bytes(&bytes));
    while (stream_take(&peers[HOST_SIDE].list->stream, &bytes)) {
    }
    peers_maintain(&peers[HOST_SIDE]);
    buffer_free(&bytes);
}

static void take_step(enum kind kind, struct bytes bytes) {
    struct buffer datagram = {};
    if (kind == PACKET) {
        channel_seal(&peers[GUEST_SIDE].list->channel, bytes, &datagram);
        pair_deliver(&pair, HOST_SIDE, buffer_bytes(&datagram));
        peers_receive(&peers[HOST_SIDE], hear_report, nullptr);
    } else if (kind == REPORT) {
        hear_report(nullptr, nullptr, &(struct wire){.rest = bytes});
    } else if (kind == MESSAGE) {
        stream_send(&peers[HOST_SIDE].list->stream, bytes);
    } else if (kind == LEAVE && match.players[match.own].end == NO_END) {
        match_leave(&match);
    } else if (kind == GIVE_UP && match.own == match.host) {
        match_give_up(&match, speaker);
    } else if (kind == FRAMES) {
        for (size_t i = 0; i <= bytes.size && match_frame(&match) < MOST_FRAMES; i++) {
            pair.now += 1 / 60.0;
            play_frame(&match);
        }
        answer();
    }
    buffer_free(&datagram);
}

static void try_input(struct bytes input) {
    int seats = (int)fuzz_number(&input, 1);
    pair_open(&pair);
    pair_connect(&pair, peers);
    begin(&match, seats % PLAYERS, seats / PLAYERS % PLAYERS);
    for (struct fuzz_step step; fuzz_take_step(&input, &step);) {
        int guest = (match.own + 1 + step.kind / KINDS % 2) % PLAYERS;
        speaker = match.own == match.host ? guest : match.host;
        take_step(step.kind % KINDS, step.bytes);
    }
    match_return_to_confirmed(&match);
    match_free(&match);
    peers_close(&peers[HOST_SIDE]);
    peers_close(&peers[GUEST_SIDE]);
    pair_close(&pair);
}

/* What `from` would say if everyone's moves had reached it in time. */
static void put_true_reports(struct buffer *seed, uint8_t kind, int from, int to) {
    struct buffer report = {};
    begin(&match, from, 0);
    for (int frame = 0; frame < 8; frame++) {
        for (int i = 0; i < PLAYERS; i++) {
            match.players[i].known += i != from;
        }
        play_frame(&match);
        report.size = 0;
        match_put_report(&match, to, &report);
        fuzz_put_step(seed, kind, buffer_bytes(&report));
        fuzz_put_step(seed, FRAMES, (struct bytes){});
    }
    match_free(&match);
    buffer_free(&report);
}

/* So that frames are quick, all but the first console are not switched on for minutes. */
static void set_up(void) {
    static const uint8_t piece[] = {1, 1, 0, 0, 1, 0, 2, 'h', 'i'};
    session = session_open("demo.ngp --players 3 --cable none --phase 1000000000");
    beginning = allocate_zeroed(rig_snapshot_size(session->rig));
    rig_snapshot(session->rig, beginning);
    pair_open(&pair);
    for (uint8_t own = 0; own < 2; own++) {
        struct buffer seed = {};
        buffer_append(&seed, &own, 1);
        put_true_reports(&seed, REPORT, !own, own);
        put_true_reports(&seed, KINDS + REPORT, own ? 0 : 2, own);
        fuzz_put_step(&seed, MESSAGE, BYTES_OF(piece));
        fuzz_put_step(&seed, PACKET, BYTES_OF(piece));
        fuzz_put_step(&seed, FRAMES, BYTES_OF(piece));
        fuzz_add_seed(buffer_bytes(&seed));
        buffer_free(&seed);
    }
}

const struct fuzz_target fuzz_target = {set_up, try_input, .short_run = 60};
