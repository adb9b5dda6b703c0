/* --wire-listen and --wire-connect. */
#include "runner/parts.h"

#include <stdlib.h>

bool wire_open(struct runner *runner, struct failure *failure) {
    const struct options *options = runner->options;
    struct rig_setup *setup = &runner->cartridges.setup;
    if (!options->wire_place) {
        return true;
    }
    runner->wire = tcp_cable_open(console_for_rom(setup->consoles[0].rom.bytes),
                                  options->wire_place, options->wire_listens, failure);
    if (!runner->wire) {
        return false;
    }
    setup->outside_end = &runner->wire->end;
    if (options->wire_listens) {
        char *place = tcp_socket_describe(&runner->wire->socket);
        runner_notice(runner, format_text("the cable is listening on %s", place));
        free(place);
    }
    return true;
}

void wire_begin_frame(struct runner *runner, struct rig_input *input) {
    const char *news = runner->wire ? tcp_cable_begin_frame(runner->wire, input) : nullptr;
    if (news) {
        runner_notice(runner, format_text("%s", news));
    }
}

void wire_end_frame(struct runner *runner) {
    if (runner->wire) {
        tcp_cable_end_frame(runner->wire);
    }
}

bool runner_lacks_peer(struct runner *runner) {
    return runner->wire && !tcp_cable_seek_peer(runner->wire);
}
