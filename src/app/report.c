#include "app/report.h"

#include <inttypes.h>
#include <jansson.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>

static const lc_port *port_of(const struct rig *rig, int player) {
    return &rig_cable(rig)->ends[player].as.port;
}

static char *peek_as_hex(struct rig *rig, const struct peek *peek) {
    size_t text_size = 2 * (size_t)peek->length + 1;
    uint8_t *bytes = allocate_zeroed(peek->length);
    rig_peek(rig, peek->player, peek->address, bytes, peek->length);
    char *text = sodium_bin2hex(allocate_zeroed(text_size), text_size, bytes, peek->length);
    free(bytes);
    return text;
}

static void print_json(struct rig *rig, const struct options *options,
                       const struct online_status *online, const char *hash) {
    json_t *consoles = json_array();
    for (int i = 0; i < rig_players(rig); i++) {
        json_array_append_new(consoles,
                              json_pack("{sIsI}", "sent", (json_int_t)port_of(rig, i)->sent,
                                        "received", (json_int_t)port_of(rig, i)->received));
    }
    json_t *peeks = json_array();
    for (size_t i = 0; i < options->peek_count; i++) {
        char *hex = peek_as_hex(rig, &options->peeks[i]);
        json_array_append_new(peeks, json_string(hex));
        free(hex);
    }
    json_t *result = json_pack("{sIsssoso}", "frames", (json_int_t)rig_frame(rig), "state_hash",
                               hash, "consoles", consoles, "peeks", peeks);
    if (online) {
        json_object_update_new(result, json_pack("{sIsIsisisiss}", "stalled_frames",
                                                 (json_int_t)online->stalled_frames, "rollbacks",
                                                 (json_int_t)online->rollbacks, "player",
                                                 online->seat + 1, "delay", online->delay,
                                                 "ping_ms", online->ping, "path", online->path));
    }
    json_dumpf(result, stdout, JSON_COMPACT);
    putchar('\n');
    json_decref(result);
}

static void print_text(struct rig *rig, const struct options *options,
                       const struct online_status *online, const char *hash) {
    printf("%" PRIu64 " frames, state hash %s\n", rig_frame(rig), hash);
    if (online) {
        printf("as player %d: %.1f%% speed, ping %d ms, delay %d, %" PRIu64
               " frames stalled, %" PRIu64 " rollbacks\n",
               online->seat + 1, 100 * online->speed, online->ping, online->delay,
               online->stalled_frames, online->rollbacks);
    }
    for (int i = 0; i < rig_players(rig); i++) {
        printf("player %d: sent %" PRIu64 ", received %" PRIu64 "\n", i + 1, port_of(rig, i)->sent,
               port_of(rig, i)->received);
    }
    for (size_t i = 0; i < options->peek_count; i++) {
        const struct peek *peek = &options->peeks[i];
        char *hex = peek_as_hex(rig, peek);
        printf("player %d at %04" PRIX32 ": %s\n", peek->player + 1, peek->address, hex);
        free(hex);
    }
    if (options->screenshot_path) {
        char *path = format_text("%s", options->screenshot_path);
        make_printable(path);
        printf("screenshot: %s\n", path);
        free(path);
    }
}

void report_print(struct rig *rig, const struct options *options,
                  const struct online_status *online) {
    char *hash = format_text("%016" PRIx64, rig_hash(rig));
    (options->json ? print_json : print_text)(rig, options, online, hash);
    free(hash);
}
