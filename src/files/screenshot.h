/* All of a rig's screens as one PNG, at native size and side by side. */
#ifndef FILES_SCREENSHOT_H
#define FILES_SCREENSHOT_H

#include "rig/rig.h"

bool screenshot_write(const char *path, const struct rig *rig, struct failure *failure);

#endif
