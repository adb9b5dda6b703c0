/* The things that the program can be asked to do. */
#ifndef APP_COMMANDS_H
#define APP_COMMANDS_H

#include "runner/options.h"

bool command_run(struct options *options, struct failure *failure);
bool command_play(struct options *options, struct failure *failure);

#endif
