/* IPS, UPS and BPS patches, for a ROM of any console. */
#ifndef CONSOLE_MGBA_PATCH_H
#define CONSOLE_MGBA_PATCH_H

#include "console/console.h"

/* Leaves the ROM as it was if it fails. */
bool patch_apply(struct named_bytes patch, const char *rom_name, struct buffer *rom,
                 struct failure *failure);

#endif
