/* The instructions that move or search a block. */
#include "console/ngp/cpu/step.h"

/* Bits of a block instruction's opcode. */
enum { REPEATS = 1, GOES_DOWN = 2, MOVE_STATES = 7, SEARCH_STATES = 6 };

INLINE uint32_t next_element(struct step step, unsigned pointer) {
    return move_register(step.cpu, pointer, 4,
                         step.instruction->opcode & GOES_DOWN ? -step.size : step.size);
}

INLINE bool count_element(struct step step) {
    bool more = move_register(step.cpu, in_bank(step.cpu, BANK_XBC), 2, UINT16_MAX) != 1;
    set_flags(step, FLAG_V, flag_if(more, FLAG_V));
    return more;
}

/* The prefix names XIY, or else XHL is meant. The target's pointer is the one before. */
INLINE unsigned source_pointer(struct step step) {
    return step.instruction->source == FILE_XIX + 4 ? FILE_XIX + 4 : in_bank(step.cpu, BANK_XHL);
}

INLINE bool move_element(struct step step) {
    unsigned from = source_pointer(step);
    uint32_t value = read_memory(step, next_element(step, from), step.size);
    write_memory(step, next_element(step, from - 4), step.size, value);
    set_flags(step, FLAG_H | FLAG_N, 0);
    return count_element(step);
}

INLINE uint64_t least(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

/* Byte by byte, since a copy onto its own source is how programs fill memory. */
static void copy_to_work_ram(struct cpu *cpu, uint32_t address, const uint8_t *bytes,
                             size_t count) {
    uint8_t *target = &cpu->work_ram[address - WORK_RAM];
    uint32_t changes = 0;
    for (size_t i = 0; i < count; i++) {
        changes |= target[i] ^ bytes[i];
        target[i] = bytes[i];
    }
    cpu->loop.changes |= changes;
}

/* Moves at once the elements that nothing could tell apart, but leaves one to end the step. */
INLINE void move_in_bulk(struct step step) {
    struct cpu *cpu = step.cpu;
    unsigned size = step.size;
    unsigned pointer = source_pointer(step);
    uint32_t from = get_register(cpu, pointer, 4) & ADDRESS_MASK;
    uint32_t to = get_register(cpu, pointer - 4, 4) & ADDRESS_MASK;
    bool from_cartridge = is_in_cartridge(cpu, from, size);
    if (step.instruction->opcode & GOES_DOWN || to - from < size ||
        !(from_cartridge || is_in_work_ram(from, size))) {
        return;
    }
    lc_time time = step.pace->time;
    struct room room = is_in_work_ram(to, size)
                           ? (struct room){WORK_RAM + WORK_RAM_SIZE - to, LC_NEVER}
                           : bus_room_at(cpu, to, time);
    if (room.size < size) {
        return;
    }
    const uint8_t *bytes =
        from_cartridge ? &cpu->cartridge[from - CARTRIDGE] : &cpu->work_ram[from - WORK_RAM];
    uint32_t source_end =
        from_cartridge ? CARTRIDGE + cpu->cartridge_size : WORK_RAM + WORK_RAM_SIZE;
    unsigned clocks = MOVE_STATES * CLOCKS_PER_STATE +
                      extra_bus_clocks(from, size, from_cartridge) +
                      extra_bus_clocks(to, size, false);
    uint64_t count = (least(room.until, cpu->deadline) - 1 - time) / (clocks << cpu->state.gear);
    count = least(count, least(room.size, source_end - from) / size);
    count = least(count, get_register(cpu, in_bank(cpu, BANK_XBC), 2) - 1);
    uint32_t length = (uint32_t)count * size;
    if (is_in_work_ram(to, size)) {
        copy_to_work_ram(cpu, to, bytes, length);
    } else {
        bus_fill_room(cpu, to, bytes, length);
    }
    move_register(cpu, pointer, 4, length);
    move_register(cpu, pointer - 4, 4, length);
    move_register(cpu, in_bank(cpu, BANK_XBC), 2, -(uint32_t)count);
    spend(step, (unsigned)count * clocks);
}

INLINE bool search_element(struct step step) {
    uint32_t wanted = get_register(step.cpu, in_bank(step.cpu, BANK_XWA), step.size);
    uint32_t value = read_memory(step, next_element(step, step.instruction->source), step.size);
    difference(step, wanted, value, 0, ALL_FLAGS & ~FLAG_C);
    return count_element(step) && value != wanted;
}

/* Each element is a step of its own, so an interrupt can come between two. There is time between
 * them for the queue to fill, and for a held write to end. */
INLINE void run_block(struct step step, bool moves) {
    struct cpu *cpu = step.cpu;
    struct pace *pace = step.pace;
    for (;;) {
        bool more = moves ? move_element(step) : search_element(step);
        if (!(step.instruction->opcode & REPEATS)) {
            return;
        }
        pace->prefetched = LONGEST_LEAD;
        if (!more) {
            return;
        }
        if (pace->time >= cpu->deadline) {
            cpu->state.repeating = (uint16_t)step.instruction->bytes;
            pace->pc -= step.instruction->length;
            return;
        }
        if (moves) {
            move_in_bulk(step);
        }
        pace->began = pace->time;
        spend(step, (moves ? MOVE_STATES : SEARCH_STATES) * CLOCKS_PER_STATE);
    }
}

REGISTER_OPERATION(block_move) {
    run_block(step, true);
}

REGISTER_OPERATION(block_search) {
    run_block(step, false);
}
