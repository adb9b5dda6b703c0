/* The things that the program can be asked to do. */
#ifndef APP_COMMANDS_H
#define APP_COMMANDS_H

#include "app/arguments.h"

bool command_run(struct request *request, struct failure *failure);
bool command_test(const struct request *request, struct failure *failure);
bool command_decode(const char *path, struct failure *failure);
bool command_saves(struct options *options, struct failure *failure);
/* This one may take the request over, and leave it empty. */
bool command_play(struct request *request, struct failure *failure);

#endif
