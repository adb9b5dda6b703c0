/* All that the report needs of a console. */
#ifndef PROBES_SCREEN_H
#define PROBES_SCREEN_H

#include "probes/report.h"

#define SCREEN_COLUMNS 20

extern volatile struct report *const report;
extern const uint8_t screen_last_line;

void screen_open(void);
/* Fills the line with up to SCREEN_COLUMNS characters, and then spaces. */
void screen_print(uint8_t line, const char *text);

#endif
