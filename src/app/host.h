/* Signals and folders of the machine that we run on. */
#ifndef APP_HOST_H
#define APP_HOST_H

#include "base/failure.h"

/* Turns Ctrl-C, a kill and a closed terminal into a request, so that saves still get written. */
void host_catch_stop_signals(void);
bool host_wants_stop(void);

enum host_folder { SETTINGS_FOLDER, DATA_FOLDER, HISTORY_FOLDER };

/* A file of ours in one of the user's usual places. The path goes to free(). */
char *host_path(enum host_folder folder, const char *name);
bool host_keep(enum host_folder folder, const char *name, const char *text,
               struct failure *failure);

#endif
