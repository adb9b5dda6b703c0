#include "trace/decode.h"
#include "app/commands.h"

#include <errno.h>
#include <string.h>

bool command_decode(const char *path, struct failure *failure) {
    FILE *trace = fopen(path, "re");
    if (!trace) {
        return BAD_INPUT(failure, "%s: cannot be read (%s); name a trace", path, strerror(errno));
    }
    bool decoded = trace_decode(trace, path, stdout, failure);
    fclose(trace);
    return decoded;
}
