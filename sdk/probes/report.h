/* What a probe found: rows on the screen, and the same in RAM. docs/probes.md has the layout. */
#ifndef PROBES_REPORT_H
#define PROBES_REPORT_H

#include <stdint.h>

#define REPORT_ON_GB 0xC800
#define REPORT_ON_GBA 0x02000000
#define REPORT_ON_NGP 0x4000
#define REPORT_ROWS 18

/* A failure adds the number of the first row that failed, from 1. */
enum verdict { VERDICT_NONE_YET, VERDICT_PASSED, VERDICT_FAILED = 0x80 };
enum row_outcome { ROW_UNUSED, ROW_PASSED, ROW_FAILED, ROW_READING };

struct report_row {
    uint16_t value;
    uint8_t outcome;
    uint8_t is_hex;
};

struct report {
    uint8_t verdict;
    uint8_t unused[3];
    struct report_row rows[REPORT_ROWS];
};

void report_begin(const char *title, const char *prompt);

/* Each adds a row, with a name of up to nine characters. They are quick, and draw nothing. */
void check_number(const char *name, uint16_t value, uint16_t least, uint16_t most);
void check_bits(const char *name, uint16_t value, uint16_t expected);
void note_number(const char *name, int16_t value);
void note_bits(const char *name, uint16_t value);

uint8_t report_has_failure(void);
void report_end(void);

#endif
