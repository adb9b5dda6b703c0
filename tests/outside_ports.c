/* outside_ports FOLDER: the port's other modes and its accessories, on other people's ROMs and
 * captures. docs/accessories.md lists the files. */
#include "cable/printer_driver.h"
#include "files/prints.h"
#include "roms/ports.h"
#include "support/files.h"
#include "support/ports.h"

#include <glob.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { SUITE_MAP = 0x06000000, EXAMPLE_MAP = 0x0600F800 };

static void check_screen(struct session *session, int player, uint32_t map, const char *text) {
    char screen[32 * 32 + 1] = {};
    for (uint32_t i = 0; i < sizeof screen - 1; i++) {
        screen[i] = (char)(' ' + (session_peek(session, player, map + 2 * i, 2) & 0x3FF));
    }
    if (!strstr(screen, text)) {
        fail_msg("player %d does not show '%s'", player + 1, text);
    }
}

static void check_suite(const char *options, const char *title, const char *score) {
    char *arguments = format_text("outside/suite.gba --players 1 --press 30:1:up:2,40:1:up:2,"
                                  "50:1:up:2,100:1:a %s",
                                  options);
    struct session *session = run_checking_rollback(arguments, 200);
    check_screen(session, 0, SUITE_MAP, title);
    check_screen(session, 0, SUITE_MAP, score);
    session_close(session);
    free(arguments);
}

/* The suite skips its multiplayer timings unless a plug makes the unit a parent. */
TEST(the_mgba_suites_register_and_timing_tests_pass) {
    check_suite("--press 60:1:up:2", "SIO register R/W", " 90/90 ");
    check_suite("--cable multiplayer", "SIO timing", " 8/8 ");
}

/* What a ROM shows after "Failed test", or 0. */
static unsigned alyosha_failure(const char *name) {
    char *arguments = format_text("outside/alyosha-serial/serial_%s.gba --players 1", name);
    struct session *session = run_checking_rollback(arguments, 20);
    unsigned number = 0;
    for (uint32_t digit = 0; digit < 3; digit++) {
        number = 10 * number + session_peek(session, 0, 0x03000000 + 4 * digit, 4);
    }
    assert_int_equal(rig_cable(session->rig)->ends[0].as.port.sent, 1);
    session_close(session);
    free(arguments);
    return number;
}

/* The others also time code that runs from the cartridge's prefetch buffer, which libmgba only
 * approximates (docs/accuracy.md). They show their timer's low byte, and must at least be as far
 * apart at the two rates as on hardware. */
TEST(alyoshas_tests_pass_where_the_cpus_timing_allows) {
    static const char *const pairs[][2] = {
        {"time", "time_2M"}, {"time_2", "time_2M_2"}, {"time_3", "time_2M_3"}};
    assert_int_equal(alyosha_failure("read_data"), 0);
    assert_int_equal(alyosha_failure("time_start_bit"), 0);
    print_message("time_start_bit_2 %s\n",
                  alyosha_failure("time_start_bit_2") ? "fails" : "passes");
    for (unsigned i = 0; i < COUNT_OF(pairs); i++) {
        unsigned slow = alyosha_failure(pairs[i][0]);
        assert_int_equal(alyosha_failure(pairs[i][1]) - slow, 0xD8 - 0x98);
        print_message("%s and %s are %u cycles short\n", pairs[i][0], pairs[i][1], 0x98 + i - slow);
    }
}

/* B makes the master wait until the slave is ready, which it is not while it draws. */
TEST(the_spi_example_exchanges_keys_at_both_rates_and_lengths) {
    static const char *const starts[] = {"60:2:select:20,100:1:start+b:20",
                                         "60:1:select+up:20,100:2:right+up+b:20"};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        char *arguments = format_text("outside/LinkSPI_demo.gba --cable crossed "
                                      "--press 140:1:a:99,140:2:b:99,%s",
                                      starts[i]);
        struct session *session = run_checking_rollback(arguments, 200);
        for (int frame = 0; frame < 30; frame++) {
            session_run(session, 1, 0);
            check_screen(session, 0, EXAMPLE_MAP, "< 2 ");
            check_screen(session, 1, EXAMPLE_MAP, "< 1 ");
        }
        session_close(session);
        free(arguments);
    }
}

/* Player 1 makes SO and SC outputs, and pulses SO twice. Player 2 then pulls its own SO low. */
TEST(the_gpio_example_sees_the_others_pins_and_counts_interrupts) {
    struct session *session = run_checking_rollback(
        "outside/LinkGPIO_demo.gba --cable crossed --press 60:1:right:20,90:1:down:20,"
        "60:2:start:20,120:1:r:20,160:1:r:20,200:2:right:20",
        260);
    check_screen(session, 1, EXAMPLE_MAP, "< SC: 0");
    check_screen(session, 1, EXAMPLE_MAP, "SI IRQ: 1 !!! (x2)");
    check_screen(session, 0, EXAMPLE_MAP, "< SI: 0");
    session_close(session);
}

TEST(the_uart_example_shows_our_lines_and_answers_them) {
    char log[LOG_SIZE + 1] = {};
    copy_rom("modes.gba", "uart.gba", JOB_UART);
    struct session *session = run_checking_rollback(
        "uart.gba outside/LinkUART_demo.gba --cable crossed --press 60:2:start:20 "
        "--fault 0:power-off:1,100:power-on:1",
        125);
    uint32_t count = session_peek(session, 0, GBA_RESULTS + 4 * RESULT_COUNT, 4);
    for (uint32_t i = 0; i < count && i < LOG_SIZE; i++) {
        log[i] = (char)session_peek(session, 0, GBA_RESULTS + 4 * (RESULT_LOG + i), 1);
    }
    assert_non_null(strstr(log, ">> gba\n>> gba\n>> gba\n"));
    check_screen(session, 1, EXAMPLE_MAP, "hello");
    session_close(session);
}

TEST(the_multiboot_example_boots_three_children_or_one_in_normal_mode) {
    static const char *const ways[] = {"--players 4", "--cable crossed --press 60:1:l:20"};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        char *arguments = format_text("outside/LinkCableMultiboot_demo.gba --single-pak "
                                      "--press 120:1:a:20 %s",
                                      ways[i]);
        struct session *session = run_checking_rollback(arguments, 450);
        check_screen(session, 0, EXAMPLE_MAP, "Result: 0");
        for (int child = 1; child < rig_players(session->rig); child++) {
            check_screen(session, child, EXAMPLE_MAP, "Hello world :D");
        }
        session_close(session);
        free(arguments);
    }
}

/* Each of its letters is made of blocks of 16 dots, white on black and turned on its side. */
TEST(bannerprint_prints_its_banner) {
    static const char *const letters[] = {"...#....####..", "..#.#...#...#.", ".#...#..#...#.",
                                          ".#...#..####..", ".#####..#...#.", ".#...#..#...#.",
                                          ".#...#..####.."};
    shell("mkdir banner");
    session_close(run_checking_rollback(
        "outside/bannerprint.gb --cable printer --prints banner --press 100:1:down:2,110:1:down:2,"
        "120:1:right:2,130:1:a:2,140:1:right:2,150:1:a:2,200:1:start",
        1200));
    assert_string_equal(shell("ls banner")->output, /* one from each of the two runs */
                        "bannerprint-print-001.png\nbannerprint-print-002.png\n");
    struct bytes print = read_print("banner/bannerprint-print-001.png");
    assert_int_equal(print.size, 14 * 16 * LC_PRINTER_WIDTH);
    for (size_t row = 0; row < COUNT_OF(letters); row++) {
        for (size_t column = 0; column < 14; column++) {
            uint8_t dot = print.data[(16 * column + 8) * LC_PRINTER_WIDTH + 136 - 16 * row];
            assert_int_equal(dot, letters[row][column] == '#' ? 0 : 3);
        }
    }
}

/* A capture as it is played back, and as a decoder that shares nothing with the printer sees it. */
struct replay {
    lc_cable cable;
    struct prints prints;
    struct buffer tiles;
    struct buffer expected;
    unsigned replies;
    unsigned same_replies;
};

static void decode_data(struct replay *replay, const uint8_t *data, size_t size, bool packed) {
    for (const uint8_t *end = data + size; data < end;) {
        size_t control = packed ? *data++ : 0;
        for (size_t i = 0; i < (control & 0x80 ? control - 0x7E : control + 1); i++) {
            buffer_append(&replay->tiles, control & 0x80 ? data : data + i, 1);
        }
        data += control & 0x80 ? 1 : control + 1;
    }
}

static void decode_print(struct replay *replay, unsigned margins, unsigned palette) {
    static const uint8_t feed[16 * LC_PRINTER_WIDTH];
    for (unsigned i = 0; i < margins >> 4; i++) {
        buffer_append(&replay->expected, feed, sizeof feed);
    }
    for (size_t dot = 0; dot < 4 * replay->tiles.size; dot++) {
        size_t x = dot % 160;
        size_t y = dot / 160;
        const uint8_t *row = replay->tiles.data + 16 * (y / 8 * 20 + x / 8) + 2 * (y % 8);
        unsigned colour = (row[0] << x % 8 & 0x80 ? 1U : 0U) + (row[1] << x % 8 & 0x80 ? 2U : 0U);
        buffer_append(&replay->expected,
                      &(uint8_t){(uint8_t)(palette ? palette >> 2 * colour & 3 : colour)}, 1);
    }
    for (unsigned i = 0; i < (margins & 15); i++) {
        buffer_append(&replay->expected, feed, sizeof feed);
    }
    replay->tiles.size = 0;
}

/* A capture has no times. The last two bytes of each packet are the printer's. */
static void replay_packet(struct replay *replay, const uint8_t *packet, size_t size) {
    const lc_printer *printer = &replay->cable.accessory.printer;
    uint32_t prints_before = printer->print_count;
    lc_time wait =
        printer->busy_until > replay->cable.now ? printer->busy_until - replay->cable.now : 0;
    pass(&replay->cable, wait + 25 * (lc_time)MILLISECOND);
    for (size_t i = 0; i < size - 2; i++) {
        send_byte(&replay->cable, packet[i]);
    }
    assert_int_equal(send_byte(&replay->cable, 0), 0x81);
    replay->same_replies += send_byte(&replay->cable, 0) == packet[size - 1];
    replay->replies++;
    if (printer->print_count != prints_before) {
        struct failure failure;
        must(prints_add(&replay->prints, printer, &failure), &failure);
    }
    if (packet[2] == LC_PRINTER_DATA) {
        decode_data(replay, packet + 6, size - 10, packet[3]);
    } else if (packet[2] == LC_PRINTER_PRINT) {
        decode_print(replay, packet[7], packet[8]);
    }
}

/* Packets that found the real printer busy, or that it did not answer, are left out. */
static void replay_capture(struct replay *replay, const char *path) {
    char line[8192];
    FILE *file = fopen(path, "re");
    assert_non_null(file);
    while (fgets(line, sizeof line, file)) {
        uint8_t packet[sizeof line / 2];
        size_t size = 0;
        for (char *at = line, *end = nullptr;; at = end) {
            packet[size] = (uint8_t)strtoul(at, &end, 16);
            if (end == at) {
                break;
            }
            size++;
        }
        if (size >= 10 && packet[size - 2] == 0x81 && !(packet[size - 1] & LC_PRINTER_BUSY)) {
            replay_packet(replay, packet, size);
        }
    }
    fclose(file);
}

static void check_pictures(struct replay *replay) {
    struct buffer printed = {};
    struct failure failure;
    must(prints_finish(&replay->prints, &failure), &failure);
    for (char *notice = nullptr; (notice = prints_take_notice(&replay->prints)); free(notice)) {
        struct bytes print = read_print(notice + strlen("printed "));
        buffer_append(&printed, print.data, print.size);
    }
    assert_true(printed.size > 0);
    assert_int_equal(printed.size, replay->expected.size);
    assert_memory_equal(printed.data, replay->expected.data, printed.size);
    buffer_free(&printed);
}

TEST(captures_of_real_games_give_their_pictures) {
    glob_t captures;
    unsigned replies = 0;
    unsigned same_replies = 0;
    assert_int_equal(glob("outside/printer-captures/*.txt", 0, nullptr, &captures), 0);
    for (size_t i = 0; i < captures.gl_pathc; i++) {
        struct replay replay = {.cable = cable_with_printer()};
        struct failure failure;
        must(prints_open(&replay.prints, captures.gl_pathv[i], ".", &failure), &failure);
        replay_capture(&replay, captures.gl_pathv[i]);
        check_pictures(&replay);
        replies += replay.replies;
        same_replies += replay.same_replies;
        prints_close(&replay.prints);
        buffer_free(&replay.tiles);
        buffer_free(&replay.expected);
    }
    print_message("%zu captures; %u of %u status bytes are the real printer's\n", captures.gl_pathc,
                  same_replies, replies);
    globfree(&captures);
}

static char *outside_folder;

static int set_up(void **unused) {
    return enter_scratch_folder(unused) || symlink(outside_folder, "outside");
}

int main(int count, char **arguments) {
    outside_folder = count == 2 ? realpath(arguments[1], nullptr) : nullptr;
    must(outside_folder, &(struct failure){EXIT_BAD_INPUT, "usage: outside_ports FOLDER"});
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_mgba_suites_register_and_timing_tests_pass),
        cmocka_unit_test(alyoshas_tests_pass_where_the_cpus_timing_allows),
        cmocka_unit_test(the_spi_example_exchanges_keys_at_both_rates_and_lengths),
        cmocka_unit_test(the_gpio_example_sees_the_others_pins_and_counts_interrupts),
        cmocka_unit_test(the_uart_example_shows_our_lines_and_answers_them),
        cmocka_unit_test(the_multiboot_example_boots_three_children_or_one_in_normal_mode),
        cmocka_unit_test(bannerprint_prints_its_banner),
        cmocka_unit_test(captures_of_real_games_give_their_pictures),
    };
    return cmocka_run_group_tests(tests, set_up, leave_scratch_folder);
}
