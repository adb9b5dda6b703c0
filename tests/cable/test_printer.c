#include "printer_driver.h"

#include <string.h>

enum { STRIP = 640, FEED = 250 * MILLISECOND };

/* Returns the status. `error` is added to the sum. */
static unsigned send_packet(lc_cable *cable, unsigned command, bool is_compressed,
                            const uint8_t *data, unsigned length, unsigned error) {
    const unsigned head[] = {0x88, 0x33, command, is_compressed, length & 0xFF, length >> 8};
    unsigned sum = error - 0x88 - 0x33;
    for (unsigned i = 0; i < 6 + length; i++) {
        unsigned byte = i < 6 ? head[i] : data[i - 6];
        assert_int_equal(send_byte(cable, byte), 0);
        sum += byte;
    }
    assert_int_equal(send_byte(cable, sum & 0xFF) | send_byte(cable, sum >> 8 & 0xFF), 0);
    assert_int_equal(send_byte(cable, 0), 0x81);
    return send_byte(cable, 0);
}

static unsigned command(lc_cable *cable, unsigned code) {
    return send_packet(cable, code, false, nullptr, 0, 0);
}

static unsigned send_strip(lc_cable *cable, uint8_t byte, unsigned error) {
    uint8_t strip[STRIP];
    memset(strip, byte, sizeof strip);
    return send_packet(cable, LC_PRINTER_DATA, false, strip, sizeof strip, error);
}

static unsigned print(lc_cable *cable, uint8_t sheets, uint8_t margins, uint8_t palette) {
    const uint8_t arguments[] = {sheets, margins, palette, 0x40};
    return send_packet(cable, LC_PRINTER_PRINT, false, arguments, sizeof arguments, 0);
}

static unsigned rows_printed(lc_cable *cable, uint8_t palette) {
    command(cable, LC_PRINTER_DATA);
    print(cable, 1, 0, palette);
    return cable->accessory.printer.print.rows;
}

TEST(the_status_follows_a_print_as_in_captures_of_real_printers) {
    lc_cable cable = cable_with_printer();
    assert_int_equal(command(&cable, LC_PRINTER_INITIALISE), 0);
    assert_int_equal(send_strip(&cable, 0, 0), 0);
    pass(&cable, 30 * (lc_time)MILLISECOND);
    assert_int_equal(command(&cable, LC_PRINTER_INQUIRY), 0);
    assert_int_equal(send_strip(&cable, 0, 0), 0);
    assert_int_equal(command(&cable, LC_PRINTER_DATA), LC_PRINTER_UNPROCESSED);
    assert_int_equal(print(&cable, 2, 0x13, 0xE4), LC_PRINTER_UNPROCESSED);
    lc_time began = cable.now;
    while (command(&cable, LC_PRINTER_INQUIRY) == (LC_PRINTER_BUSY | LC_PRINTER_FULL)) {
    }
    assert_int_equal((cable.now - began) / FEED, 2 * (1 + 2 + 3));
    assert_int_equal(command(&cable, LC_PRINTER_INITIALISE), LC_PRINTER_FULL);
    assert_int_equal(command(&cable, LC_PRINTER_INQUIRY), 0);
    const lc_print *printed = &cable.accessory.printer.print;
    assert_int_equal(printed->rows, 32);
    assert_int_equal(printed->feeds_before << 4 | printed->feeds_after, 0x13);
}

TEST(tiles_lie_twenty_to_a_row_and_the_palette_gives_their_shades) {
    static const uint8_t palettes[] = {0xE4, 0x00, 0x1B, 0xD2};
    static const char *const shades[] = {"\0\1\2\3", "\0\1\2\3", "\3\2\1\0", "\2\0\1\3"};
    uint8_t strip[STRIP] = {};
    strip[21 * 16 + 2 * 5] = 0x50; /* row 5 of the second tile of the second row */
    strip[21 * 16 + 2 * 5 + 1] = 0x30;
    for (size_t i = 0; i < sizeof palettes; i++) {
        lc_cable cable = cable_with_printer();
        send_packet(&cable, LC_PRINTER_DATA, false, strip, sizeof strip, 0);
        assert_int_equal(rows_printed(&cable, palettes[i]), 16);
        for (unsigned x = 0; x < 4; x++) {
            assert_int_equal(lc_printer_shade(&cable.accessory.printer, 8 + x, 13), shades[i][x]);
        }
    }
}

TEST(compressed_runs_repeat_a_byte_or_copy_several) {
    static const uint8_t packed[] = {0x80, 7, 0x02, 1, 0x82, 3, 0xFF, 9, 0x00, 4};
    lc_cable cable = cable_with_printer();
    send_packet(&cable, LC_PRINTER_DATA, true, packed, sizeof packed, 0);
    assert_int_equal(cable.accessory.printer.filled, 2 + 3 + 129 + 1);
    assert_memory_equal(cable.accessory.printer.buffer, "\7\7\1\x82\3\x09", 6);
    assert_memory_equal(cable.accessory.printer.buffer + 133, "\x09\4", 2);
}

TEST(a_packet_with_a_wrong_sum_is_reported_and_dropped) {
    lc_cable cable = cable_with_printer();
    assert_int_equal(send_strip(&cable, 0xFF, 1), LC_PRINTER_CHECKSUM_ERROR);
    assert_int_equal(send_strip(&cable, 0, 0), 0);
    assert_int_equal(rows_printed(&cable, 0xE4), 16);
    assert_int_equal(lc_printer_shade(&cable.accessory.printer, 0, 0), 0);
}

TEST(too_much_data_or_an_unknown_command_is_a_packet_error) {
    lc_cable cable = cable_with_printer();
    assert_int_equal(command(&cable, 0x07), LC_PRINTER_PACKET_ERROR);
    for (int strip = 1; strip <= 14; strip++) {
        assert_int_equal((send_strip(&cable, 0, 0) & LC_PRINTER_PACKET_ERROR) != 0, strip > 12);
    }
    assert_int_equal(rows_printed(&cable, 0xE4), 200);
}

TEST(a_picture_is_printed_only_once_an_empty_packet_has_ended_it) {
    lc_cable cable = cable_with_printer();
    send_strip(&cable, 0, 0);
    print(&cable, 1, 0, 0xE4);
    assert_int_equal(cable.accessory.printer.print_count, 0);
    assert_int_equal(rows_printed(&cable, 0xE4), 16);
}

TEST(a_silence_of_100_ms_loses_the_packet_and_the_picture) {
    for (lc_time silence = 95; silence <= 105; silence += 10) {
        lc_cable cable = cable_with_printer();
        send_strip(&cable, 0, 0);
        pass(&cable, silence * MILLISECOND);
        assert_int_equal(rows_printed(&cable, 0xE4), silence < 100 ? 16 : 0);
    }
    lc_cable cable = cable_with_printer();
    send_byte(&cable, 0x88);
    send_byte(&cable, 0x33);
    send_byte(&cable, LC_PRINTER_DATA);
    pass(&cable, 105 * (lc_time)MILLISECOND);
    assert_int_equal(command(&cable, LC_PRINTER_INQUIRY), 0);
}

TEST(while_it_prints_the_picture_stays_and_only_a_break_is_heeded) {
    lc_cable cable = cable_with_printer();
    send_strip(&cable, 0xFF, 0);
    command(&cable, LC_PRINTER_DATA);
    print(&cable, 9, 0, 0xE4);
    command(&cable, LC_PRINTER_INITIALISE);
    assert_true(send_strip(&cable, 0, 0) & LC_PRINTER_BUSY);
    assert_int_equal(lc_printer_shade(&cable.accessory.printer, 0, 0), 3);
    command(&cable, LC_PRINTER_BREAK);
    pass(&cable, FEED);
    assert_false(command(&cable, LC_PRINTER_INQUIRY) & LC_PRINTER_BUSY);
}

TEST(an_unplugged_printer_reads_as_ones_and_answers_again_once_plugged_in_mid_byte) {
    lc_cable cable = cable_with_printer();
    fault(&cable, LC_UNPLUG, 0);
    assert_int_equal(send_byte(&cable, 0x88), 0xFF);
    put(&cable, 0, LC_GB_SC, LC_GB_SC_START | LC_GB_SC_INTERNAL_CLOCK);
    pass(&cable, MILLISECOND / 3);
    fault(&cable, LC_PLUG, 0);
    pass(&cable, MILLISECOND);
    assert_int_equal(command(&cable, LC_PRINTER_INQUIRY), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_status_follows_a_print_as_in_captures_of_real_printers),
        cmocka_unit_test(tiles_lie_twenty_to_a_row_and_the_palette_gives_their_shades),
        cmocka_unit_test(compressed_runs_repeat_a_byte_or_copy_several),
        cmocka_unit_test(a_packet_with_a_wrong_sum_is_reported_and_dropped),
        cmocka_unit_test(too_much_data_or_an_unknown_command_is_a_packet_error),
        cmocka_unit_test(a_picture_is_printed_only_once_an_empty_packet_has_ended_it),
        cmocka_unit_test(a_silence_of_100_ms_loses_the_packet_and_the_picture),
        cmocka_unit_test(while_it_prints_the_picture_stays_and_only_a_break_is_heeded),
        cmocka_unit_test(
            an_unplugged_printer_reads_as_ones_and_answers_again_once_plugged_in_mid_byte),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
