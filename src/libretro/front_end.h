/* What the core asks of the program that has loaded it. */
#ifndef LIBRETRO_FRONT_END_H
#define LIBRETRO_FRONT_END_H

#include "rig/rig.h"

#include <libretro.h>

void front_end_meet(retro_environment_t ask);

/* False if the front end does not know the question. */
bool front_end_ask(unsigned question, void *data);
bool front_end_tell(unsigned subject, const void *data);
/* On the screen, and in the log. */
void front_end_report(const struct failure *failure);

/* null if it has none. */
const char *front_end_save_folder(void);

void front_end_open_pads(const struct console_type *type, int players);
void front_end_read_pads(struct rig_input *input);

void front_end_show(const uint32_t *pixels, unsigned width, unsigned height);
void front_end_play(const struct rig_sound *sound);

#endif
