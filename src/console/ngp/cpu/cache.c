/* Finds the instruction for the CPU's situation, and decodes it if it is new.
 *
 * Each instruction points to the one that last followed it, and its handler calls that one's. So
 * this file is needed only to start a run, and when a guess is wrong. Nothing here is state: code
 * that can change is compared with memory each time, and any other is forgotten if the bus's
 * `code_version` changes. */
#include "console/ngp/cpu/step.h"

#include <stdlib.h>

enum {
    BUCKETS = 1 << 14,
    INSTRUCTIONS = 1 << 15,
    /* An unoptimised build keeps a stack frame for each instruction of a run. */
    LONGEST_RUN = 8192 /* ticks */
};

struct cache {
    uint64_t code_version;
    uint16_t last_used; /* the first instruction is not used, and 0 ends a bucket */
    uint16_t buckets[BUCKETS];
    struct instruction instructions[INSTRUCTIONS];
};

void cpu_create(struct cpu *cpu, uint8_t *work_ram) {
    cpu->work_ram = work_ram;
    cpu->cache = allocate_zeroed(sizeof *cpu->cache);
}

void cpu_destroy(struct cpu *cpu) {
    free(cpu->cache);
}

static bool is_full(const struct cache *cache) {
    return cache->last_used == INSTRUCTIONS - 1;
}

static uint64_t fetch(struct cpu *cpu, const struct instruction *instruction, lc_time time) {
    uint64_t bytes = 0;
    if (instruction->memory) {
        memcpy(&bytes, instruction->memory, sizeof bytes);
        return bytes;
    }
    cpu->step_began = time;
    for (unsigned i = 0; i < LONGEST_INSTRUCTION; i++) {
        uint32_t address = (instruction->situation.address + i) & ADDRESS_MASK;
        bytes |= (uint64_t)bus_fetch(cpu, address) << 8 * i;
    }
    return bytes;
}

INLINE void execute_as(struct cpu *cpu, struct instruction *instruction, lc_time time,
                       uint64_t bytes) {
    if (!instruction->operation || (bytes ^ instruction->bytes) << (64 - 8 * instruction->length)) {
        cpu_decode(instruction, bytes);
    }
    instruction->operation(cpu, instruction, time);
}

static void fetch_and_execute(struct cpu *cpu, struct instruction *instruction, lc_time time) {
    execute_as(cpu, instruction, time, fetch(cpu, instruction, time));
}

static void go_on_repeating(struct cpu *cpu, struct instruction *instruction, lc_time time) {
    uint16_t bytes = cpu->state.repeating;
    cpu->state.repeating = 0;
    execute_as(cpu, instruction, time, bytes);
}

[[gnu::noinline]] static struct instruction *add(struct cpu *cpu, uint16_t *bucket,
                                                 struct situation situation) {
    struct cache *cache = cpu->cache;
    struct instruction *instruction = &cache->instructions[++cache->last_used];
    struct code code = bus_code_at(cpu, situation.address);
    *instruction = (struct instruction){
        .execute = fetch_and_execute,
        .next = {instruction, instruction},
        .situation = situation,
        .same_bucket = *bucket,
        .memory = code.memory,
    };
    *bucket = cache->last_used;
    if (situation.prefetched == GOES_ON_REPEATING) {
        instruction->execute = go_on_repeating;
    } else if (code.is_fixed) {
        cpu_decode(instruction, fetch(cpu, instruction, cpu->state.time));
        instruction->execute = instruction->operation;
    }
    return instruction;
}

INLINE struct instruction *look_up(struct cpu *cpu, int32_t prefetched) {
    const struct cpu_state *state = &cpu->state;
    struct situation situation = {state->pc & ADDRESS_MASK, (int16_t)prefetched, state->bank,
                                  state->gear};
    uint16_t *bucket = &cpu->cache->buckets[situation.address % BUCKETS];
    for (unsigned number = *bucket; number;) {
        struct instruction *instruction = &cpu->cache->instructions[number];
        const struct situation *found = &instruction->situation;
        if (found->address == situation.address && found->prefetched == situation.prefetched &&
            found->bank == situation.bank && found->gear == situation.gear) {
            return instruction;
        }
        number = instruction->same_bucket;
    }
    return add(cpu, bucket, situation);
}

/* A change of bank, gear or `code_version` ends the run, so no guess leads across one. */
void cpu_go_on(struct cpu *cpu, struct instruction **guess) {
    if (cpu->state.time < cpu->deadline && !is_full(cpu->cache)) {
        struct instruction *instruction = *guess = look_up(cpu, cpu->state.prefetched);
        instruction->execute(cpu, instruction, cpu->state.time);
    }
}

void cpu_run(struct cpu *cpu, lc_time deadline) {
    const struct cpu_state *state = &cpu->state;
    struct cache *cache = cpu->cache;
    if (cache->code_version != cpu->code_version || is_full(cache)) {
        cache->code_version = cpu->code_version;
        cache->last_used = 0;
        memset(cache->buckets, 0, sizeof cache->buckets);
    }
    cpu->deadline = deadline - state->time < LONGEST_RUN ? deadline : state->time + LONGEST_RUN;
    cpu->loop.jump = nullptr;
    cpu->loop.period = 0;
    struct instruction *first =
        look_up(cpu, state->repeating ? GOES_ON_REPEATING : useful_lead(state->prefetched));
    first->execute(cpu, first, state->time);
}
