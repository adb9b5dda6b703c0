/* `linkcable test`: plans the runs, and makes the first failures again for their evidence. */
#include "app/lab/suite.h"

#include "app/commands.h"
#include "app/lab/parts.h"
#include "files/disk.h"

#include <glib.h>
#include <inttypes.h>
#include <stdlib.h>

enum {
    USUAL_SECONDS = 60,
    FAILURES_WITH_EVIDENCE = 5, /* of each scenario */
    /* Steps of the golden ratio spread any number of phases evenly, here over the longest frame.
     * Phase 0 is left out: consoles in perfect step are something that no game could meet. */
    PHASE_RANGE = 280896,
    PHASE_STEP = 173605
};

struct tester {
    struct pool_client client;
    struct suite suite;
    struct scenario_notes {
        unsigned needs;
        bool is_unusable;
    } *notes;
    size_t printed;
};

static struct tester *tester_of(struct pool_client *client) {
    return CONTAINER_OF(client, struct tester, client);
}

static void print_in_order(struct tester *self) {
    while (self->printed < self->suite.count && self->suite.runs[self->printed].is_done) {
        results_print_run(&self->suite, self->printed++);
    }
}

static struct scenario_plan plan_for(const struct tester *self, size_t job) {
    const struct request *request = self->suite.request;
    return (struct scenario_plan){
        .path = self->suite.runs[job].path,
        .request = request,
        .is_swept = request->options.sweep,
        .phase = self->suite.runs[job].phase,
        .needs = self->notes[job / self->suite.phases].needs,
        .seconds = request->options.timeout ? request->options.timeout : USUAL_SECONDS,
    };
}

static bool plan_run(struct pool_client *client, size_t job, struct scenario_plan *plan) {
    struct tester *self = tester_of(client);
    struct suite_run *run = &self->suite.runs[job];
    *plan = plan_for(self, job);
    run->is_done = run->is_skipped = self->notes[job / self->suite.phases].is_unusable;
    print_in_order(self);
    return !run->is_skipped;
}

static void note_needs(struct pool_client *client, size_t job, unsigned needs) {
    tester_of(client)->notes[job / tester_of(client)->suite.phases].needs |= needs;
}

static void take_run(struct pool_client *client, size_t job, struct job_result result) {
    struct tester *self = tester_of(client);
    struct suite_run *run = &self->suite.runs[job];
    bool *is_unusable = &self->notes[job / self->suite.phases].is_unusable;
    run->result = result;
    run->is_done = true;
    run->is_skipped = *is_unusable && result.verdict == SCENARIO_UNUSABLE;
    *is_unusable |= result.verdict == SCENARIO_UNUSABLE;
    print_in_order(self);
}

/* One that had to be stopped would take as long again, so it shows its first minute. */
static bool plan_evidence(struct pool_client *client, size_t job, struct scenario_plan *plan) {
    const struct suite_run *run = &tester_of(client)->suite.runs[job];
    bool was_stopped = run->result.verdict != SCENARIO_FAILED;
    *plan = plan_for(tester_of(client), job);
    plan->seconds *= 2;
    plan->evidence = run->evidence;
    plan->evidence_frame =
        was_stopped ? MIN(run->result.frames, FRAMES_TRACED_FOR_EVIDENCE) : run->result.frames;
    return run->evidence;
}

static void take_evidence(struct pool_client *client, size_t job, struct job_result result) {
    char *line = *result.message
                     ? format_text("no evidence: %s", result.message)
                     : format_text("evidence up to frame %" PRIu64 ": %s.png, .jsonl and .vcd",
                                   result.frames, tester_of(client)->suite.runs[job].evidence);
    make_printable(line);
    puts(line);
    free(line);
    free(result.message);
    free(result.output);
}

static char *name_evidence(const struct suite *suite, size_t index) {
    const struct options *options = &suite->request->options;
    const char *name = path_name(suite->runs[index].path);
    size_t namesakes = 0;
    for (size_t i = 0; i + suite->phases <= index; i += suite->phases) {
        namesakes += strcmp(path_name(suite->runs[i].path), name) == 0;
    }
    char *stem = path_without_extension(name);
    GString *start =
        g_string_new(options->evidence_folder ? options->evidence_folder : "linkcable-failures");
    g_string_append_printf(start, "/%s", stem);
    if (namesakes > 0) {
        g_string_append_printf(start, "-%zu", namesakes + 1);
    }
    if (options->sweep) {
        g_string_append_printf(start, "-phase-%" PRIu32, suite->runs[index].phase);
    }
    free(stem);
    return g_string_free(start, false);
}

static void choose_evidence(struct suite *suite) {
    for (size_t i = 0, chosen = 0; i < suite->count; i++) {
        struct suite_run *run = &suite->runs[i];
        chosen = i % suite->phases ? chosen : 0;
        if (suite_run_has_failed(run) && run->result.verdict != SCENARIO_UNUSABLE &&
            run->result.frames > 0 && chosen++ < FAILURES_WITH_EVIDENCE) {
            run->evidence = name_evidence(suite, i);
        }
    }
}

static bool sum_up(const struct suite *suite, struct failure *failure) {
    size_t failed = 0;
    size_t made = 0;
    const struct suite_run *unusable = nullptr;
    for (const struct suite_run *run = suite->runs; run < suite->runs + suite->count; run++) {
        made += !run->is_skipped;
        failed += suite_run_has_failed(run);
        unusable = !unusable && run->result.verdict == SCENARIO_UNUSABLE ? run : unusable;
    }
    printf("%zu passed, %zu failed\n", made - failed, failed);
    fflush(stdout);
    if (unusable) {
        return BAD_INPUT(failure, "%s", unusable->result.message);
    }
    return failed == 0 || JOB_FAILED(failure, "%zu of %zu runs failed", failed, made);
}

static bool run_all(struct tester *self, struct failure *failure) {
    const struct options *options = &self->suite.request->options;
    unsigned at_once = options->jobs ? options->jobs : g_get_num_processors();
    if (!pool_run(&self->client, self->suite.count, at_once, failure)) {
        return false;
    }
    choose_evidence(&self->suite);
    self->client = (struct pool_client){plan_evidence, note_needs, take_evidence};
    return pool_run(&self->client, self->suite.count, at_once, failure) &&
           (!options->junit_path ||
            results_write_junit(&self->suite, options->junit_path, failure)) &&
           sum_up(&self->suite, failure);
}

bool command_test(const struct request *request, struct failure *failure) {
    const struct options *options = &request->options;
    if (options->junit_path && !disk_check_writable(options->junit_path, failure)) {
        return false;
    }
    size_t scenarios = json_array_size(request->files);
    size_t phases = options->sweep ? options->sweep : 1;
    struct tester self = {
        {plan_run, note_needs, take_run},
        {request, phases, scenarios * phases,
         allocate_zeroed(scenarios * phases * sizeof(struct suite_run))},
        .notes = allocate_zeroed(scenarios * sizeof *self.notes),
    };
    for (size_t i = 0; i < self.suite.count; i++) {
        self.suite.runs[i].path = json_string_value(json_array_get(request->files, i / phases));
        self.suite.runs[i].phase =
            (uint32_t)((uint64_t)(i % phases + 1) * PHASE_STEP % PHASE_RANGE);
    }
    bool passed = run_all(&self, failure);
    for (size_t i = 0; i < self.suite.count; i++) {
        free(self.suite.runs[i].result.message);
        free(self.suite.runs[i].result.output);
        free(self.suite.runs[i].evidence);
    }
    free(self.suite.runs);
    free(self.notes);
    return passed;
}
