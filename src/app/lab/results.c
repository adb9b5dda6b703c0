/* A suite's results, for people and as JUnit XML. */
#include "app/lab/suite.h"
#include "files/disk.h"

#include <glib.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static void append_word(GString *command, const char *word) {
    static const char plain[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "+,-./:=@_";
    char *quoted = *word && strspn(word, plain) == strlen(word) ? nullptr : g_shell_quote(word);
    g_string_append_printf(command, " %s", quoted ? quoted : word);
    g_free(quoted);
}

static char *command_to_repeat(const struct suite *suite, const struct suite_run *run) {
    GString *command = g_string_new("linkcable test");
    append_word(command, run->path);
    size_t index = 0;
    const json_t *given = nullptr;
    json_array_foreach(suite->request->as_given, index, given) {
        const struct option_spec *spec =
            &option_specs[json_integer_value(json_array_get(given, 0))];
        if (spec->kind != OF_TEST || strcmp(spec->name, "timeout") == 0) {
            g_string_append_printf(command, " --%s", spec->name);
            if (spec->value) {
                append_word(command, json_string_value(json_array_get(given, 1)));
            }
        }
    }
    if (suite->request->options.sweep) {
        g_string_append_printf(command, " --phase %" PRIu32, run->phase);
    }
    return g_string_free(command, false);
}

/* Keeps the lines, and makes each printable. The result goes to free(). */
static char *plain_lines(const char *text, const char *indent) {
    GString *plain = g_string_new("");
    while (*text) {
        size_t length = strcspn(text, "\n");
        char *line = g_strdelimit(g_strndup(text, length), "\t", ' ');
        make_printable(line);
        g_string_append_printf(plain, "%s%s\n", indent, line);
        g_free(line);
        text += length + (text[length] != 0);
    }
    return g_string_free(plain, false);
}

static char *name_of_run(const struct suite *suite, const struct suite_run *run) {
    char *name = suite->request->options.sweep
                     ? format_text("%s at phase %" PRIu32, run->path, run->phase)
                     : format_text("%s", run->path);
    make_printable(name);
    return name;
}

static char *account_of_failure(const struct suite *suite, const struct suite_run *run,
                                const char *indent) {
    char *command = command_to_repeat(suite, run);
    char *text = run->result.verdict == SCENARIO_UNUSABLE
                     ? format_text("%s", run->result.message)
                     : format_text("%s\nafter %" PRIu64 " frames; to repeat it: %s",
                                   run->result.message, run->result.frames, command);
    char *account = plain_lines(text, indent);
    free(text);
    free(command);
    return account;
}

static void print_sweep(const struct suite *suite, size_t last) {
    size_t passed = 0;
    for (size_t i = last + 1 - suite->phases; i <= last; i++) {
        passed += suite->runs[i].result.verdict == SCENARIO_PASSED;
    }
    char *path = plain_lines(suite->runs[last].path, "");
    printf("%-5s %zu of %zu phases pass: %s", passed == suite->phases ? "ok" : "FAIL", passed,
           suite->phases, path);
    free(path);
}

/* A sweep's passes are only counted, unless they have something to say. */
void results_print_run(const struct suite *suite, size_t index) {
    const struct suite_run *run = &suite->runs[index];
    bool is_swept = suite->request->options.sweep;
    if (!run->is_skipped && (!is_swept || suite_run_has_failed(run) || *run->result.output)) {
        char *name = name_of_run(suite, run);
        char *output = plain_lines(run->result.output, "      | ");
        char *account =
            suite_run_has_failed(run) ? account_of_failure(suite, run, "      ") : nullptr;
        const char *failed = run->result.verdict == SCENARIO_UNUSABLE ? "ERROR" : "FAIL";
        printf("%-5s %s (%.2f s)\n%s%s", account ? failed : "ok", name, run->result.seconds, output,
               account ? account : "");
        free(account);
        free(output);
        free(name);
    }
    if (is_swept && (index + 1) % suite->phases == 0 && !run->is_skipped) {
        print_sweep(suite, index);
    }
    fflush(stdout);
}

static void append_markup(GString *xml, char *markup) {
    g_string_append(xml, markup);
    g_free(markup);
}

static void append_case(GString *xml, const struct suite *suite, const struct suite_run *run) {
    char *name = name_of_run(suite, run);
    char *output = plain_lines(run->result.output, "");
    append_markup(xml, g_markup_printf_escaped(
                           "  <testcase classname=\"linkcable\" name=\"%s\" time=\"%.3f\">\n", name,
                           run->result.seconds));
    if (suite_run_has_failed(run)) {
        const char *tag = run->result.verdict == SCENARIO_UNUSABLE ? "error" : "failure";
        char *account = account_of_failure(suite, run, "");
        char *headline = g_strndup(account, strcspn(account, "\n"));
        append_markup(xml, g_markup_printf_escaped("    <%s message=\"%s\">%s</%s>\n", tag,
                                                   headline, account, tag));
        g_free(headline);
        free(account);
    }
    if (*output) {
        append_markup(xml, g_markup_printf_escaped("    <system-out>%s</system-out>\n", output));
    }
    g_string_append(xml, "  </testcase>\n");
    free(output);
    free(name);
}

bool results_write_junit(const struct suite *suite, const char *path, struct failure *failure) {
    GString *cases = g_string_new("");
    size_t tests = 0;
    size_t failures = 0;
    size_t errors = 0;
    for (const struct suite_run *run = suite->runs; run < suite->runs + suite->count; run++) {
        if (!run->is_skipped) {
            tests++;
            *(run->result.verdict == SCENARIO_UNUSABLE ? &errors : &failures) +=
                suite_run_has_failed(run);
            append_case(cases, suite, run);
        }
    }
    char *xml = format_text("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuite "
                            "name=\"linkcable\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\">\n"
                            "%s</testsuite>\n",
                            tests, failures, errors, cases->str);
    bool written = disk_replace(path, (struct bytes){(const uint8_t *)xml, strlen(xml)}, failure);
    free(xml);
    g_string_free(cases, true);
    return written;
}
