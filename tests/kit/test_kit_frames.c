/* The frame parser, as a listener on the host uses it. */
#include "support/check.h"

#include "lk_frame.h"

#include <string.h>

struct finds {
    int frames;
    int damaged;
    uint8_t last[LK_LONGEST_FRAME];
    uint8_t last_size;
};

static void feed(struct lk_parser *parser, const uint8_t *bytes, size_t count,
                 struct finds *finds) {
    for (size_t i = 0; i < count; i++) {
        lk_parser_put(parser, bytes[i]);
        for (lk_u8 parsed = lk_parser_next(parser); parsed; parsed = lk_parser_next(parser)) {
            finds->frames += parsed == LK_PARSED_FRAME;
            finds->damaged += parsed == LK_PARSED_DAMAGE;
            finds->last_size = parser->size;
            memcpy(finds->last, parser->bytes, parser->size);
        }
    }
}

static struct finds parse(uint8_t payload_size, const char *bytes, size_t count) {
    struct lk_parser parser;
    struct finds finds = {};
    lk_parser_start(&parser, payload_size);
    feed(&parser, (const uint8_t *)bytes, count, &finds);
    return finds;
}

#define PARSE(payload_size, literal) parse(payload_size, literal, sizeof(literal) - 1)

static void check_one_frame(struct finds finds, int type, int size) {
    assert_int_equal(finds.frames, 1);
    assert_int_equal(finds.damaged, 0);
    assert_int_equal(finds.last[LK_FRAME_TYPE], type);
    assert_int_equal(finds.last_size, size);
}

TEST(frames_of_both_versions_are_found) {
    check_one_frame(PARSE(4, "\xA5\x01\x00\x01\x08\x09\xA3\x00\xEC"), LK_HELLO, 9);
    check_one_frame(PARSE(4, "\xA5\x01\x07\x02\x04\x01\x23\x01\x00\x45\x22"), LK_HELLO, 11);
    check_one_frame(PARSE(8, "\xA5\x02\x00\xF0\x42\x42\x4D\x41\x4E\x12\x40\xFE"), LK_DATA, 12);
    check_one_frame(PARSE(4, "\xFF\xA5\xA5\x03\x10\x49"), LK_BYE, 4);
}

TEST(a_wrong_check_is_damage_and_its_bytes_can_be_seen) {
    struct finds finds = PARSE(4, "\xA5\x03\x10\x48");
    assert_int_equal(finds.frames, 0);
    assert_int_equal(finds.damaged, 1);
    assert_int_equal(lk_frame_check(finds.last, finds.last_size), 0x49);
}

/* A parser that looked only past the end of a bad frame would lock on to the payload for ever. */
TEST(a_lost_byte_costs_one_frame_even_if_every_payload_looks_like_a_start) {
    for (size_t lost = 0; lost < 8; lost++) {
        uint8_t frame[] = {LK_MAGIC, LK_DATA, 0, LK_MAGIC, LK_DATA, 7, 7, 0};
        struct lk_parser parser;
        struct finds finds = {};
        lk_parser_start(&parser, 4);
        for (uint8_t sequence = 0; sequence < 10; sequence++) {
            frame[LK_FRAME_SEQUENCE] = sequence;
            frame[7] = lk_frame_check(frame, sizeof frame);
            feed(&parser, frame, lost, &finds);
            feed(&parser, frame + lost + (sequence == 2), 8 - lost - (sequence == 2), &finds);
        }
        assert_int_equal(finds.frames, 9);
    }
}

TEST(any_bytes_leave_room_for_the_next_and_the_parser_recovers) {
    static const uint8_t likely[] = {LK_MAGIC, LK_MAGIC, LK_HELLO, LK_DATA, LK_BYE, 0x5A};
    static const uint8_t quiet[LK_LONGEST_FRAME];
    uint64_t seed = 1;
    for (uint8_t size = 1; size <= LK_LONGEST_BODY; size++) {
        struct lk_parser parser;
        struct finds finds = {};
        lk_parser_start(&parser, size);
        for (int i = 0; i < 20000; i++) {
            feed(&parser, &likely[random_below(&seed, sizeof likely)], 1, &finds);
            assert_true(parser.count < sizeof parser.bytes);
        }
        feed(&parser, quiet, sizeof quiet, &finds);
        finds = (struct finds){};
        feed(&parser, (const uint8_t *)"\xA5\x03\x10\x49", 4, &finds);
        check_one_frame(finds, LK_BYE, 4);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_of_both_versions_are_found),
        cmocka_unit_test(a_wrong_check_is_damage_and_its_bytes_can_be_seen),
        cmocka_unit_test(a_lost_byte_costs_one_frame_even_if_every_payload_looks_like_a_start),
        cmocka_unit_test(any_bytes_leave_room_for_the_next_and_the_parser_recovers),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
