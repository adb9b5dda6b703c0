/* The names of the CPU's registers and conditions, and their codes. */
#ifndef ASSEMBLER_REGISTERS_H
#define ASSEMBLER_REGISTERS_H

#include "sizes.h"

enum register_kind { GENERAL, CONTROL, STATUS, FLAGS, OTHER_FLAGS };

/* A general register's code is the address of its lowest byte in the register file. */
enum { CODE_OF_A = 0xE0, CODE_OF_XDE = 0xE8, CODE_OF_XIX = 0xF0, NO_SHORT_CODE = -1 };

struct cpu_register {
    enum register_kind kind;
    enum size size;
    uint8_t code;
};

bool find_register(struct text name, struct cpu_register *found);
bool token_is_register(struct text token);

/* The three bits that name one of the eight main registers of a size, or NO_SHORT_CODE. */
int short_code(struct cpu_register general);

enum { CODE_OF_T = 8 };

bool find_condition(struct text name, int64_t *code);

#endif
