/* States whose checksum is right and whose fields hold anything. The first byte picks a rig. Each
 * step then names a field and a place in it, and gives the bytes to put there. A state that is
 * refused must change nothing, and one that loads must play. */
#include "fuzz/fuzz.h"
#include "support/session.h"

#include <stdio.h>
#include <xxhash.h>

enum { MOST_FIELDS = 4096, CHECKSUM_SIZE = sizeof(uint64_t) };

static struct subject {
    const char *arguments;
    uint64_t frames;
    struct session *session;
    struct buffer state;
    uint64_t hash;
    struct stored_field {
        const char *name;
        size_t offset;
        uint32_t size;
    } fields[MOST_FIELDS];
    size_t field_count;
} subjects[] = {
    {"chaos.gb --fault 1:noise:1", .frames = 9},
    {"chaos.gba --rtc", .frames = 9},
    {"chaos.ngp", .frames = 9},
    {"four_player.gb --players 2 --cable four-player", .frames = 9},
    {"printer.gb --players 1 --cable printer", .frames = 9},
    {"sender.gba --single-pak", .frames = 9},
};

static void list_fields(struct subject *subject) {
    struct bytes rest = {subject->state.data, subject->state.size - CHECKSUM_SIZE};
    while (rest.size > 0) {
        assert(subject->field_count < MOST_FIELDS);
        struct stored_field *field = &subject->fields[subject->field_count];
        field->name = (const char *)rest.data;
        bytes_take(&rest, nullptr, strlen(field->name) + 1);
        bytes_take(&rest, &field->size, sizeof field->size);
        field->offset = (size_t)(rest.data - subject->state.data);
        bytes_take(&rest, nullptr, field->size);
        subject->field_count += field->size > 0;
    }
}

/* With LINKCABLE_FUZZ_TELL set, it says what it changes. */
static void change_field(const struct subject *subject, struct bytes *input, uint8_t *state) {
    const struct stored_field *field =
        &subject->fields[fuzz_number(input, 2) % subject->field_count];
    size_t place = fuzz_number(input, 2) % field->size;
    struct bytes value = fuzz_bytes(input, (size_t)1 << fuzz_number(input, 1) % 4);
    for (size_t i = 0; i < value.size && place + i < field->size; i++) {
        state[field->offset + place + i] = value.data[i];
        if (getenv("LINKCABLE_FUZZ_TELL")) {
            fprintf(stderr, "%s: byte %zu of %s (field %td) is %02X\n", subject->arguments,
                    place + i, field->name, field - subject->fields, value.data[i]);
        }
    }
}

static void try_input(struct bytes input) {
    const struct subject *subject = &subjects[fuzz_number(&input, 1) % COUNT_OF(subjects)];
    struct rig *rig = subject->session->rig;
    struct buffer state = {};
    buffer_assign(&state, buffer_bytes(&subject->state));
    while (input.size > 0) {
        change_field(subject, &input, state.data);
    }
    size_t size = state.size - CHECKSUM_SIZE;
    uint64_t checksum = XXH3_64bits_withSeed(state.data, size, rig_identity(rig));
    memcpy(&state.data[size], &checksum, sizeof checksum);
    if (rig_load(rig, buffer_bytes(&state))) {
        rig_step(rig, &(struct rig_input){}, OUTPUT_PICTURE | OUTPUT_SOUND);
        rig_step(rig, &(struct rig_input){.buttons = {BUTTON_A}}, 0);
        rig_battery(rig, 0);
        rig_load(rig, buffer_bytes(&subject->state));
    }
    assert(rig_hash(rig) == subject->hash);
    buffer_free(&state);
}

static void set_up(void) {
    for (struct subject *subject = subjects; subject < &subjects[COUNT_OF(subjects)]; subject++) {
        subject->session = session_open("%s", subject->arguments);
        session_run(subject->session, subject->frames, 0);
        rig_store(subject->session->rig, &subject->state);
        subject->hash = rig_hash(subject->session->rig);
        list_fields(subject);
        uint8_t seed[] = {(uint8_t)(subject - subjects), 99, 0, 0, 0, 0, 0};
        fuzz_add_seed(BYTES_OF(seed));
    }
}

const struct fuzz_target fuzz_target = {set_up, try_input, .short_run = 300};
