/* Prints how a run ended: the state hash, what crossed the cable, and the peeks. */
#ifndef APP_REPORT_H
#define APP_REPORT_H

#include "runner/online.h"

void report_print(struct rig *rig, const struct options *options,
                  const struct online_status *online);

#endif
