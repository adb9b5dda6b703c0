/* The words for things, on the command line and in files. Files hold these and never numbers, so
 * that the code is free to change. */
#ifndef RUNNER_NAMES_H
#define RUNNER_NAMES_H

#include "runner/scanner.h"

#define BUTTON_WORDS "a b start select option l r up down left right"
#define FAULT_WORDS                                                                                \
    "unplug plug power-off power-on reset noise noise-off mend; on the Game Boy unplug-cgb-e "     \
    "drop-edge extra-edge irregular-clock; on the Advance bad-stop-bit reverse-chain "             \
    "break-chain absent late-interrupt; on the Pocket stuck-rts stuck-rts-on wrong-rate"

extern const struct word button_names[];
extern const struct word cable_names[];
extern const struct word chip_names[];
extern const struct word fault_names[];
extern const struct word model_names[];

/* Empty for a value with no name, which is always the default, 0. */
const char *name_of(const struct word *names, unsigned value);
bool value_of(const struct word *names, const char *name, unsigned *value);

#endif
