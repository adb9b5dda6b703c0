/* The kit's types and limits. Edit a limit here, or define it for every file of the build.
 *
 * The kit keeps some loop counters in static variables, since the Game Boy's compiler makes far
 * better code of them. So no call may interrupt another, except for the drivers' handlers. */
#ifndef LK_CONFIG_H
#define LK_CONFIG_H

typedef unsigned char lk_u8;
typedef unsigned short lk_u16;

/* The largest payload that lk_open() takes, up to 32. */
#ifndef LK_MAX_PAYLOAD
#define LK_MAX_PAYLOAD 15
#endif

/* Packets that can wait for lk_receive(): a power of two, up to 128. */
#ifndef LK_QUEUE_LENGTH
#define LK_QUEUE_LENGTH 8
#endif

/* Bytes in one player's input for one step of lockstep: 1 or 2. */
#ifndef LK_INPUT_SIZE
#define LK_INPUT_SIZE 1
#endif

/* Bytes of settings that lockstep can deliver, up to 31. */
#ifndef LK_MAX_SETTINGS
#define LK_MAX_SETTINGS 15
#endif

/* A line is where one other console's bytes arrive. The Advance has one for each seat. */
#if defined(__arm__) || defined(LK_FOUR_SEATS)
#define LK_MAX_PLAYERS 4
#define LK_LINES 4
#else
#define LK_MAX_PLAYERS 2
#define LK_LINES 1
#endif

#endif
