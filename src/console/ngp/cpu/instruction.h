/* An instruction taken apart, so that this need not be done each time that it runs. */
#ifndef CONSOLE_NGP_CPU_INSTRUCTION_H
#define CONSOLE_NGP_CPU_INSTRUCTION_H

#include "console/ngp/cpu/cpu.h"

enum { LONGEST_INSTRUCTION = 7, CLOCKS_PER_STATE = 2, SIZES = 3 };

/* Which operand, if either, is in memory. */
enum form { IN_REGISTERS, FROM_MEMORY, TO_MEMORY, FORMS };

/* What goes into an address beside the base register and the displacement. */
enum addressing { PLAIN, STEPPING, BYTE_INDEX, WORD_INDEX, PC_RELATIVE };

typedef void handler(struct cpu *cpu, const struct instruction *instruction);

/* What an instruction does, compiled for each form and for bytes, words and long words. */
struct operation {
    handler *handlers[FORMS][SIZES];
};

/* Registers are places in the file, so an instruction is decoded for one bank. It holds no
 * address of its own, so it stands for the same bytes anywhere. */
struct instruction {
    uint64_t key;     /* its bytes and their context, with the `ignored` bits set */
    uint64_t ignored; /* the bits of a key that lie past its end */
    handler *execute;

    uint32_t immediate; /* a source that is not in memory is this plus the register `source` */
    uint32_t displacement;
    uint8_t target;
    uint8_t source;
    uint8_t base;
    uint8_t index;
    int8_t base_step;
    uint8_t addressing;
    uint8_t opcode; /* the byte after any prefix, for operations that come in variants */

    uint8_t length;
    uint8_t clocks;
    uint8_t fetch_clocks;  /* that the bus needs for its bytes */
    uint8_t hidden_clocks; /* how many of those `clocks` allows for */
};

/* `bytes` begins with the instruction's first. Fills in all but `key` and `ignored`. */
void cpu_decode(struct instruction *instruction, uint64_t bytes, unsigned bank, bool narrow_bus);

#endif
