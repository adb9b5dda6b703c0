/* The session's very bytes, with the test as both the Pocket's BIOS and the other console. */
#include "support/check.h"

#define LK_COM_ALIASES
#include "lk_ngp.h"
#include "lk_pipe.h"
#include "lk_session.h"

#include <string.h>

enum { HELLO_FRAME = LK_FRAME_OVERHEAD + LK_HELLO_SIZE };

static struct bios {
    uint8_t sent[1024];
    size_t sent_count;
    size_t room;
    uint8_t coming[256];
    size_t coming_count;
    bool has_peer;
    bool is_receiving;
} bios;

void com_init(void) {
    bios = (struct bios){.room = sizeof bios.sent};
    lk_pipe.chance = 0;
}

void com_rts_on(void) {
}

void com_send_start(void) {
}

void com_recv_start(void) {
    bios.is_receiving = true;
}

lk_u8 lk_com_has_peer(void) {
    return bios.has_peer;
}

lk_u8 com_send_block(const lk_u8 *bytes, lk_u8 count) {
    for (; count && bios.sent_count < bios.room; count--) {
        bios.sent[bios.sent_count++] = *bytes++;
    }
    return count;
}

lk_u8 com_get_data(lk_u8 *byte) {
    if (!bios.coming_count) {
        return COM_BUF_EMPTY;
    }
    *byte = bios.coming[0];
    memmove(bios.coming, bios.coming + 1, --bios.coming_count);
    return COM_BUF_OK;
}

static void deliver(uint8_t type, const uint8_t *body, uint8_t size) {
    uint8_t *frame = bios.coming + bios.coming_count;
    memcpy(frame, (uint8_t[]){LK_MAGIC, type, 0}, LK_FRAME_BODY);
    memcpy(frame + LK_FRAME_BODY, body, size);
    frame[LK_FRAME_BODY + size] = lk_frame_check(frame, size + LK_FRAME_OVERHEAD);
    bios.coming_count += size + (size_t)LK_FRAME_OVERHEAD;
}

static lk_u8 hear_hello(unsigned token, uint8_t flags, unsigned echo) {
    deliver(LK_HELLO,
            (uint8_t[]){2, 1, (uint8_t)(token >> 8), (uint8_t)token, flags, (uint8_t)(echo >> 8),
                        (uint8_t)echo},
            LK_HELLO_SIZE);
    return lk_update(0);
}

static size_t hellos_in(int frames) {
    bios.sent_count = 0;
    while (frames--) {
        lk_update(0);
    }
    return bios.sent_count / HELLO_FRAME;
}

static void open_with_peer(void) {
    lk_open(1, 0);
    bios.has_peer = true;
}

static void become_host(void) {
    open_with_peer();
    hellos_in(20);
    assert_int_equal(hear_hello(0x0011, 0, lk_session.token), LK_READY);
    hellos_in(7);
}

TEST(nothing_is_sent_or_received_before_cable_detect) {
    lk_open(1, 0);
    assert_int_equal(hellos_in(50), 0);
    assert_false(bios.is_receiving);
    bios.has_peer = true;
    assert_int_equal(hellos_in(1), 1);
    assert_true(bios.is_receiving);
}

TEST(hellos_come_in_a_burst_of_eight_and_then_every_eighth_frame) {
    open_with_peer();
    assert_int_equal(hellos_in(8), 8);
    assert_int_equal(hellos_in(80), 10);
}

TEST(each_kind_of_frame_has_the_published_bytes) {
    open_with_peer();
    lk_force_role(LK_HOST);
    hear_hello(0x1234, 0, lk_session.token);
    lk_send((const lk_u8 *)"\x42");
    lk_close();
    assert_memory_equal(bios.sent,
                        "\xA5\x01\x00\x02\x01\xFF\xF0\x01\x12\x34\x60"
                        "\xA5\x02\x01\x42\x1F"
                        "\xA5\x03\x02\x5F",
                        20);
}

TEST(the_first_hello_freezes_the_token_and_only_its_echo_decides) {
    open_with_peer();
    hellos_in(20);
    assert_int_equal(hear_hello(0x4000, 0, 0), LK_SEARCHING);
    unsigned token = lk_session.token;
    assert_int_equal(hellos_in(7), 7);
    assert_int_equal(hear_hello(0x4000, 0, token - 0x10), LK_SEARCHING);
    assert_int_equal(hear_hello(0x4000, 0, token), LK_READY);
    assert_int_equal(lk_session.player, 1);
}

TEST(an_unready_peer_gets_one_answer_and_a_new_token_a_new_election) {
    become_host();
    bios.sent_count = 0;
    hear_hello(0x0011, LK_HELLO_IS_READY, lk_session.token);
    assert_int_equal(bios.sent_count, 0);
    assert_int_equal(hear_hello(0x0011, 0, lk_session.token), LK_READY);
    assert_int_equal(bios.sent_count, HELLO_FRAME);
    assert_int_equal(hellos_in(3), 0);
    assert_int_equal(hear_hello(0x7777, 0, lk_session.token), LK_SEARCHING);
}

TEST(version_one_is_a_mismatch_until_a_good_hello_comes) {
    open_with_peer();
    deliver(LK_HELLO, (uint8_t[]){1, 1, 0x09, 0xA3, 0}, LK_HELLO_SIZE_IN_VERSION_1);
    assert_true(hellos_in(300) > 30);
    assert_int_equal(lk_session.state, LK_MISMATCH);
    assert_int_equal(hear_hello(0x0011, 0, 0), LK_SEARCHING);
}

TEST(packets_count_only_when_ready_and_queue_in_order_until_it_is_full) {
    open_with_peer();
    deliver(LK_DATA, (uint8_t[]){9}, 1);
    lk_update(0);
    assert_null(lk_receive());
    assert_false(lk_send((const lk_u8 *)"x"));

    become_host();
    for (int i = 0; i < LK_QUEUE_LENGTH + 2; i++) {
        deliver(LK_DATA, (uint8_t[]){(uint8_t)i}, 1);
    }
    lk_update(0);
    for (int i = 0; i < LK_QUEUE_LENGTH; i++) {
        const struct lk_packet *packet = lk_receive();
        assert_int_equal(packet->player, 1);
        assert_int_equal(packet->payload[0], i);
    }
    assert_null(lk_receive());
    assert_int_equal(lk_session.dropped, 2);
}

TEST(a_frame_that_meets_a_full_ring_is_finished_before_any_other) {
    become_host();
    bios.sent_count = 0;
    bios.room = 2;
    assert_true(lk_send((const lk_u8 *)"a"));
    assert_false(lk_send((const lk_u8 *)"b"));
    bios.room = sizeof bios.sent;
    lk_update(0);
    assert_int_equal(bios.sent_count, 5);
    assert_int_equal(bios.sent[LK_FRAME_BODY], 'a');
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_is_sent_or_received_before_cable_detect),
        cmocka_unit_test(hellos_come_in_a_burst_of_eight_and_then_every_eighth_frame),
        cmocka_unit_test(each_kind_of_frame_has_the_published_bytes),
        cmocka_unit_test(the_first_hello_freezes_the_token_and_only_its_echo_decides),
        cmocka_unit_test(an_unready_peer_gets_one_answer_and_a_new_token_a_new_election),
        cmocka_unit_test(version_one_is_a_mismatch_until_a_good_hello_comes),
        cmocka_unit_test(packets_count_only_when_ready_and_queue_in_order_until_it_is_full),
        cmocka_unit_test(a_frame_that_meets_a_full_ring_is_finished_before_any_other),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
