/* Tangle, the demo: all that it does about the link is here. */
#include "demo/sound.h"
#include "demo/view.h"
#include "lk_lockstep.h"

#define PATIENCE 30    /* frames of waiting that pass without a word */
#define READY_STEPS 90 /* to find one's plug again, once the link is back */

static uint16_t seed; /* the host's is the match's one setting */
static uint8_t screen;
static uint8_t waited;
static uint8_t hold_steps;

static void start_match(void) {
    game_start((uint16_t)(lk_lockstep.settings[0] | lk_lockstep.settings[1] << 8),
               lk_lockstep.players);
    view_follow_game();
    sound_start(LINKED);
    screen = LINKED_UP;
    waited = 0;
    hold_steps = 0;
}

static void take_step(void) {
    game_step(lk_lockstep.inputs);
    view_follow_game();
    sound_follow_game();
    screen = game.phase == LOBBY ? LINKED_UP : ARENA;
    waited = 0;
    if (hold_steps) {
        hold_steps--;
    }
}

static void show_trouble(uint8_t trouble, uint8_t buttons) {
    if (screen != trouble) {
        screen = trouble;
        sound_start(UNLINKED);
    }
    if (buttons & PAD_SELECT) {
        lk_lockstep_restart();
    }
}

static void play_frame(uint8_t buttons) {
    uint8_t input = hold_steps ? INPUT_HOLD : buttons & (uint8_t)~INPUT_HOLD;
    uint8_t status = lk_lockstep_update(input, game_checksum());
    if (status == LK_STEP) {
        take_step();
    } else if (status == LK_START) {
        start_match();
    } else if (status == LK_WAIT) {
        if (waited < PATIENCE) {
            waited++;
        } else if (game.phase != LOBBY) {
            hold_steps = READY_STEPS;
        }
    } else if (status == LK_CABLE_LOST) {
        show_trouble(CABLE_LOST, buttons);
    } else if (status == LK_DESYNC) {
        show_trouble(OUT_OF_STEP, buttons);
    } else {
        screen = status == LK_INCOMPATIBLE ? WRONG_GAME : SEARCHING;
    }
}

static uint8_t banner(void) {
    if (screen != ARENA) {
        return NO_BANNER;
    }
    if (waited == PATIENCE) {
        return WAITING;
    }
    if (game.events & EVENT_HELD) {
        return GET_READY;
    }
    if (game.phase == COUNTDOWN) {
        return THREE + game.timer / COUNT_STEPS;
    }
    return game.phase >= ROUND_OVER ? RESULT : NO_BANNER;
}

int main(void) {
    console_start();
    lk_lockstep_open(&seed, sizeof seed, 0);
    for (;;) {
        uint8_t buttons;
        console_wait_for_frame();
        buttons = console_buttons();
        seed = (uint16_t)(seed * 5U + buttons + 1U);
        play_frame(buttons);
        view_update(screen, banner());
        sound_update();
    }
}
