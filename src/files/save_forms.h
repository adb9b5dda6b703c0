/* Turns a save as other emulators keep it into the plain one that a console takes, and back.
 *
 * RetroArch and old mednafens compress saves, and both read plain ones too, so that is what we
 * write. RetroArch also keeps a Game Boy cartridge's clock in a file of its own, NAME.rtc. */
#ifndef FILES_SAVE_FORMS_H
#define FILES_SAVE_FORMS_H

#include "base/failure.h"
#include "base/memory.h"

bool save_read(const char *path, struct buffer *plain, struct failure *failure);
bool save_write(const char *path, struct bytes plain, struct failure *failure);

#endif
