/* resume STATE FRAMES ARGUMENTS: loads a stored state, runs on, and prints the state hash. */
#include "support/files.h"
#include "support/session.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

int main(int count, char **arguments) {
    must(count == 4, &(struct failure){EXIT_BAD_INPUT, "usage: resume STATE FRAMES ARGUMENTS"});
    struct session *session = session_open("%s", arguments[3]);
    must(rig_load(session->rig, read_file(arguments[1])),
         &(struct failure){EXIT_BAD_INPUT, "the state was refused"});
    session_run(session, strtoull(arguments[2], NULL, 10), 0);
    printf("%" PRIx64 "\n", session_close(session));
    return EXIT_DONE;
}
