/* The lobby's messages, to a whole host or guest. After a first line that says which, each line is
 * a message; or a report, if it starts with "!"; or, if it is empty, a second's wait. */
#include "fuzz/fuzz.h"
#include "fuzz/pair.h"
#include "runner/online.h"
#include "runner/setup_json.h"
#include "support/session.h"

static struct session *sessions[SIDES];
static struct pair pair;
static struct peers speaker;
static struct online *online;

static struct session *session_for(enum side side) {
    if (!sessions[side]) {
        sessions[side] =
            session_open("%s demo.gb --headless", side == HOST_SIDE ? "host" : "join x");
        sessions[side]->request.options.desync_path = "desync-";
    }
    return sessions[side];
}

static void take_turn(double seconds) {
    struct buffer message = {};
    bool has_frame = false;
    pair.now += seconds;
    peers_receive(&speaker, ignore_report, nullptr);
    while (stream_take(&speaker.list->stream, &message)) {
    }
    buffer_free(&message);
    peers_maintain(&speaker);
    online_turn(online, &(struct rig_input){}, 0, &has_frame);
    const struct online_status *status = online_status(online);
    assert(!strchr(status->outcome.message, '\033') && !strchr(status->outcome.message, '\n'));
    if (status->is_host && status->stage == IN_LOBBY && json_array_size(status->roster) > 1) {
        online_start(online);
    }
}

static void say(struct bytes line) {
    if (bytes_start_with(line, "!")) {
        bytes_take(&line, nullptr, 1);
        peers_report(&speaker, speaker.list, fuzz_bytes(&line, LARGEST_PIECE));
    } else if (line.size > 0) {
        stream_send(&speaker.list->stream, line);
    }
    take_turn(line.size > 0 ? 0.01 : 1);
}

static struct bytes take_line(struct bytes *input) {
    const uint8_t *end = memchr(input->data, '\n', input->size);
    struct bytes line = fuzz_bytes(input, end ? (size_t)(end - input->data) : input->size);
    bytes_take(input, nullptr, 1);
    return line;
}

static void try_input(struct bytes input) {
    enum { MOST_LINES = 40 };
    enum side side = bytes_start_with(take_line(&input), "h") ? HOST_SIDE : GUEST_SIDE;
    struct session *session = session_for(side);
    pair_open(&pair);
    peers_open(&speaker, &pair.ends[!side].network, &pair_code);
    online = online_open(session->runner, &pair.ends[side].network, &pair_code, "there");
    while (speaker.list->stage != CONNECTED) {
        take_turn(0.125);
    }
    for (int lines = 0; input.size > 0 && lines < MOST_LINES; lines++) {
        say(take_line(&input));
    }
    online_leave(online);
    take_turn(0);
    online_close(online);
    peers_close(&speaker);
    pair_close(&pair);
    for (char *notice = nullptr; (notice = runner_take_notice(session->runner));) {
        free(notice);
    }
    if (session->rig != runner_rig(session->runner)) {
        session->rig = runner_rig(session->runner);
        session_close(session);
        sessions[side] = nullptr;
    }
}

static void set_up(void) {
    json_t *setup = setup_to_json(runner_cartridges(session_for(GUEST_SIDE)->runner));
    json_object_set_new(setup, "single_pak", json_false());
    char *offer = json_dumps(setup, JSON_COMPACT);
    json_t *consoles = json_object_get(setup, "consoles");
    json_array_append(consoles, json_array_get(consoles, 0));
    char *everyones = json_dumps(setup, JSON_COMPACT);
    char *seeds[] = {
        format_text("host\n{\"offer\":[1,%s]}\n{\"ready\":true}\n!\1\2\3\n\n", offer),
        format_text("guest\n{\"roster\":[1,[\"a\",\"b\"]]}\n{\"setup\":[1,0,%s]}\n!\1\2\n\n",
                    everyones),
        format_text("guest\n{\"stop\":\"\\u001b[2J\\n\"}\n")};
    for (size_t i = 0; i < COUNT_OF(seeds); i++) {
        fuzz_add_text(seeds[i]);
        free(seeds[i]);
    }
    free(offer);
    free(everyones);
    json_decref(setup);
}

const struct fuzz_target fuzz_target = {set_up, try_input, .short_run = 100};
