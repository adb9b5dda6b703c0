/* Two shift registers on a sound cable, with nobody watching, swap many bits in one move. */
#ifndef CABLE_BURST_H
#define CABLE_BURST_H

#include "ports.h"

/* A port that shifts highest bit first: out as SC falls, and in as it rises. */
typedef struct lc_shifter {
    uint32_t data;        /* in the top bits */
    uint8_t width;        /* 0 unless it is armed */
    uint8_t rises_left;   /* until it completes */
    uint16_t half_period; /* in ticks; 0 unless it makes the clock */
} lc_shifter;

lc_shifter lc_gb_shifter(const lc_gb_port *gb);
lc_shifter lc_gba_shifter(const lc_gba_port *gba);
lc_shifter lc_gba_normal_shifter(const lc_gba_port *gba);

/* Leaves the register as it is at the fall after so many rises. The lines are the caller's. */
void lc_gb_shift_many(lc_gb_port *gb, uint32_t data, unsigned rises);
void lc_gba_shift_many(lc_gba_port *gba, uint32_t data, unsigned rises);

/* For a crossed cable whose SC is high. If the next event is its fall, passes it and as many whole
 * bits as end by `time`, short of either port's last rise. */
void lc_burst(lc_cable *cable, lc_time time);

#endif
