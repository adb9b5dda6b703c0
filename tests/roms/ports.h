/* What the ROMs for the port's other modes and its accessories agree on with their tests. */
#ifndef TESTS_ROMS_PORTS_H
#define TESTS_ROMS_PORTS_H

#include "probe.h"

/* The setting of modes.gba. */
enum mode_job {
    JOB_NORMAL = 0, /* with any of the next three */
    JOB_MASTER = 1,
    JOB_32_BIT = 2,
    JOB_2MHZ = 4,
    JOB_UART = 8,    /* sends UART_LINE once a frame, and takes each byte as it comes */
    JOB_UART_CTS,    /* the same, but takes one byte a frame */
    JOB_MULTIPLAYER, /* a transfer a frame; while B is held, the unit leaves the mode */
    JOB_IMPATIENT    /* the same, but everyone sets the start bit again and again, and polls it */
};

/* What modes.gba shows at GBA_RESULTS, a word each. */
enum mode_result {
    RESULT_FRAMES,
    RESULT_FIRST_SIOCNT, /* in multiplayer mode, before any transfer */
    RESULT_INTERRUPTS,
    RESULT_ERRORS,
    RESULT_COUNT, /* of the log's entries */
    RESULT_LOG
};

#define LOG_SIZE 256
#define UART_LINE "hello\n"
/* The nth word that a unit sends in normal mode. */
#define NORMAL_WORD(is_master, n) (((is_master) ? 0x9E3779B1U : 0x85EBCA6BU) * ((n) + 1))
/* A unit sends this plus its id. The log has each unit's word as a hex digit, the parent's lowest.
 */
#define MULTIPLAYER_WORD 0x5A50

/* The setting of sender.gba is SWI 25h's mode, and this if it should do without the call. */
#define SENDER_BY_ITSELF 4
/* Tests put an image here in the ROM, with its size in the word before. */
#define SENDER_IMAGE_OFFSET 0x2000
/* What it shows at GBA_RESULTS, a word each. It tries again after a failure. */
enum sender_result { SENDER_SUCCESSES, SENDER_FAILURES };

/* What image.gba shows once it runs: its boot mode and child number, and IMAGE_MARK above them. */
#define IMAGE_RESULT 0x03000000
#define IMAGE_MARK 0xB007

/* four_player.gb asks for these. A starts transmission and B ends it. Each player sends its number
 * and its buttons. */
#define FOUR_PLAYER_RATE 0x21
#define FOUR_PLAYER_SIZE 2
/* What it shows at GB_RESULTS. */
enum four_player_result { FOUR_PLAYER_STATUS, FOUR_PLAYER_TRANSMITS, FOUR_PLAYER_PACKET };

/* On each press of A, printer.gb prints two strips of 16 rows as one picture, with a feed before
 * and two after. The first has the four colours in stripes that are each a row. The second is
 * compressed, all of colour 3, and has a palette that makes that light grey. */

#endif
