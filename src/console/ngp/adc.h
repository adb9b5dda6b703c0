/* The A/D converter, at 60 to 67 and 6D. Its one wired input is the battery, which is full. */
#ifndef CONSOLE_NGP_ADC_H
#define CONSOLE_NGP_ADC_H

#include "linkcable/port.h"

struct ngp;

enum { ADREG0 = 0x60, LAST_ADREG = 0x67, ADMOD = 0x6D };

struct adc {
    lc_time due; /* the end of the conversion, or LC_NEVER */
};

void adc_catch_up(struct ngp *ngp, lc_time time);
void adc_write_mode(struct ngp *ngp, lc_time time, uint8_t value);
void adc_result_was_read(struct ngp *ngp, unsigned reg);

#endif
