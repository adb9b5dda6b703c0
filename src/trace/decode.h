/* A trace as readable exchanges, session frames and a summary, in constant memory. */
#ifndef TRACE_DECODE_H
#define TRACE_DECODE_H

#include "base/failure.h"

#include <stdio.h>

/* `name` is for messages. */
bool trace_decode(FILE *trace, const char *name, FILE *output, struct failure *failure);

#endif
