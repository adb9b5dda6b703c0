#include "console/gba/polling.h"

#include <string.h>

/* In plain steps. The balance only decides when to try, so it cannot change a result. */
enum {
    COST_OF_A_LOOK = 3,

    MOST_CREDIT = 2000,
    MOST_DEBT = COST_OF_A_LOOK * POLLING_STEPS
};

static unsigned slot_of(uint32_t fingerprint) {
    return fingerprint / (UINT32_MAX / POLLING_SLOTS + 1);
}

static void start_recording(struct polling *polling) {
    polling->phase = POLLING_RECORDS;
    polling->step_count = 0;
    polling->store_count = 0;
    polling->input_count = 0;
}

void polling_glimpse(struct polling *polling, uint32_t fingerprint) {
    uint32_t *seen = &polling->glimpses[slot_of(fingerprint)];
    if (*seen == fingerprint) {
        start_recording(polling);
    }
    *seen = fingerprint;
}

void polling_stop(struct polling *polling) {
    polling->phase = POLLING_OFF;
    if (polling->balance < 0) {
        polling->rest = -polling->balance;
        polling->balance = 0;
    }
}

static bool has_room(struct polling *polling, size_t wanted, size_t capacity) {
    if (polling->phase == POLLING_RECORDS && wanted > capacity) {
        polling_stop(polling);
    }
    return polling->phase == POLLING_RECORDS;
}

void polling_note_store(struct polling *polling, uint8_t *cell) {
    if (has_room(polling, polling->store_count + 1, POLLING_STORES)) {
        struct polling_store *store = &polling->stores[polling->store_count++];
        store->cell = cell;
        store->before = *cell;
    }
}

static void note_input(struct polling *polling, struct polling_input input) {
    if (has_room(polling, polling->input_count + 1, POLLING_INPUTS)) {
        polling->inputs[polling->input_count++] = input;
    }
}

void polling_note_input(struct polling *polling, const void *cells, size_t count) {
    for (const uint8_t *cell = cells; count > 0; cell++, count--) {
        note_input(polling, (struct polling_input){.cell = cell, .value = *cell});
    }
}

void polling_note_port(struct polling *polling, unsigned reg, uint16_t value) {
    note_input(polling, (struct polling_input){.reg = (uint16_t)reg, .value = value});
}

static bool inputs_hold(const struct polling *polling, struct console_link *link) {
    for (unsigned i = polling->steps[polling->first_step].first_input; i < polling->input_count;
         i++) {
        const struct polling_input *input = &polling->inputs[i];
        if (input->value != (input->cell ? *input->cell : link->peek(link, input->reg))) {
            return false;
        }
    }
    return true;
}

/* Takes the loop's stores back to see, and makes them again. */
static bool ram_has_come_round(struct polling *polling) {
    const struct polling_store *stores = polling->stores;
    unsigned first = polling->steps[polling->first_step].first_store;
    uint8_t latest[POLLING_STORES];
    bool is_same = true;
    for (unsigned i = first; i < polling->store_count; i++) {
        latest[i] = *stores[i].cell;
    }
    for (unsigned i = polling->store_count; i-- > first;) {
        *stores[i].cell = stores[i].before;
    }
    for (unsigned i = first; i < polling->store_count; i++) {
        is_same &= *stores[i].cell == latest[i];
        *stores[i].cell = latest[i];
    }
    return is_same;
}

static void end_step(struct polling *polling, struct polling_step *step, lc_time now) {
    step->ticks = (uint16_t)(now - step->start);
    for (unsigned i = step->first_store; i < polling->store_count; i++) {
        polling->stores[i].after = *polling->stores[i].cell;
    }
}

static void start_skipping(struct polling *polling, lc_time now) {
    const struct polling_step *first = &polling->steps[polling->first_step];
    polling->phase = POLLING_SKIPS;
    polling->next_step = polling->first_step;
    polling->period = (uint32_t)(now - first->start);
}

void polling_record(struct polling *polling, struct console_link *link, lc_time now,
                    uint32_t fingerprint) {
    unsigned count = polling->step_count;
    polling->balance -= COST_OF_A_LOOK;
    if (count == POLLING_STEPS || polling->balance < -MOST_DEBT) {
        polling_stop(polling);
        return;
    }
    if (count > 0) {
        end_step(polling, &polling->steps[count - 1], now);
    }
    polling->steps[count] = (struct polling_step){now, 0, (uint16_t)polling->store_count,
                                                  (uint16_t)polling->input_count};
    uint8_t *like = &polling->step_like[slot_of(fingerprint)];
    polling->first_step = *like;
    if (*like < count &&
        memcmp(&polling->states[*like], &polling->states[count], sizeof *polling->states) == 0 &&
        inputs_hold(polling, link) && ram_has_come_round(polling)) {
        start_skipping(polling, now);
    } else {
        *like = (uint8_t)polling->step_count++;
    }
}

void polling_check_inputs(struct polling *polling, struct console_link *link) {
    if (!inputs_hold(polling, link)) {
        start_recording(polling); /* the loop may well go on with its new input */
    }
}

static unsigned step_after(const struct polling *polling, unsigned step) {
    return step + 1 == polling->step_count ? polling->first_step : step + 1;
}

/* Whole rounds leave nothing behind, so only the last part of one is gone through. */
const struct polling_state *polling_skip(struct polling *polling, uint32_t *ticks) {
    uint32_t rounds = *ticks / polling->period;
    uint32_t passed = rounds * polling->period;
    uint32_t saved = rounds * (polling->step_count - polling->first_step);
    unsigned at = polling->next_step;
    for (; passed < *ticks; at = step_after(polling, at), saved++) {
        const struct polling_step *step = &polling->steps[at];
        for (unsigned i = step[0].first_store; i < step[1].first_store; i++) {
            *polling->stores[i].cell = polling->stores[i].after;
        }
        passed += step->ticks;
    }
    polling->next_step = at;
    polling->balance += polling->balance < MOST_CREDIT ? (int)saved : 0;
    *ticks = passed;
    return &polling->states[at];
}
