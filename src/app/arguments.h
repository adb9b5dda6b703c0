/* Reads a command line into a command and its options. */
#ifndef APP_ARGUMENTS_H
#define APP_ARGUMENTS_H

#include "runner/options.h"

enum command { PLAY, RUN, DEMO, HELP, VERSION };

struct request {
    enum command command;
    struct options options;
    const char *needs_no_window; /* an option that does */
};

/* `arguments` is as main() gets it. Free the options even after a failure. */
bool arguments_read(struct request *request, int count, char **arguments, struct failure *failure);

#endif
