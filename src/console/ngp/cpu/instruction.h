/* An instruction taken apart and timed, so that this need not be done each time that it runs. */
#ifndef CONSOLE_NGP_CPU_INSTRUCTION_H
#define CONSOLE_NGP_CPU_INSTRUCTION_H

#include "console/ngp/cpu/cpu.h"

enum { LONGEST_INSTRUCTION = 7, CLOCKS_PER_STATE = 2, SIZES = 3 };

/* Which operand, if either, is in memory. */
enum form { IN_REGISTERS, FROM_MEMORY, TO_MEMORY, FORMS };

/* What goes into an address beside the base register and the displacement. */
enum addressing { PLAIN, STEPPING, BYTE_INDEX, WORD_INDEX };

/* Carries out an instruction that begins at `time`, and then those after it until the deadline. */
typedef void handler(struct cpu *cpu, struct instruction *instruction, lc_time time);

/* What an instruction does, compiled for each form and for bytes, words and long words. */
struct operation {
    handler *handlers[FORMS][SIZES];
};

/* As `prefetched`: a block instruction goes on, and is not fetched again. */
enum { GOES_ON_REPEATING = INT16_MAX };

/* All that an instruction's meaning and time depend on, beside its bytes. */
struct situation {
    uint32_t address;
    int16_t prefetched;
    uint8_t bank;
    uint8_t gear;
};

struct instruction {
    handler *execute;
    struct instruction *next[2]; /* guesses: what last came after it, without and with a jump */
    struct situation situation;

    /* How things stand once it is fetched, and has taken its least time. */
    uint32_t end;
    uint16_t ticks;
    int16_t prefetched;

    uint32_t immediate; /* a source that is not in memory is this plus the register `source` */
    uint32_t displacement;
    uint8_t target; /* registers are places in the file */
    uint8_t source;
    uint8_t base;
    uint8_t index;
    int8_t base_step;
    uint8_t addressing;
    uint8_t opcode; /* the byte after any prefix, for operations that come in variants */
    uint8_t length;

    /* For idle_loop.c: backward jumps to let pass, now and after the next vain look. */
    int16_t patience;
    int16_t next_patience;

    /* For cache.c. */
    uint16_t same_bucket;
    uint64_t bytes;
    handler *operation; /* is also `execute`, unless the bytes must first be checked */
    const uint8_t *memory;
};

/* decode.c. `bytes` begins with the instruction's first. Fills in all that follows from them and
 * from `situation`, but for `execute`. */
void cpu_decode(struct instruction *instruction, uint64_t bytes);

/* cache.c. Unless the deadline has come, runs on from the CPU's state, and improves the guess. */
void cpu_go_on(struct cpu *cpu, struct instruction **guess);

/* idle_loop.c. The same after a backward jump, but it stops if the loop is idle. */
void cpu_watch_loop(struct cpu *cpu, struct instruction *jump);

#endif
