/* Each case holds every unit to a whole timeline of a multiplayer round: what software could see
 * change in SIOCNT, RCNT and the four words, and when. */
#include "bare_cable.h"

#include <stdio.h>
#include <string.h>

enum {
    MULTIPLAYER = LC_GBA_SIOCNT_MULTIPLAYER | LC_GBA_SIOCNT_IRQ,
    FASTEST = 3,
    TIMEOUT = 512,
    START = 10, /* when the first start bit begins */
    NO_PLACE = -1
};

static const lc_time bit_ticks[] = {1748, 437, 291, 146};

/* All but SD, which carries the bits. */
struct view {
    unsigned siocnt;
    unsigned rcnt;
    unsigned words[4];
    bool has_interrupted;
};

struct timeline {
    char text[1024];
};

static void note(struct timeline *timeline, lc_time time, struct view view) {
    struct timeline line;
    snprintf(line.text, sizeof line.text, "SIOCNT %04X RCNT %X %04X %04X %04X %04X%s\n",
             view.siocnt, view.rcnt, view.words[0], view.words[1], view.words[2], view.words[3],
             view.has_interrupted ? " IRQ" : "");
    size_t length = strlen(timeline->text);
    size_t size = strlen(line.text);
    if (length < size || strcmp(timeline->text + length - size, line.text) != 0) {
        snprintf(timeline->text + length, sizeof timeline->text - length, "%d: %s", (int)time,
                 line.text);
    }
}

static struct view view_of(lc_cable *cable, int unit) {
    struct view view = {get(cable, unit, LC_GBA_SIOCNT) & ~(unsigned)LC_GBA_SIOCNT_SD,
                        get(cable, unit, LC_GBA_RCNT) & (LC_SC | LC_SI | LC_SO),
                        .has_interrupted = cable->ends[unit].interrupt_at != LC_NEVER};
    for (unsigned place = 0; place < 4; place++) {
        view.words[place] = get(cable, unit, LC_GBA_SIOMULTI0 + 2 * place);
    }
    return view;
}

static unsigned word_of(int unit) {
    return 0x1234U + 0x2111U * (unsigned)unit;
}

/* A round as GBATEK and the mGBA suite's timings describe it. */
struct round {
    unsigned baud;
    int senders[4]; /* units, in the order of their words */
    int sender_count;
    int spoilt_word; /* from 1; or 0 */
    lc_time lateness[4];
};

static void set_line(struct view *view, unsigned line, bool is_high) {
    view->rcnt = is_high ? view->rcnt | line : view->rcnt & ~line;
    view->siocnt &= ~(unsigned)LC_GBA_SIOCNT_SI;
    view->siocnt |= view->rcnt & LC_SI ? LC_GBA_SIOCNT_SI : 0;
}

static struct timeline expected_of(const struct round *round, int unit) {
    int place = NO_PLACE;
    for (int i = 0; i < round->sender_count; i++) {
        place = round->senders[i] == unit ? i : place;
    }
    struct timeline timeline = {};
    struct view view = {MULTIPLAYER | round->baud | LC_GBA_SIOCNT_BUSY, LC_SO,
                        .words = {0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF}};
    set_line(&view, LC_SI, place != 0);
    lc_time time = START;
    for (int done = 1; done <= round->sender_count; done++) {
        note(&timeline, time, view);
        time += 18 * bit_ticks[round->baud];
        view.words[done - 1] = word_of(round->senders[done - 1]);
        view.siocnt |= done == round->spoilt_word ? LC_GBA_SIOCNT_ERROR : 0;
        view.siocnt |= done == place ? (unsigned)place << LC_GBA_SIOCNT_ID_SHIFT : 0;
        set_line(&view, LC_SI, place == NO_PLACE || done < place);
        set_line(&view, LC_SO, place == NO_PLACE || done <= place);
    }
    if (round->sender_count < 4) {
        note(&timeline, time, view);
        time += TIMEOUT;
    }
    set_line(&view, LC_SC | LC_SO, true);
    set_line(&view, LC_SI, place != 0);
    view.siocnt &= ~(unsigned)LC_GBA_SIOCNT_BUSY;
    view.siocnt |= place == NO_PLACE ? LC_GBA_SIOCNT_ERROR : 0;
    view.has_interrupted = !round->lateness[unit];
    note(&timeline, time, view);
    view.has_interrupted = true;
    note(&timeline, time + round->lateness[unit], view);
    return timeline;
}

static lc_cable chain(int units, unsigned baud) {
    lc_cable cable = cable_with(LC_CHAIN, units, (lc_port_config){.kind = LC_PORT_GBA});
    for (int unit = 0; unit < units; unit++) {
        put(&cable, unit, LC_GBA_RCNT, 0);
        put(&cable, unit, LC_GBA_SIOCNT, MULTIPLAYER | baud);
        put(&cable, unit, LC_GBA_SIOMLT_SEND, word_of(unit));
    }
    pass(&cable, 1);
    return cable;
}

/* The units in `untouched` must see nothing at all. */
static void check_round(lc_cable cable, struct round round, unsigned untouched) {
    struct timeline found[4] = {};
    lc_cable_advance(&cable, START - 2, nullptr);
    struct timeline before[4] = {};
    for (int unit = 0; unit < cable.end_count; unit++) {
        note(&before[unit], START, view_of(&cable, unit));
    }
    put(&cable, round.senders[0], LC_GBA_SIOCNT, MULTIPLAYER | round.baud | LC_GBA_SIOCNT_BUSY);
    for (lc_time time = START; time != LC_NEVER; time = cable.next_event) {
        lc_cable_advance(&cable, time, nullptr);
        for (int unit = 0; unit < cable.end_count; unit++) {
            note(&found[unit], time, view_of(&cable, unit));
        }
    }
    for (int unit = 0; unit < cable.end_count; unit++) {
        struct timeline expected = untouched >> unit & 1 ? before[unit] : expected_of(&round, unit);
        assert_string_equal(found[unit].text, expected.text);
    }
}

TEST(the_expected_timeline_is_the_published_one) {
    assert_string_equal(expected_of(&(struct round){FASTEST, {0, 1}, .sender_count = 2}, 1).text,
                        "10: SIOCNT 6087 RCNT C FFFF FFFF FFFF FFFF\n"
                        "2638: SIOCNT 6093 RCNT 8 1234 FFFF FFFF FFFF\n"
                        "5266: SIOCNT 6093 RCNT 0 1234 3345 FFFF FFFF\n"
                        "5778: SIOCNT 6017 RCNT D 1234 3345 FFFF FFFF IRQ\n");
}

TEST(one_to_four_units_at_every_rate_as_parent_and_as_child) {
    for (int units = 1; units <= 4; units++) {
        for (unsigned baud = 0; baud < 4; baud++) {
            check_round(chain(units, baud),
                        (struct round){baud, {0, 1, 2, 3}, .sender_count = units}, 0);
        }
    }
}

TEST(a_reversed_chain_has_its_parent_and_its_ids_the_other_way_round) {
    for (int units = 2; units <= 4; units++) {
        lc_cable cable = chain(units, FASTEST);
        fault(&cable, LC_REVERSE, 0);
        check_round(cable,
                    (struct round){FASTEST,
                                   {units - 1, units - 2, units - 3, units - 4},
                                   .sender_count = units},
                    0);
    }
}

TEST(past_a_break_in_the_chain_units_hear_the_words_send_none_and_get_the_error_bit) {
    for (int broken = 1; broken < 4; broken++) {
        lc_cable cable = chain(4, FASTEST);
        lc_cable_fault(&cable, &(lc_fault){LC_CUT, broken, .lines = LC_SI}, nullptr);
        check_round(cable, (struct round){FASTEST, {0, 1, 2}, .sender_count = broken}, 0);
        fault(&cable, LC_MEND, broken);
        check_round(cable, (struct round){FASTEST, {0, 1, 2, 3}, .sender_count = 4}, 0);
    }
}

TEST(an_absent_unit_sees_nothing_and_cuts_off_those_after_it) {
    for (int absent = 1; absent < 4; absent++) {
        lc_cable cable = chain(4, FASTEST);
        fault(&cable, LC_UNPLUG, absent);
        check_round(cable, (struct round){FASTEST, {0, 1, 2}, .sender_count = absent},
                    1U << absent);
    }
}

TEST(a_bad_stop_bit_sets_everyones_error_bit_as_its_word_ends_and_the_round_goes_on) {
    for (int spoilt = 0; spoilt < 4; spoilt++) {
        lc_cable cable = chain(4, spoilt & FASTEST);
        fault(&cable, LC_BAD_STOP_BIT, spoilt);
        check_round(
            cable, (struct round){spoilt & FASTEST, {0, 1, 2, 3}, 4, .spoilt_word = spoilt + 1}, 0);
    }
}

TEST(a_late_interrupt_comes_after_the_busy_bit_has_cleared) {
    lc_cable cable = chain(3, FASTEST);
    lc_cable_fault(&cable, &(lc_fault){LC_LATE_INTERRUPT, 1, .amount = 600}, nullptr);
    check_round(cable, (struct round){FASTEST, {0, 1, 2}, 3, .lateness = {0, 600}}, 0);
}

TEST(a_childs_start_bit_changes_nothing_in_the_round_that_follows) {
    lc_cable cable = chain(2, FASTEST);
    put(&cable, 1, LC_GBA_SIOCNT, MULTIPLAYER | FASTEST | LC_GBA_SIOCNT_BUSY);
    check_round(cable, (struct round){FASTEST, {0, 1}, .sender_count = 2}, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_expected_timeline_is_the_published_one),
        cmocka_unit_test(one_to_four_units_at_every_rate_as_parent_and_as_child),
        cmocka_unit_test(a_reversed_chain_has_its_parent_and_its_ids_the_other_way_round),
        cmocka_unit_test(
            past_a_break_in_the_chain_units_hear_the_words_send_none_and_get_the_error_bit),
        cmocka_unit_test(an_absent_unit_sees_nothing_and_cuts_off_those_after_it),
        cmocka_unit_test(
            a_bad_stop_bit_sets_everyones_error_bit_as_its_word_ends_and_the_round_goes_on),
        cmocka_unit_test(a_late_interrupt_comes_after_the_busy_bit_has_cleared),
        cmocka_unit_test(a_childs_start_bit_changes_nothing_in_the_round_that_follows),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
