/* Reads a command line into a command and its options. */
#ifndef APP_ARGUMENTS_H
#define APP_ARGUMENTS_H

#include "runner/options.h"

#include <jansson.h>

enum command { PLAY, RUN, DEMO, SAVES, HOST, JOIN, REPLAY, TEST_SCENARIOS, DECODE, HELP, VERSION };

struct request {
    enum command command;
    struct options options;
    const char *invite;
    const char *given[OPTION_KINDS]; /* the name of an option of each kind, or null */
    json_t *files;                   /* the scenarios, or the trace */
    json_t *as_given;  /* each option as its place in the table, and its value if it has one */
    json_t *to_repeat; /* arguments that start the same game: its options, "--" and its ROMs */
};

/* `arguments` is as main() gets it. Free the request even after a failure. */
bool arguments_read(struct request *request, int count, char **arguments, struct failure *failure);
/* Checks the options against the command. */
bool request_finish(struct request *request, struct failure *failure);
bool request_wants_window(const struct request *request);
void request_free(struct request *request);

#endif
