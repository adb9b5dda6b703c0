#include "net/place.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

/* Cuts the text, and returns the host's part. */
static char *split_place(char *text, const char **port) {
    char *bracket = text[0] == '[' ? strchr(text, ']') : nullptr;
    char *colon = strchr(bracket ? bracket : text, ':');
    if (colon && colon == strrchr(text, ':')) {
        *colon = '\0';
        *port = colon + 1;
    } else if (*text && strspn(text, "0123456789") == strlen(text)) {
        *port = text;
        return text + strlen(text);
    }
    if (bracket) {
        *bracket = '\0';
    }
    return text + (bracket != nullptr);
}

struct addrinfo *place_resolve(const char *place, const char *usual_port, struct addrinfo hints,
                               struct failure *failure) {
    char *text = format_text("%s", place);
    const char *port = usual_port;
    const char *host = split_place(text, &port);
    struct addrinfo *found = nullptr;
    char *end = nullptr;
    hints.ai_flags |= AI_NUMERICSERV;
    if (strtoul(port, &end, 10) > UINT16_MAX || *end || end == port) {
        failure_set(failure, EXIT_BAD_INPUT,
                    "%s: the port must be up to 65535; the form is HOST:PORT", place);
    } else {
        int error = getaddrinfo(*host ? host : nullptr, port, &hints, &found);
        if (error) {
            failure_set(failure, EXIT_JOB_FAILED, "%s: cannot be found (%s); check the address",
                        place, gai_strerror(error));
        }
    }
    free(text);
    return found;
}
