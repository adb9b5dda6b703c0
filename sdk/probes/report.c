#include "probes/screen.h"

#define VALUE_END 15
#define OUTCOME_START 16

static const char *names[REPORT_ROWS];
static uint8_t row_count;
static uint8_t first_failure;

void report_begin(const char *title, const char *prompt) {
    for (uint8_t i = 0; i < (uint8_t)sizeof *report; i++) {
        ((volatile uint8_t *)report)[i] = 0;
    }
    screen_open();
    screen_print(0, title);
    screen_print(screen_last_line, prompt);
}

static void add_row(const char *name, uint16_t value, uint8_t outcome, uint8_t is_hex) {
    volatile struct report_row *row = &report->rows[row_count];
    names[row_count++] = name;
    row->value = value;
    row->outcome = outcome;
    row->is_hex = is_hex;
    if (outcome == ROW_FAILED && !first_failure) {
        first_failure = row_count;
    }
}

void check_number(const char *name, uint16_t value, uint16_t least, uint16_t most) {
    add_row(name, value, value >= least && value <= most ? ROW_PASSED : ROW_FAILED, 0);
}

void check_bits(const char *name, uint16_t value, uint16_t expected) {
    add_row(name, value, value == expected ? ROW_PASSED : ROW_FAILED, 1);
}

void note_number(const char *name, int16_t value) {
    add_row(name, (uint16_t)value, ROW_READING, 0);
}

void note_bits(const char *name, uint16_t value) {
    add_row(name, value, ROW_READING, 1);
}

uint8_t report_has_failure(void) {
    return first_failure != 0;
}

static void put_text(char *place, const char *text) {
    while (*text) {
        *place++ = *text++;
    }
}

/* Leftwards from `end`. */
static void put_value(char *end, uint16_t value, uint8_t is_hex) {
    const uint8_t base = is_hex ? 16 : 10;
    char sign = is_hex ? '$' : ' ';
    if (!is_hex && (int16_t)value < 0) {
        sign = '-';
        value = (uint16_t)-value;
    }
    do {
        *--end = "0123456789ABCDEF"[value % base];
        value /= base;
    } while (value);
    *--end = sign;
}

static void show_row(uint8_t number) {
    volatile struct report_row *row = &report->rows[number];
    char text[SCREEN_COLUMNS];
    for (uint8_t i = 0; i < SCREEN_COLUMNS; i++) {
        text[i] = ' ';
    }
    put_text(text, names[number]);
    put_value(text + VALUE_END, row->value, row->is_hex);
    if (row->outcome != ROW_READING) {
        put_text(text + OUTCOME_START, row->outcome == ROW_PASSED ? "OK" : "FAIL");
    }
    screen_print(number + 1, text);
}

/* The verdict comes last, so that whoever waits for it finds everything else in place. */
void report_end(void) {
    for (uint8_t number = 0; number < row_count; number++) {
        show_row(number);
    }
    screen_print(screen_last_line, first_failure ? "FAILED" : "PASSED");
    report->verdict = first_failure ? VERDICT_FAILED + first_failure : VERDICT_PASSED;
}
