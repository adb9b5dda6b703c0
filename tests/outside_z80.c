/* outside_z80 FOLDER: runs the JSON cases of SingleStepTests/z80, one instruction each. */
#include "console/ngp/z80/z80.h"

#include <glob.h>
#include <jansson.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MEMORY_SIZE = 0x10000, FAILURES_SHOWN = 20 };

/* The lower half of memory is the bus's RAM, and the upper half is behind its callbacks. */
struct machine {
    struct z80_bus bus;
    struct z80 z80;
    uint8_t memory[MEMORY_SIZE];
    const json_t *expected_ports; /* of [port, value, "r" or "w"] */
    size_t port_accesses;
    bool port_was_wrong;
};

struct tally {
    unsigned long passed;
    unsigned long failed;
};

#define F(member) FIELD_OF(struct z80, member)
#define OTHER(pair) {#pair "_", offsetof(struct z80, other_##pair), sizeof(uint16_t), 0, 0}
static const struct field registers[] = {
    F(a),
    F(f),
    F(b),
    F(c),
    F(d),
    F(e),
    F(h),
    F(l),
    F(ix),
    F(iy),
    F(sp),
    F(pc),
    F(wz),
    F(i),
    F(r),
    F(q),
    F(iff1),
    F(iff2),
    OTHER(af),
    OTHER(bc),
    OTHER(de),
    OTHER(hl),
    {"im", offsetof(struct z80, interrupt_mode), sizeof(uint8_t), 0, 0},
};
#undef OTHER
#undef F

static uint16_t number_named(const json_t *object, const char *name) {
    return (uint16_t)json_integer_value(json_object_get(object, name));
}

static uint16_t number_at(const json_t *array, size_t index) {
    return (uint16_t)json_integer_value(json_array_get(array, index));
}

static uint8_t read_memory(struct z80_bus *bus, uint16_t address) {
    return CONTAINER_OF(bus, struct machine, bus)->memory[address];
}

static void write_memory(struct z80_bus *bus, uint16_t address, uint8_t value) {
    CONTAINER_OF(bus, struct machine, bus)->memory[address] = value;
}

/* Returns the byte that the case has for this access. */
static uint8_t access_port(struct machine *machine, uint16_t port, const char *direction) {
    const json_t *expected = json_array_get(machine->expected_ports, machine->port_accesses++);
    const char *expected_direction = json_string_value(json_array_get(expected, 2));
    machine->port_was_wrong |= !expected_direction || strcmp(expected_direction, direction) != 0 ||
                               number_at(expected, 0) != port;
    return (uint8_t)number_at(expected, 1);
}

static uint8_t read_port(struct z80_bus *bus, uint16_t port) {
    return access_port(CONTAINER_OF(bus, struct machine, bus), port, "r");
}

static void write_port(struct z80_bus *bus, uint16_t port, uint8_t value) {
    struct machine *machine = CONTAINER_OF(bus, struct machine, bus);
    if (access_port(machine, port, "w") != value) {
        machine->port_was_wrong = true;
    }
}

static void load_state(struct machine *machine, const json_t *state) {
    for (size_t i = 0; i < COUNT_OF(registers); i++) {
        uint16_t value = number_named(state, registers[i].name);
        memcpy((char *)&machine->z80 + registers[i].offset, &value, registers[i].size);
    }
    if (number_named(state, "ei")) {
        machine->z80.last_step = Z80_AFTER_EI;
    } else if (number_named(state, "p")) {
        machine->z80.last_step = Z80_AFTER_IFF2_READ;
    }
    const json_t *cells = json_object_get(state, "ram");
    for (size_t i = 0; i < json_array_size(cells); i++) {
        const json_t *cell = json_array_get(cells, i);
        machine->memory[number_at(cell, 0)] = (uint8_t)number_at(cell, 1);
    }
}

/* Returns the name of the first thing that differs, or null. */
static const char *difference(const struct machine *found, const struct machine *expected) {
    for (size_t i = 0; i < COUNT_OF(registers); i++) {
        if (memcmp((const char *)&found->z80 + registers[i].offset,
                   (const char *)&expected->z80 + registers[i].offset, registers[i].size) != 0) {
            return registers[i].name;
        }
    }
    /* The cases do not record that RETN holds off an interrupt. */
    uint8_t last_step = found->z80.last_step;
    if ((last_step == Z80_AFTER_RETN ? Z80_AFTER_OTHER : last_step) != expected->z80.last_step) {
        return "ei or p";
    }
    if (memcmp(found->memory, expected->memory, MEMORY_SIZE) != 0) {
        return "ram";
    }
    if (found->port_was_wrong || found->port_accesses != json_array_size(found->expected_ports)) {
        return "ports";
    }
    return found->z80.clock != expected->z80.clock ? "cycles" : nullptr;
}

static const char *run_case(const json_t *test) {
    struct machine found = {
        .bus = {.ram = found.memory,
                .ram_mask = UINT16_MAX,
                .ram_end = MEMORY_SIZE / 2,
                .until = 1,
                .read = read_memory,
                .write = write_memory,
                .in = read_port,
                .out = write_port},
        .expected_ports = json_object_get(test, "ports"),
    };
    load_state(&found, json_object_get(test, "initial"));
    z80_run(&found.z80, &found.bus);

    struct machine expected = {.z80.clock = json_array_size(json_object_get(test, "cycles"))};
    load_state(&expected, json_object_get(test, "final"));
    return difference(&found, &expected);
}

static void run_file(const char *path, struct tally *tally) {
    json_t *tests = json_load_file(path, 0, nullptr);
    if (json_array_size(tests) == 0) {
        printf("%s: no cases could be read\n", path);
        tally->failed++;
    }
    for (size_t i = 0; i < json_array_size(tests); i++) {
        const char *wrong = run_case(json_array_get(tests, i));
        if (!wrong) {
            tally->passed++;
        } else if (tally->failed++ < FAILURES_SHOWN) {
            printf("%s, case %zu: wrong %s\n", path, i, wrong);
        }
    }
    json_decref(tests);
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: outside_z80 FOLDER\n", stderr);
        return EXIT_FAILURE;
    }
    char pattern[PATH_MAX];
    snprintf(pattern, sizeof(pattern), "%s/*.json", argv[1]);
    glob_t files;
    if (glob(pattern, 0, nullptr, &files) != 0) {
        fprintf(stderr, "There are no JSON files in %s.\n", argv[1]);
        return EXIT_FAILURE;
    }
    struct tally tally = {};
    for (size_t i = 0; i < files.gl_pathc; i++) {
        run_file(files.gl_pathv[i], &tally);
    }
    globfree(&files);
    printf("%lu cases passed, %lu failed\n", tally.passed, tally.failed);
    return tally.failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
