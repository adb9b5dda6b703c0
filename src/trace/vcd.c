/* Waveforms as a Value Change Dump: each line, as each end sees it. */
#include "trace/trace_file.h"

#include <inttypes.h>

enum { CONDUCTORS = 4, NOT_YET = 0x100, NANOSECONDS = 1000000000 };

/* Viewers make a sample of each unit, so it is the coarsest that still keeps ticks apart. */
static unsigned unit_in_nanoseconds(const struct console_type *console) {
    return NANOSECONDS / console->ticks_per_second >= 100 ? 100 : 10;
}

static bool has_line(const struct console_type *console, int line) {
    return console != &game_boy || 1 << line != LC_SD;
}

static int code_of(int end, int line) {
    return 'A' + end * CONDUCTORS + line;
}

static void write_time(struct trace_file *file, lc_time ticks) {
    uint64_t rate = file->header.console->ticks_per_second;
    uint64_t units = NANOSECONDS / unit_in_nanoseconds(file->header.console);
    uint64_t time = ticks / rate * units + ticks % rate * units / rate;
    if (time != file->time_written) {
        fprintf(file->stream, "#%" PRIu64 "\n", time);
        file->time_written = time;
    }
}

static void hear(struct trace_sink *sink, const struct trace_event *event) {
    struct trace_file *file = CONTAINER_OF(sink, struct trace_file, sink);
    if (event->kind == TRACE_END) {
        write_time(file, event->time);
    } else if (event->kind == TRACE_LINES) {
        unsigned *written = &file->levels_written[event->end];
        unsigned changed = *written == NOT_YET ? LC_ALL_LINES : *written ^ (unsigned)event->value;
        *written = (unsigned)event->value;
        for (int line = 0; line < CONDUCTORS; line++) {
            if ((changed >> line & 1) && has_line(file->header.console, line)) {
                write_time(file, event->time);
                char change[] = {(char)('0' + (*written >> line & 1)),
                                 (char)code_of(event->end, line), '\n'};
                fwrite_unlocked(change, sizeof change, 1, file->stream);
            }
        }
    }
}

void vcd_begin(struct trace_file *file) {
    static const char *const names[][CONDUCTORS] = {
        [LC_PORT_GB] = {"SCK", "", "SIN", "SOUT"},
        [LC_PORT_GBA] = {"SC", "SD", "SI", "SO"},
        [LC_PORT_NGP] = {"RTS", "CTS", "RXD", "TXD"},
    };
    const struct console_type *console = file->header.console;
    file->sink.hear = hear;
    file->time_written = UINT64_MAX;
    fprintf(file->stream, "$comment %s link cable $end\n$timescale %u ns $end\n", console->name,
            unit_in_nanoseconds(console));
    fputs("$scope module cable $end\n", file->stream);
    for (int end = 0; end < file->header.ends; end++) {
        file->levels_written[end] = NOT_YET;
        for (int line = 0; line < CONDUCTORS; line++) {
            if (has_line(console, line)) {
                fprintf(file->stream, "$var wire 1 %c p%d_%s $end\n", code_of(end, line), end + 1,
                        names[console_port(console)][line]);
            }
        }
    }
    fputs("$upscope $end\n$enddefinitions $end\n", file->stream);
}
