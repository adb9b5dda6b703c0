#include "ports.h"

/* The bytes of a packet, by their place before the data and after it. */
enum head { COMMAND = 2, COMPRESSION, LENGTH_LOW, LENGTH_HIGH, HEAD_BYTES };
enum tail { SUM_LOW, SUM_HIGH, ALIVE, STATUS };

enum argument { SHEETS, MARGINS, PALETTE, EXPOSURE, ARGUMENTS };

enum {
    MAGIC = 0x8833,
    ALIVE_ANSWER = 0x81,
    RUN_REPEATS = 0x80,
    USUAL_PALETTE = 0xE4, /* which a palette of 0 stands for */
    TILE_SIZE = 8,
    TILE_BYTES = 16,
    TILE_ROW_BYTES = LC_PRINTER_WIDTH / TILE_SIZE * TILE_BYTES,
    TIMEOUT_TICKS = LC_GB_TICKS_PER_SECOND / 10,
    PROCESSING_TICKS = LC_GB_TICKS_PER_SECOND / 50,
    FEED_TICKS = LC_GB_TICKS_PER_SECOND / 4
};

static void forget_packet(lc_printer *printer) {
    printer->packet = (lc_printer_packet){0};
    printer->incoming = 0;
    printer->outgoing = 0;
    printer->bits_shifted = 0;
}

static void forget_picture(lc_printer *printer) {
    printer->filled = 0;
    printer->picture_is_whole = false;
    printer->status = 0;
}

static void unpack_byte(lc_printer *printer, uint8_t byte) {
    unsigned place = (unsigned)printer->filled + printer->packet.unpacked;
    if (place < LC_PRINTER_BUFFER_SIZE) {
        printer->buffer[place] = byte;
        printer->packet.unpacked++;
    } else {
        printer->packet.overflows = true;
    }
}

/* A compressed run is a count and then one byte to repeat, or a count and that many bytes. */
static void take_picture_byte(lc_printer *printer, uint8_t byte) {
    lc_printer_packet *packet = &printer->packet;
    if (!packet->is_compressed) {
        unpack_byte(printer, byte);
    } else if (packet->run == 0) {
        packet->run_repeats = byte & RUN_REPEATS;
        packet->run = (uint8_t)(packet->run_repeats ? byte - RUN_REPEATS + 2 : byte + 1);
    } else {
        do {
            unpack_byte(printer, byte);
        } while (--packet->run > 0 && packet->run_repeats);
    }
}

static void start_printing(lc_printer *printer, lc_time now) {
    const uint8_t *arguments = printer->packet.arguments;
    lc_print *print = &printer->print;
    *print = (lc_print){
        .rows = (uint16_t)(printer->filled / TILE_ROW_BYTES * TILE_SIZE),
        .sheets = arguments[SHEETS],
        .feeds_before = arguments[MARGINS] >> 4,
        .feeds_after = arguments[MARGINS] & 0x0F,
        .palette = arguments[PALETTE] ? arguments[PALETTE] : USUAL_PALETTE,
    };
    unsigned feeds = (unsigned)print->feeds_before + print->feeds_after;
    if (print->sheets > 0) {
        feeds = print->sheets * (feeds + print->rows / LC_PRINTER_ROWS_PER_FEED);
    }
    printer->busy_until = now + (lc_time)(feeds > 0 ? feeds : 1) * FEED_TICKS;
    printer->print_count++;
    forget_picture(printer);
    printer->status = LC_PRINTER_FULL;
}

static void keep_data(lc_printer *printer, lc_time now) {
    if (printer->packet.length == 0) {
        printer->picture_is_whole = true;
        return;
    }
    printer->filled += printer->packet.unpacked;
    printer->packet.unpacked = 0;
    printer->picture_is_whole = false;
    printer->status = LC_PRINTER_UNPROCESSED;
    printer->processed_at = now + PROCESSING_TICKS;
}

/* False if the packet makes no sense. */
static bool obey(lc_printer *printer, lc_time now) {
    const lc_printer_packet *packet = &printer->packet;
    switch (packet->command) {
    case LC_PRINTER_INITIALISE:
        forget_picture(printer);
        return true;
    case LC_PRINTER_DATA:
        keep_data(printer, now);
        return !packet->overflows;
    case LC_PRINTER_PRINT:
        if (packet->length == ARGUMENTS && (printer->picture_is_whole || printer->filled == 0)) {
            start_printing(printer, now);
        }
        return packet->length == ARGUMENTS;
    case LC_PRINTER_BREAK:
        printer->busy_until = lc_earlier(printer->busy_until, now + FEED_TICKS);
        return true;
    default:
        return packet->command == LC_PRINTER_INQUIRY;
    }
}

/* The reply is the status from before the command, and only an inquiry brings that up to date. */
static void end_packet(lc_printer *printer, lc_time now) {
    const lc_printer_packet *packet = &printer->packet;
    if (packet->command == LC_PRINTER_INQUIRY && now >= printer->processed_at) {
        printer->status &= (uint8_t)~LC_PRINTER_UNPROCESSED;
        printer->status |= printer->picture_is_whole && printer->filled > 0 ? LC_PRINTER_FULL : 0;
    }
    printer->reply = printer->status | (now < printer->busy_until ? LC_PRINTER_BUSY : 0);
    if (packet->sum != packet->stated_sum) {
        printer->reply |= LC_PRINTER_CHECKSUM_ERROR;
    } else if (!packet->is_ignored && !obey(printer, now)) {
        printer->reply |= LC_PRINTER_PACKET_ERROR;
    }
}

static void take_head_byte(lc_printer *printer, lc_time now, unsigned place, uint8_t byte) {
    lc_printer_packet *packet = &printer->packet;
    if (place == COMMAND) {
        packet->command = byte;
        packet->is_ignored = now < printer->busy_until && byte != LC_PRINTER_BREAK;
    } else if (place == COMPRESSION) {
        packet->is_compressed = byte & 1;
    } else {
        packet->length |= (uint16_t)(byte << (8 * (place - LENGTH_LOW)));
    }
    if (packet->length > LC_PRINTER_BUFFER_SIZE) {
        forget_packet(printer);
    }
}

static void take_body_byte(lc_printer *printer, unsigned place, uint8_t byte) {
    lc_printer_packet *packet = &printer->packet;
    if (packet->command == LC_PRINTER_DATA && !packet->is_ignored) {
        take_picture_byte(printer, byte);
    } else if (place < ARGUMENTS) {
        packet->arguments[place] = byte;
    }
}

static void take_tail_byte(lc_printer *printer, lc_time now, unsigned place, uint8_t byte) {
    if (place == SUM_LOW) {
        printer->packet.stated_sum = byte;
    } else if (place == SUM_HIGH) {
        printer->packet.stated_sum |= (uint16_t)(byte << 8);
        end_packet(printer, now);
        printer->outgoing = ALIVE_ANSWER;
    } else if (place == ALIVE) {
        printer->outgoing = printer->reply;
    } else {
        forget_packet(printer);
    }
}

static void take_byte(lc_printer *printer, lc_time now, uint8_t byte) {
    lc_printer_packet *packet = &printer->packet;
    unsigned place = packet->bytes_done++;
    unsigned tail = HEAD_BYTES + (unsigned)packet->length;
    if (place >= tail) {
        take_tail_byte(printer, now, place - tail, byte);
        return;
    }
    packet->sum += byte;
    if (place < HEAD_BYTES) {
        take_head_byte(printer, now, place, byte);
    } else {
        take_body_byte(printer, place - HEAD_BYTES, byte);
    }
}

/* The magic bytes are found at any bit, so a stray clock spoils at most one packet. */
static void take_bit(lc_printer *printer, lc_time now, bool high) {
    printer->incoming = (uint16_t)(printer->incoming << 1 | high);
    if (printer->packet.bytes_done == 0) {
        printer->packet.bytes_done = printer->incoming == MAGIC ? COMMAND : 0;
    } else if (++printer->bits_shifted == 8) {
        printer->bits_shifted = 0;
        take_byte(printer, now, (uint8_t)printer->incoming);
    }
}

static void apply_timeout(lc_printer *printer, lc_time now) {
    if (now - printer->last_edge > TIMEOUT_TICKS) {
        forget_packet(printer);
        if (now > printer->busy_until + TIMEOUT_TICKS) {
            forget_picture(printer);
        }
    }
    printer->last_edge = now;
}

void lc_printer_init(lc_printer *printer) {
    *printer = (lc_printer){.in = LC_ALL_LINES, .out = LC_ALL_LINES & ~LC_SI};
}

/* An edge samples SO as it was before the change that brought the edge. */
void lc_printer_sense(lc_printer *printer, lc_time now, uint8_t levels) {
    if ((levels ^ printer->in) & LC_SC) {
        apply_timeout(printer, now);
        if (levels & LC_SC) {
            take_bit(printer, now, printer->in & LC_SO);
        } else {
            printer->out = printer->outgoing >> 7 ? LC_ALL_LINES : LC_ALL_LINES & ~LC_SI;
            printer->outgoing = (uint8_t)(printer->outgoing << 1);
        }
    }
    printer->in = levels;
}

unsigned lc_printer_shade(const lc_printer *printer, unsigned x, unsigned y) {
    const uint8_t *planes = &printer->buffer[y / TILE_SIZE * TILE_ROW_BYTES +
                                             x / TILE_SIZE * TILE_BYTES + y % TILE_SIZE * 2];
    unsigned bit = TILE_SIZE - 1 - x % TILE_SIZE;
    unsigned colour = ((planes[0] >> bit) & 1U) | ((planes[1] >> bit) & 1U) << 1;
    return (printer->print.palette >> (2 * colour)) & 3U;
}

static void keep_packet(lc_store *store, lc_printer_packet *packet, unsigned room) {
    LC_KEEP(store, packet->bytes_done);
    LC_KEEP_UP_TO(store, packet->length, LC_PRINTER_BUFFER_SIZE);
    LC_KEEP(store, packet->sum);
    LC_KEEP(store, packet->stated_sum);
    LC_KEEP_UP_TO(store, packet->unpacked, room);
    LC_KEEP(store, packet->command);
    lc_keep_bytes(store, packet->arguments, sizeof packet->arguments);
    LC_KEEP(store, packet->run);
    LC_KEEP(store, packet->run_repeats);
    LC_KEEP(store, packet->is_compressed);
    LC_KEEP(store, packet->is_ignored);
    LC_KEEP(store, packet->overflows);
    lc_require(store, packet->bytes_done == 0 || packet->bytes_done >= COMMAND);
}

void lc_keep_printer(lc_store *store, lc_printer *printer) {
    enum { MOST_ROWS = LC_PRINTER_BUFFER_SIZE / TILE_ROW_BYTES * TILE_SIZE };
    LC_KEEP(store, printer->last_edge);
    LC_KEEP(store, printer->processed_at);
    LC_KEEP(store, printer->busy_until);
    LC_KEEP(store, printer->print_count);
    LC_KEEP_UP_TO(store, printer->print.rows, MOST_ROWS);
    LC_KEEP(store, printer->print.sheets);
    LC_KEEP(store, printer->print.feeds_before);
    LC_KEEP(store, printer->print.feeds_after);
    LC_KEEP(store, printer->print.palette);
    LC_KEEP_UP_TO(store, printer->filled, LC_PRINTER_BUFFER_SIZE);
    keep_packet(store, &printer->packet, LC_PRINTER_BUFFER_SIZE - (unsigned)printer->filled);
    LC_KEEP(store, printer->incoming);
    LC_KEEP(store, printer->outgoing);
    LC_KEEP(store, printer->bits_shifted);
    LC_KEEP(store, printer->status);
    LC_KEEP(store, printer->reply);
    LC_KEEP(store, printer->in);
    LC_KEEP(store, printer->out);
    LC_KEEP(store, printer->picture_is_whole);
    lc_keep_bytes(store, printer->buffer, sizeof printer->buffer);
}
