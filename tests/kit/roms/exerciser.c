#include "exerciser.h"

#include "lk_lockstep.h"

#define STRIDE 37

static uint8_t own_settings[SETTINGS_SIZE];
static uint8_t game;
static uint8_t salt;
static uint8_t packets_sent;

/* Over time this is every byte, 00, FF, the magic and the fillers among them. */
static lk_input input_for(uint8_t player, uint8_t step) {
    uint8_t mixed = (uint8_t)((uint8_t)(step * 5 + salt) ^ (uint8_t)(player << 4));
    lk_input input = mixed;
#if LK_INPUT_SIZE == 2
    input |= step << 8;
#endif
    return step <= LK_DELAY ? 0 : input;
}

static void start(struct report *report) {
    uint8_t i;
    report->starts++;
    game = salt = 0;
    for (i = 0; i < SETTINGS_SIZE; i++) {
        report->settings[i] = lk_lockstep.settings[i];
        salt = (uint8_t)(salt * 3 + lk_lockstep.settings[i]);
    }
}

static void play_lockstep(struct report *report, uint8_t buttons) {
    uint8_t step = (uint8_t)lk_lockstep.step;
    uint8_t player;
    uint8_t status;
    own_settings[report->frames & 3]++;
    own_settings[SETTINGS_SIZE - 1] = report->frames;
    if (buttons & RESTART) {
        lk_lockstep_restart();
    }
    if (buttons & CHANGE_MATCH) {
        lk_lockstep.key++;
    }
    status = lk_lockstep_update(
        lk_lockstep.has_started ? input_for(lk_lockstep.player, step + LK_DELAY) : buttons, game);
    report->status = status;
    report->statuses_seen |= (uint8_t)(1 << status);
    if (status == LK_START) {
        start(report);
    } else if (status == LK_STEP) {
        for (player = 0; player < lk_lockstep.players; player++) {
            if (lk_lockstep.inputs[player] != input_for(player, step)) {
                report->wrong++;
            }
            game = (uint8_t)(game + lk_lockstep.inputs[player]);
        }
        game = (uint8_t)(game + (buttons & GO_WRONG));
        report->steps++;
    }
}

/* A payload counts up from its first byte, in steps that tell its sender. */
static void swap_packets(struct report *report, uint8_t size, uint8_t buttons) {
    static uint8_t payload[LK_MAX_PAYLOAD];
    const struct lk_packet *packet;
    uint8_t byte = packets_sent++;
    uint8_t i;
    if (lk_update(buttons) == LK_READY) {
        for (i = 0; i < size; i++, byte = (uint8_t)(byte + STRIDE + lk_session.player)) {
            payload[i] = byte;
        }
        if (!lk_send(payload)) {
            report->refused++;
        }
    }
    while ((packet = lk_receive()) != 0) {
        byte = packet->payload[0];
        for (i = 0; i < size && packet->payload[i] == byte; i++) {
            byte = (uint8_t)(byte + STRIDE + packet->player);
        }
        if (i < size) {
            report->wrong++;
        }
        report->steps++;
    }
}

static void open_link(uint8_t setting, uint8_t buttons) {
    if (setting == LOCKSTEP) {
        lk_lockstep_open(own_settings, SETTINGS_SIZE, 0);
    } else {
        lk_open(setting, 0);
    }
    if (buttons & (FORCE_HOST | FORCE_GUEST)) {
        lk_force_role(buttons & FORCE_HOST ? LK_HOST : LK_GUEST);
    }
}

void exercise(struct report *report, uint8_t setting, uint8_t buttons) {
    if (buttons & STAY_OFF_LINK) {
        lk_close();
    } else if (report->state == LK_OFF) {
        open_link(setting, buttons);
    }
    if (setting == LOCKSTEP) {
        play_lockstep(report, buttons);
    } else {
        swap_packets(report, setting, buttons);
    }
    report->frames++;
    report->state = lk_session.state;
    report->player = lk_session.player;
    report->players = lk_session.players;
    report->damaged = lk_session.damaged;
}
