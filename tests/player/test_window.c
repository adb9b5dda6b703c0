/* The window under a real X server, with real key presses and virtual pads. The probe notes in its
 * save how often it has started, and every button that it has seen. */
#include "app/host.h"
#include "app/window/desk.h"
#include "files/disk.h"
#include "support/outcomes.h"

#include <SDL_syswm.h>
#include <unistd.h>

constexpr size_t GB_RAM = 32 * KIB;

static struct desk *desk;
static char *x_server;

static void turns(int count) {
    while (count-- > 0) {
        assert_true(desk_turn(desk));
    }
}

static void xdotool(const char *words) {
    SDL_SysWMinfo window = {};
    SDL_VERSION(&window.version);
    SDL_GetWindowWMInfo(desk->display.window, &window);
    assert_int_equal(
        shell("window=%lu; xdotool windowfocus $window %s", window.info.x11.window, words)->status,
        0);
    turns(3);
}

#define KEYS(names) xdotool("key --delay 12 " names)

static void drop(const char *first, const char *second) {
    SDL_PushEvent(&(SDL_Event){.drop = {.type = SDL_DROPBEGIN}});
    for (const char *const *path = (const char *const[]){first, second, nullptr}; *path; path++) {
        SDL_Event event = {.drop = {.type = SDL_DROPFILE}};
        SDL_asprintf(&event.drop.file, "%s", *path);
        SDL_PushEvent(&event);
    }
    SDL_PushEvent(&(SDL_Event){.drop = {.type = SDL_DROPCOMPLETE}});
    turns(3);
}

static void start(const char *players) {
    json_t *arguments = json_pack("[sss]", "probe.gb", players, "--cable=none");
    game_launch(desk, arguments);
    json_decref(arguments);
    turns(5);
}

static int open_desk(void **) {
    struct failure failure;
    shell("rm -rf .config .local *.sa* *.png");
    desk = allocate_zeroed(sizeof *desk);
    must(desk_open(desk, &failure), &failure);
    screens_fit_window(desk);
    desk_show(desk, HOME_PAGE);
    turns(2);
    xdotool("mousemove 0 0");
    return 0;
}

static int close_desk(void **) {
    struct failure failure;
    bool saved = game_end(desk, &failure);
    desk_close(desk);
    free(desk);
    return !saved;
}

static struct rig *rig(void) {
    return runner_rig(desk->game->runner);
}

static unsigned starts(int player) {
    return rig_battery(rig(), player).file.data[0];
}

static unsigned seen(int player) {
    return rig_battery(rig(), player).file.data[1];
}

static bool news_is(const char *words) {
    return desk->news.words && strstr(desk->news.words, words);
}

/* As red, green, blue and opacity. */
static uint32_t colour_at(int x, int y) {
    uint32_t colour = 0;
    desk_draw(desk);
    SDL_RenderReadPixels(desk->display.renderer, &(SDL_Rect){x, y, 1, 1}, SDL_PIXELFORMAT_RGBA8888,
                         &colour, sizeof colour);
    return colour | 0xFF;
}

TEST(two_players_share_the_keyboard) {
    start("--players=2");
    KEYS("w g space Left k 62"); /* the last is the right Shift's code */
    assert_int_equal(seen(0), BUTTON_UP | BUTTON_A | BUTTON_START);
    assert_int_equal(seen(1), BUTTON_LEFT | BUTTON_B | BUTTON_SELECT);
}

TEST(one_player_moves_the_keyboard_on_or_drives_all_at_once) {
    start("--players=3");
    KEYS("Tab Tab w");
    KEYS("Tab a");
    KEYS("F2 g");
    KEYS("F2 f");
    assert_int_equal(seen(0), BUTTON_LEFT | BUTTON_A | BUTTON_B);
    assert_int_equal(seen(1), BUTTON_A);
    assert_int_equal(seen(2), BUTTON_UP | BUTTON_A);
}

static SDL_Joystick *plug_in_pad(void) {
    int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                          SDL_CONTROLLER_BUTTON_MAX, 0);
    turns(1);
    return SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(index));
}

static void tap(SDL_Joystick *pad, SDL_GameControllerButton button) {
    SDL_JoystickSetVirtualButton(pad, button, SDL_PRESSED);
    turns(2);
    SDL_JoystickSetVirtualButton(pad, button, SDL_RELEASED);
    turns(1);
}

TEST(pads_come_and_go_in_mid_game_and_take_any_seat) {
    start("--players=4");
    SDL_Joystick *first = plug_in_pad();
    SDL_Joystick *second = plug_in_pad();
    tap(first, SDL_CONTROLLER_BUTTON_B);
    SDL_JoystickSetVirtualAxis(second, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
    turns(2);
    SDL_JoystickSetVirtualAxis(second, SDL_CONTROLLER_AXIS_LEFTY, 0);
    tap(second, SDL_CONTROLLER_BUTTON_RIGHTSTICK);
    tap(second, SDL_CONTROLLER_BUTTON_START);
    assert_int_equal(seen(0), BUTTON_START);
    assert_int_equal(seen(2), BUTTON_A);
    assert_int_equal(seen(3), BUTTON_UP);

    SDL_JoystickDetachVirtual(0);
    turns(1);
    assert_false(controls_has_device(&desk->controls, KEY_SETS));
    tap(second, SDL_CONTROLLER_BUTTON_GUIDE);
    tap(second, SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
    KEYS("Down Down Down Down Down Return Down Down");
    assert_int_equal(desk->page, SEATS_PAGE);
    tap(second, SDL_CONTROLLER_BUTTON_A);
    KEYS("Escape");
    tap(second, SDL_CONTROLLER_BUTTON_DPAD_DOWN);
    assert_int_equal(seen(1), BUTTON_DOWN);
}

TEST(a_key_and_a_pad_button_are_rebound_in_the_window_and_kept) {
    start("--players=2");
    SDL_Joystick *pad = plug_in_pad();
    KEYS("F1 Up Return x Right Right Return");
    tap(pad, SDL_CONTROLLER_BUTTON_Y);
    KEYS("Return Escape");
    assert_int_equal(desk->page, CONTROLS_PAGE);
    KEYS("F1 Tab x");
    tap(pad, SDL_CONTROLLER_BUTTON_Y);
    assert_int_equal(seen(0), BUTTON_SELECT);
    assert_int_equal(seen(1), BUTTON_SELECT);
    check_prints(shell("grep ^Select .config/linkcable/settings.ini | xargs"),
                 "Select = X Select = Right Shift Select = North");
    KEYS("F1 Right Return");
    check_prints(shell("cat .config/linkcable/settings.ini"), "Select = Left Shift");
}

static uint64_t frames_in_five_turns(void) {
    uint64_t before = rig_frame(rig());
    turns(5);
    return rig_frame(rig()) - before;
}

TEST(pause_and_the_menu_stop_the_game_and_the_drawing_and_fast_forward_hurries_it) {
    start("--players=1");
    assert_int_equal(frames_in_five_turns(), 5);
    KEYS("p");
    assert_int_equal(frames_in_five_turns(), 0);
    assert_int_equal(desk->drawings_due, 0);
    KEYS("p Escape");
    assert_int_equal(frames_in_five_turns(), 0);
    KEYS("Return");
    xdotool("keydown BackSpace");
    assert_in_range(frames_in_five_turns(), 10, 40);
    xdotool("keyup BackSpace");
    assert_int_equal(frames_in_five_turns(), 5);
    assert_int_equal(seen(0), 0);
}

TEST(the_strip_shows_what_each_console_sends_and_where_it_was_not_armed) {
    json_t *arguments = json_pack("[sss]", "talker.gb", "probe.gb", "--press=0:1:a:999");
    game_launch(desk, arguments);
    json_decref(arguments);
    turns(5);
    SDL_Rect screen = desk->game->screens[0].place;
    KEYS("F10");
    turns(5);
    const struct strip *strip = &desk->game->strip;
    assert_non_null(strstr(strip->rows[0].sent, "01 01 01"));
    assert_string_equal(strip->rows[1].sent, "");
    assert_true(strip->rows[1].had_trouble[strip->frame % STRIP_FRAMES]);
    assert_int_equal(desk->game->screens[0].place.w, screen.w);
    KEYS("F10");
    assert_null(runner_tap(desk->game->runner)->sinks[0]);
}

TEST(reset_restarts_one_console_and_the_menu_undoes_it) {
    start("--players=2");
    KEYS("Tab F9");
    turns(3);
    assert_int_equal(starts(0), 0);
    assert_int_equal(starts(1), 1);
    KEYS("Escape Down Down Down Down Down Down Return");
    assert_int_equal(starts(1), 0);
}

static uint32_t link_light(int player) {
    SDL_Rect screen = desk->game->screens[player].place;
    return colour_at(screen.x + screen.w - display_pixels(&desk->display, 4),
                     screen.y - display_pixels(&desk->display, 10));
}

TEST(the_home_page_starts_a_demo_whose_lights_follow_the_cable) {
    KEYS("Right Right Return");
    assert_ptr_equal(rig_type(rig()), &neo_geo_pocket);
    turns(20);
    assert_int_equal(link_light(1), LIT);
    KEYS("F8");
    turns(10);
    assert_int_equal(link_light(0), TROUBLE);
    assert_int_equal(link_light(1), UNLIT);
    KEYS("F8");
    assert_int_equal(link_light(1), LIT);
}

TEST(states_go_to_slots_and_a_bad_one_leaves_the_game_going) {
    start("--players=2");
    KEYS("F5 w");
    KEYS("F6 F7");
    assert_true(news_is("Slot 2 is empty"));
    KEYS("F5 F6 F6 F6 F6 F6 F6 F6 F6 F7");
    assert_int_equal(seen(0), 0);
    check_prints(shell("linkcable saves probe.gb"), "before loading a state");
    shell("cp .local/share/linkcable/states/*.2.state two; truncate -s 999 "
          ".local/share/linkcable/states/*.1.state");
    KEYS("F7");
    assert_true(news_is("this state is damaged"));
    assert_int_equal(frames_in_five_turns(), 5);
    drop("two", nullptr);
    assert_int_equal(seen(0), BUTTON_UP);
}

static bool is_heard(void) {
    turns(2);
    return desk->speaker.recent[0][3] != 0;
}

TEST(the_sound_is_everyones_or_one_consoles_or_off) {
    start("--fault=0:power-off:1");
    assert_true(is_heard());
    KEYS("F4");
    assert_false(is_heard());
    KEYS("F4");
    assert_true(is_heard());
    KEYS("F4");
    assert_false(is_heard());
    check_prints(shell("cat .config/linkcable/settings.ini"), "Sound = Off");
}

TEST(layouts_full_screen_and_screenshots) {
    start("--players=2");
    const struct screen *screens = desk->game->screens;
    assert_int_equal(screens[0].place.y, screens[1].place.y);
    KEYS("F3 F3");
    assert_int_equal(screens[0].place.x, screens[1].place.x);
    KEYS("F3 Tab");
    assert_true(screens[1].place.w > 2 * screens[0].place.w);
    KEYS("F3");
    assert_true(SDL_RectEmpty(&screens[0].place));
    KEYS("F12 F12 F11");
    assert_true(SDL_GetWindowFlags(desk->display.window) & SDL_WINDOW_FULLSCREEN);
    check_prints(shell("ls *.png | xargs; cat .config/linkcable/settings.ini"),
                 "probe-1.png probe-2.png\n");
}

TEST(a_save_dropped_on_a_screen_goes_to_that_console_and_its_backup_can_come_back) {
    write_filled_file("mine", 40, GB_RAM);
    write_filled_file("wrong", 40, 100);
    start("--players=2");
    assert_true(runner_save_is_new(desk->game->runner, 1));
    xdotool("mousemove --window $window 900 300");
    drop("wrong", nullptr);
    KEYS("Return");
    assert_non_null(strstr(desk->trouble.message, "wrong: a save of 100 bytes"));
    KEYS("Return");
    drop("mine", nullptr);
    KEYS("Return");
    turns(3);
    assert_int_equal(starts(0), 1);
    assert_int_equal(starts(1), 41);
    assert_false(runner_save_is_new(desk->game->runner, 1));
    assert_int_equal(read_file("mine").data[0], 40);

    KEYS("Tab Escape Right Down Down Down Down Down Down Return Return Return");
    turns(3);
    assert_int_equal(starts(1), 1);
}

TEST(a_failed_write_is_shown_and_the_game_goes_on_until_it_works) {
    write_filled_file("probe.sav", 9, GB_RAM);
    shell("touch probe.sav.backups");
    start("--players=1");
    xdotool("keydown BackSpace");
    while (!desk->news.is_trouble) {
        assert_in_range(rig_frame(rig()), 0, 999);
        turns(1);
    }
    xdotool("keyup BackSpace");
    assert_true(news_is("cannot be written"));
    assert_int_equal(colour_at(desk->display.size.x / 2,
                               desk->display.size.y - display_pixels(&desk->display, 6)),
                     TROUBLE);
    shell("rm probe.sav.backups");
}

TEST(dropped_games_start_and_are_offered_again) {
    drop("probe.gb", "chaos.gb");
    drop("demo.gb", nullptr);
    KEYS("Return");
    assert_string_equal(SDL_GetWindowTitle(desk->display.window), "demo + chaos - linkcable");
    KEYS("Escape Down Down Down Down Down Down Return");
    assert_int_equal(desk->page, HOME_PAGE);
    assert_int_equal(json_array_size(desk->recent), 2);

    SDL_Rect second = desk->form.buttons[1];
    char *click =
        format_text("mousemove --window $window %d %d click 1", second.x + 9, second.y + 9);
    xdotool(click);
    free(click);
    assert_string_equal(SDL_GetWindowTitle(desk->display.window), "probe + chaos - linkcable");
    assert_false(runner_save_is_new(desk->game->runner, 0));
}

static void turn_until_page(enum page page) {
    for (int turn = 0; desk->page != page; turn++) {
        assert_in_range(turn, 0, 2000);
        turns(1);
    }
}

TEST(a_host_seats_a_guest_plays_through_the_menu_and_goes_on_alone) {
    json_t *arguments = json_pack("[sss]", "host", "probe.gb", "--listen=127.0.0.1:0");
    game_launch(desk, arguments);
    json_decref(arguments);
    const struct online_status *status = online_status(desk->game->connection.online);
    shell("timeout 60 linkcable join $(echo '%s' | cut -d' ' -f3) demo.gb --headless >guest 2>&1 & "
          "echo $! >pid",
          desk->game->connection.invite);
    for (int turn = 0; json_array_size(status->roster) < 2; turn++) {
        assert_in_range(turn, 0, 2000);
        turns(1);
    }
    KEYS("Up Return Down Return");
    turn_until_page(NO_PAGE);
    turns(20);
    assert_int_equal(desk->game->seat, 1);
    assert_true(SDL_RectEmpty(&desk->game->screens[0].place));
    KEYS("w F7");
    assert_true(news_is("Load state is off online"));
    KEYS("Escape");
    assert_int_not_equal(frames_in_five_turns(), 0);
    KEYS("Down Return");
    assert_int_equal(frames_in_five_turns(), 0);

    shell("kill $(cat pid)");
    turn_until_page(ENDING_PAGE);
    assert_int_equal(read_file("probe.sav").data[1], BUTTON_UP);
    KEYS("Return");
    KEYS("g");
    assert_int_equal(seen(1), BUTTON_UP | BUTTON_A);
}

TEST(with_no_terminal_an_error_is_shown_in_a_window_too) {
    const struct outcome *run = shell("linkcable missing.gb & timeout 15 xdotool search --sync "
                                      "--onlyvisible --name linkcable; kill $!; wait $!");
    assert_string_not_equal(run->output, "");
    check_refused(run, "missing.gb: cannot be read");
    assert_ptr_equal(strchr(run->errors, '\n') + 1, run->errors + strlen(run->errors));
}

static int set_up(void **unused) {
    return enter_scratch_folder(unused) | setenv("DISPLAY", x_server, true);
}

#define WITH_DESK(test) cmocka_unit_test_setup_teardown(test, open_desk, close_desk)

int main(int count, char **arguments) {
    if (count == 1) {
        /* The X libraries keep memory to the end. */
        return execlp("env", "env", "ASAN_OPTIONS=detect_leaks=0", "SDL_AUDIODRIVER=dummy",
                      "SDL_VIDEODRIVER=x11", "SDL_RENDER_DRIVER=software",
                      "SDL_FRAMEBUFFER_ACCELERATION=0",
                      "SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT=0x0000/0x0000", "xvfb-run", "-a",
                      "-s", "-screen 0 1400x900x24 -noreset", arguments[0], "under-x", nullptr);
    }
    x_server = getenv("DISPLAY");
    const struct CMUnitTest window_tests[] = {
        WITH_DESK(two_players_share_the_keyboard),
        WITH_DESK(one_player_moves_the_keyboard_on_or_drives_all_at_once),
        WITH_DESK(pads_come_and_go_in_mid_game_and_take_any_seat),
        WITH_DESK(a_key_and_a_pad_button_are_rebound_in_the_window_and_kept),
        WITH_DESK(pause_and_the_menu_stop_the_game_and_the_drawing_and_fast_forward_hurries_it),
        WITH_DESK(the_strip_shows_what_each_console_sends_and_where_it_was_not_armed),
        WITH_DESK(reset_restarts_one_console_and_the_menu_undoes_it),
        WITH_DESK(the_home_page_starts_a_demo_whose_lights_follow_the_cable),
        WITH_DESK(states_go_to_slots_and_a_bad_one_leaves_the_game_going),
        WITH_DESK(the_sound_is_everyones_or_one_consoles_or_off),
        WITH_DESK(layouts_full_screen_and_screenshots),
        WITH_DESK(a_save_dropped_on_a_screen_goes_to_that_console_and_its_backup_can_come_back),
        WITH_DESK(a_failed_write_is_shown_and_the_game_goes_on_until_it_works),
        WITH_DESK(dropped_games_start_and_are_offered_again),
        WITH_DESK(a_host_seats_a_guest_plays_through_the_menu_and_goes_on_alone),
        cmocka_unit_test(with_no_terminal_an_error_is_shown_in_a_window_too),
    };
    return cmocka_run_group_tests(window_tests, set_up, leave_scratch_folder);
}
