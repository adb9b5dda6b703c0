/* A Game Boy program made up at random. It runs every legal opcode on every kind of memory, writes
 * the screen's, the timer's and the sound's registers at any moment, and waits in loops. */
#ifndef TESTS_SUPPORT_RANDOM_GB_H
#define TESTS_SUPPORT_RANDOM_GB_H

#include "support/check.h"
#include "support/files.h"

#include <string.h>

enum { PROGRAM_START = 0x150, PROGRAM_END = 0x7F00, SUBROUTINE = 0x7FF0, ROM_SIZE = 0x8000 };

struct program {
    uint8_t rom[ROM_SIZE];
    size_t at;
    uint64_t seed;
};

#define EMIT(program, ...)                                                                         \
    emit(program, (const unsigned[]){__VA_ARGS__}, COUNT_OF(((unsigned[]){__VA_ARGS__})))
#define ONE_OF(program, ...)                                                                       \
    ((const unsigned[]){__VA_ARGS__})[below(program, COUNT_OF(((unsigned[]){__VA_ARGS__})))]
#define LOW_HIGH(word) (unsigned)(word) % 256, (unsigned)(word) / 256

static unsigned below(struct program *program, unsigned bound) {
    return random_below(&program->seed, bound);
}

static void emit(struct program *program, const unsigned *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        program->rom[program->at++] = (uint8_t)bytes[i];
    }
}

static void emit_write(struct program *program, unsigned reg, unsigned value) {
    EMIT(program, 0x3E, value, 0xE0, reg); /* ld a,value; ldh (reg),a */
}

static unsigned any_address(struct program *program) {
    unsigned area = ONE_OF(program, 0x4000, 0x8000, 0x9800, 0xA000, 0xC000, 0xCFE0, 0xF000, 0xFE00,
                           0xFF90, 0xFF08);
    return area + below(program, area < 0xC000 ? 0x800 : area == 0xFF08 ? 1 : 0x50);
}

/* All but those that jump, move the stack, stop the CPU or are illegal. */
static void emit_plain_instruction(struct program *program) {
    static const char others[] = "\x10\x18\x20\x28\x30\x38\x31\x33\x3B\x76";
    unsigned opcode = below(program, 0xC8);
    unsigned address = any_address(program);
    unsigned byte = below(program, 256);
    EMIT(program, opcode < 0x20 && opcode % 8 == 2 ? opcode / 16 * 16 + 1 : 0x21,
         LOW_HIGH(address));
    if (opcode >= 0xC0) {
        EMIT(program, 0xC6 + opcode % 8 * 8, byte, 0xCB, below(program, 256));
    } else if (!memchr(others, (int)opcode, sizeof others - 1)) {
        EMIT(program, opcode);
        if (opcode == 0x08 || (opcode < 0x40 && opcode % 16 == 1)) {
            EMIT(program, LOW_HIGH(address));
        } else if (opcode < 0x40 && opcode % 8 == 6) {
            EMIT(program, byte);
        }
    }
}

static void emit_jumps(struct program *program) {
    unsigned condition = 8 * below(program, 4);
    unsigned pair = 16 * below(program, 4);
    unsigned stack = ONE_OF(program, 0xD001, 0xD800, 0xFFFE, 0xF7F1);
    EMIT(program, 0x31, LOW_HIGH(stack), 0xC5 + pair,
         0xC1 + 16 * below(program, 4));                              /* push, pop */
    EMIT(program, 0x20 + condition, 1, 0x3C);                         /* jr over inc a */
    EMIT(program, 0xC2 + condition, LOW_HIGH(program->at + 4), 0x04); /* jp over inc b */
    EMIT(program, ONE_OF(program, 0xCD, 0xC4 + condition), LOW_HIGH(SUBROUTINE + condition / 4));
    EMIT(program, 0xC7 + 8 * below(program, 8));                                     /* rst */
    EMIT(program, 0xE8, 0xF3, 0x33, 0xF8, below(program, 256), 0xF8, 0, 0xF9, 0x3B); /* on SP */
    EMIT(program, 0x21, LOW_HIGH(program->at + 5), 0xE9, 0x0C); /* jp hl over inc c */
}

static void emit_register_write(struct program *program) {
    unsigned value = below(program, 256);
    unsigned reg = ONE_OF(program, 0x00, 0x04, 0x05, 0x06, 0x07, 0x40, 0x41, 0x42, 0x43, 0x45, 0x47,
                          0x48, 0x49, 0x4A, 0x4B, 0x4F, 0x69, 0x6B, 0x70, 0xFF);
    emit_write(program, reg,
               reg == 0x40   ? value | 0x80
               : reg == 0xFF ? value | 1
               : reg == 0x06 ? value / 2
                             : value);
    emit_write(program, 0x10 + below(program, 0x16), below(program, 256)); /* sound */
    emit_write(program, 0x30 + below(program, 0x10), value);
    EMIT(program, 0x0E, below(program, 0x80), 0xF2, 0xEA,
         LOW_HIGH(0xC100 + value)); /* keep a register */
    EMIT(program, 0xFA, LOW_HIGH(0xC000 + value), 0x0E, 0xA0, 0xE2);
}

static void emit_wait(struct program *program) {
    unsigned reg = ONE_OF(program, 0x04, 0x41, 0x44, 0x44, 0x41, 0x04, 0x41, 0x44, 0x80);
    switch (below(program, 8)) {
    case 0: /* for a transfer of its own */
        emit_write(program, 0x02, 0x81 + 2 * below(program, 2));
        EMIT(program, 0xF0, 0x02, 0x87, 0x38, 0xFB);
        break;
    case 1: /* listens, and counts down in RAM */
        emit_write(program, 0x02, 0x80);
        EMIT(program, 0x21, LOW_HIGH(0xC200), 0x35, 0x20, 0xFD);
        break;
    case 2: /* runs code in high RAM, which may start OAM DMA */
        EMIT(program, 0x3E, 0xC0, 0xCD, ONE_OF(program, 0x84, 0x86), 0xFF);
        break;
    default: /* for a change, reading the buttons meanwhile */
        EMIT(program, 0xF0, reg, 0x47, 0xF0, 0x00, 0xF0, reg, 0xB8, 0x28, 0xF9);
        break;
    }
}

static void emit_rarity(struct program *program) {
    switch (below(program, 4)) {
    case 0:
        EMIT(program, 0x76, 0x00); /* halt */
        break;
    case 1: /* HDMA from work RAM */
        emit_write(program, 0x51, 0xC0);
        emit_write(program, 0x53, 0x80 + below(program, 0x1F));
        emit_write(program, 0x55, below(program, 256) & 0x87);
        break;
    case 2: /* a change of speed */
        emit_write(program, 0x4D, 1);
        EMIT(program, 0x10, 0x00);
        break;
    default: /* the screen off and on */
        EMIT(program, 0xF3, 0xAF, 0xE0, 0x40, 0x3D, 0x20, 0xFD, 0x3E, 0xB3, 0xE0, 0x40, 0xFB);
        break;
    }
}

static void emit_set_up(struct program *program) {
    static const unsigned wait_for_dma[] = {0xE0, 0x46, 0x3E, 0x30, 0x3D, 0x20, 0xFD, 0xC9};
    memset(program->rom, 0xC9, 0x40);
    for (program->at = 0x40; program->at <= 0x60;) { /* each interrupt counts at FF80 */
        EMIT(program, 0xF5, 0xF0, 0x80, 0x3C, 0xE0, 0x80, 0xF1, 0xD9);
    }
    program->at = SUBROUTINE;
    EMIT(program, 0xC8, 0xC9, 0xD0, 0xC9, 0xD8, 0xC9, 0xC0, 0xC9);
    program->at = 0x100;
    EMIT(program, 0x00, 0xC3, LOW_HIGH(PROGRAM_START));
    program->at = PROGRAM_START;
    for (unsigned i = 0; i < COUNT_OF(wait_for_dma); i++) {
        emit_write(program, 0x84 + i, wait_for_dma[i]);
    }
    /* Fills the screen's memory and the first work RAM with this very program. */
    EMIT(program, 0xAF, 0xE0, 0x40, 0x21, LOW_HIGH(0x8000), 0x11, LOW_HIGH(0x1000));
    EMIT(program, 0x1A, 0x13, 0x22, 0x7C, 0xFE, 0xC1, 0x20, 0xF8);
    emit_write(program, 0x40, 0x93);
    emit_write(program, 0x68, 0x80);
    emit_write(program, 0x6A, 0x80);
    emit_write(program, 0xFF, 0x01);
    EMIT(program, 0xFB);
}

static void write_random_gb_rom(const char *path, uint64_t seed) {
    struct program program = {.seed = seed};
    emit_set_up(&program);
    size_t loop = program.at;
    while (program.at < PROGRAM_END) {
        unsigned choice = below(&program, 100);
        (choice < 70   ? emit_plain_instruction
         : choice < 75 ? emit_jumps
         : choice < 92 ? emit_register_write
         : choice < 99 ? emit_wait
                       : emit_rarity)(&program);
    }
    EMIT(&program, 0xC3, LOW_HIGH(loop));
    write_file(path, (struct bytes){program.rom, sizeof program.rom});
}

#endif
