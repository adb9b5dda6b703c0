/* The window under a real X server, and the game pads. */
#include "app/controls.h"
#include "support/check.h"
#include "support/files.h"

#include <stdlib.h>

/* The probe notes in its save every button that it has seen. */
TEST(two_players_share_the_keyboard) {
    static const char script[] =
        "linkcable probe.gb & \n"
        "window=$(timeout 30 xdotool search --sync --onlyvisible --name linkcable)\n"
        "until [ -f probe.sa2 ] || ! kill -0 $!; do sleep 0.1; done\n"
        "xdotool windowfocus --sync $window key w g space Left k Shift_R\n"
        "for i in $(seq 100); do [ $(od -An -tu1 -j1 -N1 probe.sa2) = 38 ] && break; sleep 0.1; "
        "done\n"
        "kill $!; wait $!\n";
    write_file("keys.sh", (struct bytes){(const uint8_t *)script, sizeof script - 1});
    /* The X and OpenGL libraries keep memory to the end. */
    const struct outcome *run = shell("ASAN_OPTIONS=detect_leaks=0 SDL_AUDIODRIVER=dummy "
                                      "SDL_VIDEODRIVER=x11 xvfb-run -a sh keys.sh");
    assert_int_equal(run->status, 0);
    /* xdotool presses the left Shift along with the right one. */
    assert_int_equal(read_file("probe.sav").data[1] & ~BUTTON_SELECT,
                     BUTTON_UP | BUTTON_A | BUTTON_START);
    assert_int_equal(read_file("probe.sa2").data[1], BUTTON_LEFT | BUTTON_B | BUTTON_SELECT);
}

static void read_controls(struct controls *controls, uint16_t buttons[MAX_PLAYERS]) {
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        controls_handle(controls, &event);
    }
    controls_read(controls, buttons);
}

static int plug_in_pad(void) {
    return SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                     SDL_CONTROLLER_BUTTON_MAX, 0);
}

TEST(pads_take_the_seats_without_keys_first_and_can_come_and_go) {
    struct controls controls;
    uint16_t buttons[MAX_PLAYERS];
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x0000/0x0000");
    controls_open(&controls, 3);
    int first = plug_in_pad();
    plug_in_pad();
    read_controls(&controls, buttons);
    assert_non_null(controls.pads[2]);
    assert_non_null(controls.pads[0]);

    SDL_JoystickSetVirtualButton(SDL_GameControllerGetJoystick(controls.pads[2]),
                                 SDL_CONTROLLER_BUTTON_B, SDL_PRESSED);
    SDL_JoystickSetVirtualAxis(SDL_GameControllerGetJoystick(controls.pads[0]),
                               SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
    read_controls(&controls, buttons);
    assert_memory_equal(buttons, ((uint16_t[]){BUTTON_UP, 0, BUTTON_A, 0}), sizeof buttons);

    SDL_JoystickDetachVirtual(first);
    read_controls(&controls, buttons);
    assert_null(controls.pads[2]);
    assert_int_equal(buttons[2], 0);
    controls_close(&controls);
    SDL_Quit();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_players_share_the_keyboard),
        cmocka_unit_test(pads_take_the_seats_without_keys_first_and_can_come_and_go),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
