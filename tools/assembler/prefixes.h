/* The bytes before an opcode, which name a register or an address. */
#ifndef ASSEMBLER_PREFIXES_H
#define ASSEMBLER_PREFIXES_H

#include "machine_code.h"
#include "operand.h"

void put_register_prefix(struct machine_code *code, struct cpu_register general);

/* `size` is also the step of (-xrr) and (xrr+), unless the operand forces one. */
void put_source_prefix(struct machine_code *code, const struct operand *memory, enum size size);
void put_destination_prefix(struct machine_code *code, const struct operand *memory,
                            enum size size);

/* A block instruction names its pointer as if it were the source (xrr). */
void put_block_prefix(struct machine_code *code, struct cpu_register pointer, enum size size);

/* For ldar. */
void put_relative_prefix(struct machine_code *code, int64_t target);

void put_absolute_address(struct machine_code *code, int64_t address, unsigned width);

#endif
