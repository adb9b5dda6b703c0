/* The Pocket's picture and sound. */
#include "support/check.h"
#include "support/files.h"
#include "support/pocket.h"

enum {
    WIDTH = 160,
    HEIGHT = 152,
    RED = 0x00F,
    GREEN = 0x0F0,
    BLUE = 0xF00,
    WHITE = 0xFFF,
    GREY = 0x888
};

/* The picture, in the chip's own twelve bits. */
static uint16_t screen[HEIGHT][WIDTH];

/* Character 1 is solid, and character 2 has only its top left pixel. Sprites are red, plane 1
 * green and plane 2 blue. */
static void draw(const char *options, const char *scene) {
    pocket_build("scene.ngp",
                 "ld xhl, CHARACTERS + 16; rept 8; ldw (xhl+), 0x5555; endr; ldw (xhl), 0x4000;"
                 "ldw (SPRITE_COLOURS + 2), %d; ldw (PLANE_1_COLOURS + 2), %d;"
                 "ldw (PLANE_2_COLOURS + 2), %d; ldw (WINDOW_COLOURS), %d;"
                 "macro sprite n, bits, x, y; ldw (SPRITES + 4 * n), bits;"
                 "ldw (SPRITES + 4 * n + 2), y << 8 | x; endm; %s; ei",
                 RED, GREEN, BLUE, GREY, scene);
    struct session *session = session_open("scene.ngp %s", options);
    session_run(session, 4, OUTPUT_PICTURE);
    for (int i = 0; i < HEIGHT * WIDTH; i++) {
        uint32_t colour = rig_picture(session->rig, 0)[i];
        screen[i / WIDTH][i % WIDTH] =
            (colour & 0xF) | (colour >> 4 & 0xF0) | (colour >> 8 & 0xF00);
    }
    session_close(session);
}

/* The colour fills this rectangle, and is nowhere else. */
static void check_area(unsigned colour, int left, int top, int width, int height) {
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            bool inside = x >= left && x < left + width && y >= top && y < top + height;
            if ((screen[y][x] == colour) != inside) {
                fail_msg("%03X at %d, %d", screen[y][x], x, y);
            }
        }
    }
}

TEST(planes_scroll_and_wrap_by_themselves) {
    draw("", "ldw (PLANE_1_MAP + 64 * 2 + 2 * 3), 1; ldw (PLANE_1_SCROLL), 0x0503;"
             "ldw (PLANE_2_MAP), 1; ldw (PLANE_1_SCROLL + 2), 0x6A64");
    check_area(GREEN, 21, 11, 8, 8);
    check_area(BLUE, 156, 150, 4, 2);
    assert_int_equal(screen[0][0], WHITE);
}

TEST(tiles_flip_and_choose_their_palette) {
    draw("", "ldw (PLANE_1_MAP), 0x8002; ldw (PLANE_2_MAP), 0x4002;"
             "ldw (PLANE_1_COLOURS + 15 * 8 + 2), 0x123; ldw (PLANE_1_MAP + 2), 0xDE02");
    check_area(GREEN, 7, 0, 1, 1);
    check_area(BLUE, 0, 7, 1, 1);
    check_area(0x123, 15, 7, 1, 1);
}

TEST(a_sprites_priority_puts_it_behind_between_or_before_the_planes) {
    static const unsigned on_both[] = {GREEN, GREEN, GREEN, RED};
    static const unsigned on_the_back[] = {BLUE, BLUE, RED, RED};
    for (unsigned priority = 0; priority < 4; priority++) {
        char *scene = format_text("ldw (PLANE_1_MAP), 1; ldw (PLANE_2_MAP), 1;"
                                  "ldw (PLANE_2_MAP + 2), 1; sprite 0, %u, 4, 4",
                                  priority << 11 | 1);
        draw("", scene);
        free(scene);
        assert_int_equal(screen[4][4], on_both[priority]);
        assert_int_equal(screen[4][8], on_the_back[priority]);
        assert_int_equal(screen[8][8], priority ? RED : WHITE);
    }
    draw("", "ldw (PLANE_1_MAP), 1; ldw (PLANE_2_MAP), 1; ld (PLANE_ORDER), 0x80");
    check_area(BLUE, 0, 0, 8, 8);
}

TEST(sprites_chain_move_together_and_wrap_off_the_edge) {
    draw("", "sprite 0, 0, 250, 10; sprite 1, 0x1E01, 0, 2; sprite 2, 0x1E01, 8, 0;"
             "ldw (SPRITE_OFFSET), 0x0102");
    check_area(RED, 0, 13, 12, 8);
}

TEST(of_two_sprites_the_lower_number_is_seen) {
    draw("", "ldw (SPRITE_COLOURS + 8 + 2), 0x123; ld (SPRITE_PALETTES + 5), 1;"
             "sprite 5, 0x0801, 20, 20; sprite 6, 0x1801, 24, 20");
    check_area(0x123, 20, 20, 8, 8);
    check_area(RED, 28, 20, 4, 8);
}

TEST(the_window_hides_all_outside_it_and_the_picture_can_be_negative) {
    draw("", "ldw (WINDOW_ORIGIN), 0x140A; ldw (WINDOW_SIZE), 0x281E; ldw (PLANE_1_MAP), 1");
    check_area(WHITE, 10, 20, 30, 40);
    assert_int_equal(screen[0][0], GREY);
    draw("", "ldw (PLANE_1_MAP), 1; ld (VIDEO_CONTROL), 0x80");
    check_area(RED | BLUE, 0, 0, 8, 8);
}

TEST(a_handler_for_h_int_sets_up_the_row_of_its_line) {
    draw("",
         "set_vector TIMER_VECTORS, on; ld (TREG0), 1; ld (T01MOD), 0; ld (INTET10), 3;"
         "ld (TRUN), 0x81; ei; finish; on: ld xhl, BACKGROUND_COLOURS; ld (xhl), (RAS_V); reti");
    for (int row = 0; row < HEIGHT; row++) {
        assert_int_equal(screen[row][80], 0xF00 | row);
    }
}

TEST(the_monochrome_mode_goes_through_shades_which_only_the_color_can_tint) {
    static const char scene[] = "ld ra3, 0; system_call VECT_GEMODESET; ldw (PLANE_1_MAP), 0x2001;"
                                "ld (MONO_PALETTES + 13), 7; ldw (MONO_COLOURS + 62), 0x123";
    draw("--model ngpc", scene);
    check_area(0x123, 0, 0, 8, 8);
    draw("--model ngp", scene);
    check_area(0, 0, 0, 8, 8);
}

struct listening {
    int rises; /* in a second */
    int peak;
};

static void listen(const char *program, struct listening *left, struct listening *right) {
    pocket_build("sound.ngp", "ld (SOUND_SWITCH), SWITCH_ON; ei; %s", program);
    struct session *session = session_open("sound.ngp --players 1");
    struct listening *sides[] = {left, right};
    bool high[2] = {true, true};
    *left = *right = (struct listening){};
    session_run(session, 30, OUTPUT_SOUND);
    for (size_t heard = 0; heard < SOUND_RATE;) {
        session_run(session, 1, OUTPUT_SOUND);
        const struct rig_sound *sound = rig_sound(session->rig, 0);
        for (size_t i = 0; i < 2 * sound->count && heard < SOUND_RATE; heard += i++ % 2) {
            int level = i % 2 ? sound->samples[i / 2].right : sound->samples[i / 2].left;
            struct listening *side = sides[i % 2];
            side->rises += !high[i % 2] && level > 0;
            side->peak = level > side->peak ? level : side->peak;
            high[i % 2] = level > 0;
        }
    }
    session_close(session);
}

#define TONE "ld (PSG_LEFT), 0xA0; ld (PSG_LEFT), 0x0C; ld (PSG_LEFT), 0xB0; "

TEST(a_tone_has_its_pitch_and_a_volume_on_each_side) {
    struct listening left;
    struct listening right;
    listen(TONE "ld (PSG_RIGHT), 0xB3", &left, &right);
    assert_int_equal(left.rises, 96000 / 0xC0);
    assert_int_equal(right.rises, left.rises);
    assert_in_range(100 * right.peak / left.peak, 49, 51); /* 6 dB */
    listen(TONE "ld (SOUND_SWITCH), SWITCH_OFF", &left, &right);
    assert_int_equal(left.peak, 0);
}

TEST(noise_is_a_pulse_in_fifteen_or_white) {
    struct listening left;
    struct listening right;
    listen("ld (PSG_RIGHT), 0xE0; ld (PSG_RIGHT), 0xF0", &left, &right);
    assert_int_equal(right.rises, 6000 / 15);
    assert_int_equal(left.peak, 0);
    listen("ld (PSG_RIGHT), 0xE4; ld (PSG_RIGHT), 0xF0", &left, &right);
    assert_in_range(right.rises, 6000 / 5, 6000 / 3);
}

TEST(a_timer_can_play_samples_through_one_dac) {
    struct listening left;
    struct listening right;
    listen("set_vector TIMER_VECTORS, on; ld (TREG0), 48; ld (T01MOD), 1; ld (INTET10), 5;"
           "ld (TRUN), 0x81; finish; on: xor (DAC_LEFT), 0x40; reti",
           &left, &right);
    assert_int_equal(left.rises, 500);
    assert_int_equal(right.peak, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(planes_scroll_and_wrap_by_themselves),
        cmocka_unit_test(tiles_flip_and_choose_their_palette),
        cmocka_unit_test(a_sprites_priority_puts_it_behind_between_or_before_the_planes),
        cmocka_unit_test(sprites_chain_move_together_and_wrap_off_the_edge),
        cmocka_unit_test(of_two_sprites_the_lower_number_is_seen),
        cmocka_unit_test(the_window_hides_all_outside_it_and_the_picture_can_be_negative),
        cmocka_unit_test(a_handler_for_h_int_sets_up_the_row_of_its_line),
        cmocka_unit_test(the_monochrome_mode_goes_through_shades_which_only_the_color_can_tint),
        cmocka_unit_test(a_tone_has_its_pitch_and_a_volume_on_each_side),
        cmocka_unit_test(noise_is_a_pulse_in_fifteen_or_white),
        cmocka_unit_test(a_timer_can_play_samples_through_one_dac),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
