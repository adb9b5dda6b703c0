/* The Game Boy's four-player adapter (DMG-07). It clocks all four sockets at 62.6 kHz, and a
 * console's answer to one byte goes out during the next.
 *
 *   ping           FE  STAT STAT STAT      STAT: who is present in bits 4 to 7, and in bits 0
 *   answers       SIZE  88   88  RATE      to 2 the socket's own number, from 1
 *
 *   transmission   SIZE bytes from each player, as they came in during the packet before
 *   answers        one byte that is ignored, SIZE bytes of data, and more that are ignored
 *
 * Three AA in a row from any player end the ping phase, with a packet of CC. Three FF end the
 * transmission phase, with a packet of FF. RATE and SIZE are player 1's.
 *
 * Not measured on hardware: the pause after a packet that outlasts its period (the shortest
 * published, here), and what the first packet of data holds (zeros). */
#ifndef LINKCABLE_FOUR_PLAYER_H
#define LINKCABLE_FOUR_PLAYER_H

#include "gb.h"

#ifdef __cplusplus
extern "C" {
#endif

#define LC_FOUR_PLAYER_SOCKETS 4
#define LC_FOUR_PLAYER_LARGEST_SIZE 4

enum lc_four_player_byte {
    LC_FOUR_PLAYER_PING = 0xFE,
    LC_FOUR_PLAYER_ACK = 0x88,
    LC_FOUR_PLAYER_START = 0xAA,
    LC_FOUR_PLAYER_STARTING = 0xCC,
    LC_FOUR_PLAYER_RESTART = 0xFF /* both the request and the answer */
};

/* Times are in the Game Boy's ticks. Fields named for sockets hold a bit for each. */
typedef struct lc_four_player {
    lc_time due; /* the clock's next edge */
    lc_time packet_start;
    uint8_t packet[LC_FOUR_PLAYER_SOCKETS * LC_FOUR_PLAYER_LARGEST_SIZE];
    uint8_t next_packet[LC_FOUR_PLAYER_SOCKETS * LC_FOUR_PLAYER_LARGEST_SIZE];
    uint8_t shifters[LC_FOUR_PLAYER_SOCKETS]; /* out at the top, in at the bottom */
    uint8_t requests[LC_FOUR_PLAYER_SOCKETS]; /* AA or FF bytes in a row */
    uint8_t low_sockets;                      /* where the console's SI is pulled low */
    uint8_t acknowledging_sockets;            /* in the latest ping */
    uint8_t present_sockets;
    uint8_t phase;
    uint8_t rate;
    uint8_t size;
    uint8_t bytes_done; /* of the present packet */
    uint8_t edges_done; /* of the present byte */
    bool phase_ends;    /* with this packet */
} lc_four_player;

/* Power has come, from player 1's console. */
void lc_four_player_init(lc_four_player *adapter, lc_time now);

/* Call this at `due`, with the sockets where a console holds SO high. */
void lc_four_player_tick(lc_four_player *adapter, unsigned high_sockets);

/* The lines that the adapter leaves high at a socket, by the console's names for them. */
uint8_t lc_four_player_lines(const lc_four_player *adapter, int socket);

#ifdef __cplusplus
}
#endif
#endif
