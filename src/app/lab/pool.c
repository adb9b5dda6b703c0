#include "app/lab/pool.h"

#include "app/host.h"
#include "base/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

constexpr size_t MOST_OUTPUT = MIB;
/* A run stops itself, and can name its line. This is for one that is stuck outside Lua. */
constexpr double SECONDS_OF_GRACE = 2.0;

enum { LOOK_MILLISECONDS = 200 };

struct worker {
    pid_t process; /* 0 while idle */
    size_t job;
    struct scenario_plan plan;
    double start;
    struct buffer output;
};

struct pool {
    struct pool_client *client;
    unsigned size;
    struct worker *workers;
    struct pollfd *pipes;
    struct scenario_outcome *outcomes; /* shared with the processes */
};

[[noreturn]] static void work(const struct scenario_plan *plan, struct scenario_outcome *outcome,
                              int output) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    freopen("/dev/null", "r", stdin);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    scenario_run(plan, outcome);
}

static bool begin(struct pool *pool, unsigned slot, size_t job, struct failure *failure) {
    struct worker *worker = &pool->workers[slot];
    if (!pool->client->plan(pool->client, job, &worker->plan)) {
        return true;
    }
    int ends[2];
    pool->outcomes[slot] = (struct scenario_outcome){};
    fflush(nullptr);
    pid_t process = pipe2(ends, O_CLOEXEC) == 0 ? fork() : -1;
    if (process < 0) {
        return JOB_FAILED(failure, "no process can be started (%s); try fewer --jobs",
                          strerror(errno));
    }
    if (process == 0) {
        work(&worker->plan, &pool->outcomes[slot], ends[1]);
    }
    setpgid(process, process);
    close(ends[1]);
    pool->pipes[slot] = (struct pollfd){ends[0], POLLIN, 0};
    worker->process = process;
    worker->job = job;
    worker->start = clock_seconds();
    worker->output.size = 0;
    return true;
}

/* Whatever the scenario started goes with it. Returns its status. */
static int reap(struct pool *pool, unsigned slot) {
    int status = 0;
    kill(-pool->workers[slot].process, SIGKILL);
    waitpid(pool->workers[slot].process, &status, 0);
    pool->workers[slot].process = 0;
    close(pool->pipes[slot].fd);
    pool->pipes[slot].fd = -1;
    return status;
}

static char *cause_of_death(const struct scenario_plan *plan, int status, bool is_late) {
    if (is_late) {
        return format_text("%s: stopped after %u s; if it needs longer, raise --timeout",
                           plan->path, plan->seconds);
    }
    return WIFSIGNALED(status)
               ? format_text("%s: its process died (%s)", plan->path, strsignal(WTERMSIG(status)))
               : format_text("%s: it left with status %d before its end", plan->path,
                             WEXITSTATUS(status));
}

static bool conclude(struct pool *pool, unsigned slot, bool is_late, struct failure *failure) {
    struct worker *worker = &pool->workers[slot];
    const struct scenario_outcome *outcome = &pool->outcomes[slot];
    int status = reap(pool, slot);
    if (outcome->verdict == SCENARIO_NEEDS_MORE) {
        pool->client->needs_more(pool->client, worker->job, outcome->needs);
        return begin(pool, slot, worker->job, failure);
    }
    buffer_append(&worker->output, "", 1);
    struct job_result result = {
        outcome->verdict,
        outcome->frames,
        clock_seconds() - worker->start,
        outcome->verdict == SCENARIO_DIED ? cause_of_death(&worker->plan, status, is_late)
                                          : format_text("%s", outcome->message),
        format_text("%s", (const char *)worker->output.data),
    };
    pool->client->take(pool->client, worker->job, result);
    return true;
}

static bool attend(struct pool *pool, unsigned slot, struct failure *failure) {
    struct worker *worker = &pool->workers[slot];
    bool has_ended = false;
    if (pool->pipes[slot].revents) {
        char text[16 * KIB];
        ssize_t size = read(pool->pipes[slot].fd, text, sizeof text);
        has_ended = size <= 0;
        if (!has_ended && worker->output.size < MOST_OUTPUT) {
            buffer_append(&worker->output, text, (size_t)size);
        }
    }
    bool is_late = clock_seconds() > worker->start + worker->plan.seconds + SECONDS_OF_GRACE;
    return !(has_ended || is_late) || conclude(pool, slot, !has_ended, failure);
}

static bool keep_busy(struct pool *pool, size_t job_count, struct failure *failure) {
    for (size_t next = 0;;) {
        bool is_busy = false;
        for (unsigned slot = 0; slot < pool->size; slot++) {
            while (!pool->workers[slot].process && next < job_count) {
                if (!begin(pool, slot, next++, failure)) {
                    return false;
                }
            }
            is_busy |= pool->workers[slot].process != 0;
        }
        if (!is_busy) {
            return true;
        }
        bool has_looked = poll(pool->pipes, pool->size, LOOK_MILLISECONDS) >= 0;
        if (host_wants_stop()) {
            return JOB_FAILED(failure, "stopped by a signal");
        }
        for (unsigned slot = 0; has_looked && slot < pool->size; slot++) {
            if (pool->workers[slot].process && !attend(pool, slot, failure)) {
                return false;
            }
        }
    }
}

bool pool_run(struct pool_client *client, size_t job_count, unsigned at_once,
              struct failure *failure) {
    size_t shared_size = at_once * sizeof(struct scenario_outcome);
    void *shared =
        mmap(nullptr, shared_size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED) {
        return JOB_FAILED(failure, "out of memory; try fewer --jobs");
    }
    struct pool pool = {client, at_once, allocate_zeroed(at_once * sizeof *pool.workers),
                        allocate_zeroed(at_once * sizeof *pool.pipes), shared};
    for (unsigned slot = 0; slot < at_once; slot++) {
        pool.pipes[slot].fd = -1;
    }
    bool done = keep_busy(&pool, job_count, failure);
    for (unsigned slot = 0; slot < at_once; slot++) {
        if (pool.workers[slot].process) {
            reap(&pool, slot);
        }
        buffer_free(&pool.workers[slot].output);
    }
    free(pool.workers);
    free(pool.pipes);
    munmap(shared, shared_size);
    return done;
}
