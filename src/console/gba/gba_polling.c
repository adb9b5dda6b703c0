/* What an Advance may do in a loop that is skipped. A step is an instruction, and the loop stays
 * in one mode and one region of memory. */
#include "console/gba/gba_memory.h"

static void read_state(const struct gba_machine *machine, struct polling_state *state) {
    const struct ARMCore *cpu = &machine->cpu;
    memcpy(state->registers, cpu->gprs, sizeof state->registers);
    state->cpsr = cpu->cpsr.packed;
    state->shifter_operand = cpu->shifterOperand;
    state->shifter_carry = cpu->shifterCarryOut;
    memcpy(state->prefetch, cpu->prefetch, sizeof state->prefetch);
    state->execution_mode = cpu->executionMode;
    state->code_mask = cpu->memory.activeMask;
    state->last_prefetched = machine->board.memory.lastPrefetchedPc;
}

static void take_state(struct gba_machine *machine, const struct polling_state *state) {
    struct ARMCore *cpu = &machine->cpu;
    memcpy(cpu->gprs, state->registers, sizeof state->registers);
    cpu->cpsr.packed = state->cpsr;
    cpu->shifterOperand = state->shifter_operand;
    cpu->shifterCarryOut = state->shifter_carry;
    memcpy(cpu->prefetch, state->prefetch, sizeof state->prefetch);
    cpu->executionMode = (enum ExecutionMode)state->execution_mode;
    cpu->memory.activeMask = state->code_mask;
    machine->board.memory.lastPrefetchedPc = state->last_prefetched;
}

static uint32_t fingerprint_of(const struct ARMCore *cpu) {
    uint32_t sum = 0;
#pragma GCC unroll 16
    for (int i = 0; i <= ARM_PC; i++) {
        sum = (sum << 3 | sum >> 29) + (uint32_t)cpu->gprs[i];
    }
    return sum * 0x9E3779B1U; /* the golden ratio spreads it upwards */
}

void gba_look_for_loop(struct gba_console *self) {
    if (self->polling.rest > 0) {
        self->polling.rest--;
    } else {
        polling_glimpse(&self->polling, fingerprint_of(&self->machine.cpu));
    }
}

/* The others call the BIOS, or reach a status register or the banked registers. A block transfer
 * of no registers moves the PC, which the bus does not note. */
static bool next_instruction_is_plain(const struct ARMCore *cpu) {
    uint32_t opcode = cpu->prefetch[0];
    if (cpu->executionMode == MODE_THUMB) {
        bool is_empty_block = (opcode & 0xF0FF) == 0xC000 || (opcode & 0xF7FF) == 0xB400;
        return (opcode & 0xFE00) != 0xDE00 && (opcode & 0xFF00) != 0xBE00 && !is_empty_block;
    }
    bool is_swi_or_coprocessor = (opcode & 0x0C000000) == 0x0C000000;
    bool is_msr = (opcode & 0x0DB00000) == 0x01200000 && (opcode & 0x0FFFFFF0) != 0x012FFF10;
    bool restores_cpsr = (opcode & 0x0C10F000) == 0x0010F000;
    bool moves_user_registers = (opcode & 0x0E400000) == 0x08400000;
    bool is_empty_block = (opcode & 0x0E00FFFF) == 0x08000000;
    return !(is_swi_or_coprocessor || is_msr || restores_cpsr || moves_user_registers ||
             is_empty_block);
}

static void step(struct gba_console *self) {
    struct ARMCore *cpu = &self->machine.cpu;
    enum PrivilegeMode mode = cpu->privilegeMode;
    int region = self->machine.board.memory.activeRegion;
    bool is_plain = next_instruction_is_plain(cpu) && mode != MODE_UNDEFINED;
    cpu->nextEvent = INT32_MAX;
    ARMRun(cpu);
    if (!is_plain || cpu->privilegeMode != mode ||
        self->machine.board.memory.activeRegion != region) {
        polling_stop(&self->polling);
    }
}

bool gba_skip_loop(struct gba_console *self, lc_time event) {
    struct gba_machine *machine = &self->machine;
    struct polling *polling = &self->polling;
    lc_time now = gba_now(self);
    if (polling->phase == POLLING_SKIPS) {
        polling_check_inputs(polling, self->console.link);
    }
    if (polling->phase == POLLING_RECORDS) {
        read_state(machine, polling_next_state(polling));
        polling_record(polling, self->console.link, now, fingerprint_of(&machine->cpu));
    }
    if (polling->phase != POLLING_SKIPS) {
        step(self);
        return false;
    }
    lc_time stop = event < self->console.limit ? event : self->console.limit;
    uint32_t ticks = stop > now ? (uint32_t)(stop - now) : 0;
    take_state(machine, polling_skip(polling, &ticks));
    machine->cpu.cycles += (int32_t)ticks;
    return true;
}

/* Only events and stores change these, and buttons between frames. */
static bool is_plain_register(uint32_t reg) {
    return reg <= REG_VCOUNT || reg == REG_KEYINPUT || reg == REG_KEYCNT || reg == REG_IE ||
           reg == REG_IF || reg == REG_IME;
}

/* A UART's SIOCNT changes when it is read. */
static bool is_plain_port_register(const struct gba_console *self, uint32_t reg) {
    bool is_uart = (self->machine.board.sio.siocnt & LC_GBA_SIOCNT_MODE) == LC_GBA_SIOCNT_UART;
    return !self->console.is_watched && (reg == REG_RCNT || (reg == REG_SIOCNT && !is_uart));
}

/* The port's registers have been read already. */
void gba_note_load(struct gba_console *self, uint32_t address, uint32_t size) {
    struct GBA *board = &self->machine.board;
    for (uint32_t at = address; at != address + size; at += sizeof(uint16_t)) {
        uint32_t reg = at - BASE_IO;
        bool is_rom = at >= BASE_CART0 && at < BASE_CART2_EX;
        if (is_plain_register(reg)) {
            polling_note_input(&self->polling, &board->memory.io[reg / 2], sizeof(uint16_t));
        } else if (is_plain_port_register(self, reg)) {
            polling_note_port(&self->polling, reg,
                              reg == REG_RCNT ? board->sio.rcnt : board->sio.siocnt);
        } else if (!is_rom && !is_in_ram(at)) {
            polling_stop(&self->polling);
        }
    }
}

void gba_note_store(struct gba_console *self, uint32_t address, uint32_t size) {
    for (uint32_t at = address; at != address + size && self->polling.phase == POLLING_RECORDS;
         at++) {
        if (is_in_ram(at)) {
            polling_note_store(&self->polling, ram_at(&self->machine.cpu, at));
        } else {
            polling_stop(&self->polling);
        }
    }
}
