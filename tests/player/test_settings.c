/* The settings file as people type it, and the layouts. */
#include "app/window/settings.h"
#include "support/outcomes.h"

#define SETTINGS ".config/linkcable/settings.ini"

static struct settings settings;
static struct failure failure;

static bool load(const char *text) {
    shell("mkdir -p .config/linkcable");
    write_text(SETTINGS, text);
    return settings_load(&settings, &failure);
}

TEST(every_key_that_can_be_bound_comes_back_from_the_file) {
    assert_true(load(""));
    for (int key = 0; key < SDL_NUM_SCANCODES; key++) {
        if (binding_code(LEFT_KEYS, binding_code_name(LEFT_KEYS, key)) == key) {
            struct settings read;
            bindings_set(&settings.bindings, (struct binding){LEFT_KEYS, key % BOUND_BUTTONS}, key);
            assert_true(settings_save(&settings, &failure));
            assert_true(settings_load(&read, &failure));
            assert_memory_equal(&read.bindings, &settings.bindings, sizeof read.bindings);
        }
    }
}

TEST(a_file_works_as_people_really_save_it) {
    assert_true(load(
        "\xEF\xBB\xBF# mine\r\n[WINDOW]\r\n  layout: one_large\r\n\tfullscreen=true ; yes\r\n\r\n"
        "[left-keys]\r\nup = \"keypad 8\"\r\nstart=enter\r\n[pads]\r\na = south"));
    assert_int_equal(settings.layout, ONE_LARGE);
    assert_true(settings.full_screen);
    assert_int_equal(settings.bindings.codes[LEFT_KEYS][0], SDL_SCANCODE_KP_8);
    assert_int_equal(bindings_find(&settings.bindings, PAD_BUTTONS, SDL_CONTROLLER_BUTTON_A), 4);
    /* Enter was the right keys' Start, which gets the key that it replaced. */
    assert_int_equal(bindings_find(&settings.bindings, RIGHT_KEYS, SDL_SCANCODE_SPACE), 8);
}

static void check_mistake(const char *text, const char *words) {
    assert_false(load(text));
    assert_non_null(strstr(failure.message, words));
    assert_false(settings_save(&settings, &failure));
    assert_string_equal((const char *)read_file(SETTINGS).data, text);
}

TEST(a_mistake_is_named_and_the_rest_holds_and_the_file_is_left_alone) {
    check_mistake("[Window]\nLayout = round\nSound = off\n", "'Layout = round': choose Best fit");
    assert_int_equal(settings.sound, NO_SOUND);
    check_mistake("[Left keys]\nUp = Escape\n", "'Up = Escape'");
    check_mistake("[Left keys]\nJump = X\n", "no such setting");
    check_mistake("[Left keys]\nUp = X\n[Shortcuts]\nPause = X\n", "an earlier line");
    check_mistake("[Window]\n\nLayout\n", "line 3");
}

static void check_places(const struct layout_request *request, SDL_Point room) {
    SDL_Rect places[MAX_PLAYERS];
    layout_place(request, room, places);
    assert_false(SDL_RectEmpty(&places[request->focus]));
    for (int i = 0; i < request->count && request->layout != ONE_ALONE; i++) {
        SDL_Rect *place = &places[i];
        assert_true(place->w > 0 && place->w % request->screen.x == 0);
        assert_int_equal(place->w * request->screen.y, place->h * request->screen.x);
        assert_in_range(place->x, 0, room.x - place->w);
        assert_in_range(place->y, 0, room.y - place->h);
        assert_true(place->w <= places[request->focus].w);
        for (int other = 0; other < i; other++) {
            assert_false(SDL_HasIntersection(place, &places[other]));
        }
    }
}

TEST(screens_are_whole_multiples_that_lie_apart_inside_any_window) {
    uint64_t seed = 1;
    for (int i = 0; i < 3000; i++) {
        uint32_t count = 1 + random_below(&seed, MAX_PLAYERS);
        struct layout_request request = {random_below(&seed, LAYOUTS),
                                         (int)count,
                                         (int)random_below(&seed, count),
                                         {240, 160},
                                         {24, 40}};
        check_places(&request, (SDL_Point){640 + (int)random_below(&seed, 3000),
                                           418 + (int)random_below(&seed, 2000)});
    }
}

TEST(the_best_fit_is_a_square_for_four_and_a_column_in_a_tall_window) {
    SDL_Rect places[MAX_PLAYERS];
    layout_place(&(struct layout_request){BEST_FIT, 4, 0, {240, 160}, {0, 0}},
                 (SDL_Point){1920, 1080}, places);
    assert_memory_equal(&places[3], (&(SDL_Rect){960, 540, 720, 480}), sizeof *places);
    layout_place(&(struct layout_request){BEST_FIT, 2, 0, {160, 144}, {0, 0}},
                 (SDL_Point){640, 1200}, places);
    assert_memory_equal(&places[1], (&(SDL_Rect){0, 600, 640, 576}), sizeof *places);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_key_that_can_be_bound_comes_back_from_the_file),
        cmocka_unit_test(a_file_works_as_people_really_save_it),
        cmocka_unit_test(a_mistake_is_named_and_the_rest_holds_and_the_file_is_left_alone),
        cmocka_unit_test(screens_are_whole_multiples_that_lie_apart_inside_any_window),
        cmocka_unit_test(the_best_fit_is_a_square_for_four_and_a_column_in_a_tall_window),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
