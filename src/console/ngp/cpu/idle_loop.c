/* Notices a loop that is waiting. The registers are noted at a backward jump, and compared at its
 * next turn. A jump where that was in vain is looked at less and less often. */
#include "console/ngp/cpu/step.h"

enum { MOST_PATIENCE = 255 };

static bool is_as_noted(const struct cpu *cpu) {
    const struct loop_watch *loop = &cpu->loop;
    const struct cpu_state *state = &cpu->state;
    return !loop->changes && state->time < loop->steady_until && loop->pc == state->pc &&
           loop->prefetched == state->prefetched &&
           memcmp(loop->file, state->file, sizeof loop->file) == 0;
}

static void note(struct cpu *cpu, struct instruction *jump) {
    struct loop_watch *loop = &cpu->loop;
    loop->jump = jump;
    loop->pc = cpu->state.pc;
    loop->changes = 0;
    loop->steady_until = LC_NEVER;
    loop->turn_began = cpu->state.time;
    loop->prefetched = cpu->state.prefetched;
    memcpy(loop->file, cpu->state.file, sizeof loop->file);
}

/* The first few failures cost nothing: an idle loop has them when what it waits for moves. */
static void give_up(struct loop_watch *loop) {
    struct instruction *jump = loop->jump;
    jump->patience = (int16_t)(jump->next_patience / 4);
    jump->next_patience = (int16_t)((2 * jump->next_patience + 1) & (4 * MOST_PATIENCE + 3));
    loop->jump = nullptr;
}

void cpu_watch_loop(struct cpu *cpu, struct instruction *jump) {
    struct loop_watch *loop = &cpu->loop;
    jump->patience = 0;
    if (loop->jump == jump && is_as_noted(cpu)) {
        jump->next_patience = 0;
        loop->period = cpu->state.time - loop->turn_began;
        return;
    }
    if (loop->jump) {
        give_up(loop);
    }
    if (jump->patience == 0) {
        note(cpu, jump);
    }
    cpu_go_on(cpu, &jump->next[true]);
}
