/* The Game Boy Printer. The console clocks it, one packet at a time:
 *
 *   console   88 33 command compressed length(2) data... sum(2) 00   00
 *   printer   00 00 00      00         00 00     00...   00 00  81 status
 *
 * Data packets fill the buffer with rows of 20 tiles, an empty one ends the picture, and a print
 * command puts it on paper. After 100 ms without a clock the printer forgets both the packet and
 * the picture. It has no events of its own: it only answers the clock.
 *
 * Not measured on hardware: how long printing takes (a quarter of a second for each 16 rows or
 * feed, here), and that only status and break commands are heeded meanwhile. */
#ifndef LINKCABLE_PRINTER_H
#define LINKCABLE_PRINTER_H

#include "gb.h"

#ifdef __cplusplus
extern "C" {
#endif

#define LC_PRINTER_BUFFER_SIZE 8192
#define LC_PRINTER_WIDTH 160
#define LC_PRINTER_ROWS_PER_FEED 16

enum lc_printer_command {
    LC_PRINTER_INITIALISE = 0x01,
    LC_PRINTER_PRINT = 0x02,
    LC_PRINTER_DATA = 0x04,
    LC_PRINTER_BREAK = 0x08,
    LC_PRINTER_INQUIRY = 0x0F
};

enum lc_printer_status {
    LC_PRINTER_CHECKSUM_ERROR = 0x01,
    LC_PRINTER_BUSY = 0x02,
    LC_PRINTER_FULL = 0x04,
    LC_PRINTER_UNPROCESSED = 0x08,
    LC_PRINTER_PACKET_ERROR = 0x10
};

/* What one print command puts on paper: `sheets` times the picture between its margins, or with no
 * sheets only the margins. */
typedef struct lc_print {
    uint16_t rows;
    uint8_t sheets;
    uint8_t feeds_before;
    uint8_t feeds_after;
    uint8_t palette;
} lc_print;

/* All zero between packets. */
typedef struct lc_printer_packet {
    uint16_t bytes_done; /* from the first of the two magic bytes */
    uint16_t length;
    uint16_t sum;
    uint16_t stated_sum;
    uint16_t unpacked; /* bytes put behind the buffer's content, to be kept if the sum is right */
    uint8_t command;
    uint8_t arguments[4];
    uint8_t run; /* what is left of a compressed run */
    bool run_repeats;
    bool is_compressed;
    bool is_ignored;
    bool overflows;
} lc_printer_packet;

/* Times are in the Game Boy's ticks, and lines have the console's names for them. */
typedef struct lc_printer {
    lc_time last_edge;
    lc_time processed_at;
    lc_time busy_until;
    uint32_t print_count;
    lc_print print; /* the latest */
    lc_printer_packet packet;
    uint16_t incoming; /* the last 16 bits */
    uint16_t filled;
    uint8_t outgoing;
    uint8_t bits_shifted;
    uint8_t status;
    uint8_t reply;
    uint8_t in;  /* the levels that it last sensed */
    uint8_t out; /* lines that it leaves high */
    bool picture_is_whole;
    uint8_t buffer[LC_PRINTER_BUFFER_SIZE];
} lc_printer;

void lc_printer_init(lc_printer *printer);
void lc_printer_sense(lc_printer *printer, lc_time now, uint8_t levels);

/* A dot of the latest print's picture, from 0 for white to 3 for black. The picture stays for at
 * least a quarter of a second after `print_count` rises. */
unsigned lc_printer_shade(const lc_printer *printer, unsigned x, unsigned y);

#ifdef __cplusplus
}
#endif
#endif
