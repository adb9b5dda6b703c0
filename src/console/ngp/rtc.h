/* The real-time clock and its alarm, at 90 to 9A. It is the console's and not the cartridge's, and
 * runs on while the console is off. */
#ifndef CONSOLE_NGP_RTC_H
#define CONSOLE_NGP_RTC_H

#include "console/console.h"

struct ngp;

/* All in BCD but the first. The weekday counts from Sunday, under the years since a leap year. */
enum rtc_register {
    RTC_CONTROL,
    RTC_YEAR,
    RTC_MONTH,
    RTC_DAY,
    RTC_HOUR,
    RTC_MINUTE,
    RTC_SECOND,
    RTC_WEEKDAY,
    RTC_ALARM_DAY, /* 0 for every day */
    RTC_ALARM_HOUR,
    RTC_ALARM_MINUTE,
    RTC_REGISTERS
};

enum { RTC = 0x90, LAST_RTC_REGISTER = RTC + RTC_REGISTERS - 1 };

struct rtc {
    lc_time due; /* the next second */
    uint8_t registers[RTC_REGISTERS];
};

void rtc_create(struct rtc *self, const struct clock_setup *clock);
void rtc_catch_up(struct ngp *ngp, lc_time time);

#endif
