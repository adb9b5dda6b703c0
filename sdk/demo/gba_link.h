/* The demo's link on the Advance: one multiplayer transfer a frame, each word a position. */
#ifndef DEMO_GBA_LINK_H
#define DEMO_GBA_LINK_H

void link_start(void);
void link_on_transfer(void);

#endif
