#include "literals.h"

#include <ctype.h>
#include <stdckdint.h>
#include <string.h>

/* Takes up to `most_digits`. Fails if there is none, or if the number overflows. */
static bool take_digits(struct text *rest, int base, size_t most_digits, int64_t *number) {
    static const char digits[] = "0123456789abcdef";
    size_t count = 0;
    *number = 0;
    for (; count < most_digits && !text_is_empty(*rest); count++, rest->start++) {
        const char *digit = memchr(digits, tolower((unsigned char)*rest->start), (size_t)base);
        if (!digit) {
            break;
        }
        if (ckd_mul(number, *number, base) || ckd_add(number, *number, digit - digits)) {
            return false;
        }
    }
    return count > 0;
}

/* Takes what follows a backslash. */
static bool take_escape(struct text *rest, int64_t *code) {
    static const char letters[] = "abfnrtv\\'\"?";
    static const char meanings[] = "\a\b\f\n\r\t\v\\'\"?";
    const char *letter = memchr(letters, *rest->start, sizeof letters - 1);
    if (letter) {
        rest->start++;
        *code = (unsigned char)meanings[letter - letters];
        return true;
    }
    if (*rest->start == 'x') {
        rest->start++;
        return take_digits(rest, 16, 2, code);
    }
    return take_digits(rest, 8, 3, code) && *code <= UINT8_MAX;
}

static bool append_quoted(struct problems *problems, struct text token, struct buffer *bytes) {
    char quote = *token.start++;
    while (!text_is_empty(token) && *token.start != quote) {
        int64_t code = (unsigned char)*token.start++;
        if (code == '\\' && !text_is_empty(token) && !take_escape(&token, &code)) {
            return REFUSE(problems, "unknown escape; write one of C's, such as \\n, \\x41 or \\\\");
        }
        buffer_append(bytes, &(uint8_t){(uint8_t)code}, 1);
    }
    return !text_is_empty(token) || REFUSE(problems, "the closing %c is missing; add it", quote);
}

static bool read_character(struct problems *problems, struct text token, int64_t *number) {
    struct buffer bytes = {};
    bool valid =
        append_quoted(problems, token, &bytes) &&
        (bytes.size == 1 ||
         REFUSE(problems, "%.*s is not one byte; put a string in double quotes", SHOWN(token)));
    *number = valid ? bytes.data[0] : 0;
    buffer_free(&bytes);
    return valid;
}

static int take_base(struct text *digits) {
    if (text_length(*digits) > 2) {
        struct text prefix = {digits->start, digits->start + 2};
        if (text_is(prefix, "0x") || text_is(prefix, "0b")) {
            digits->start = prefix.end;
            return text_is(prefix, "0x") ? 16 : 2;
        }
    }
    return 10;
}

bool token_is_number(struct text token) {
    return !text_is_empty(token) && (isdigit((unsigned char)*token.start) || *token.start == '\'');
}

bool read_number(struct problems *problems, struct text token, int64_t *number) {
    if (*token.start == '\'') {
        return read_character(problems, token, number);
    }
    struct text digits = token;
    int base = take_base(&digits);
    return (take_digits(&digits, base, SIZE_MAX, number) && text_is_empty(digits)) ||
           REFUSE(problems,
                  "'%.*s' is not a number of up to 63 bits; write it like 42, 0x2A or 0b101010",
                  SHOWN(token));
}

bool token_is_string(struct text token) {
    return !text_is_empty(token) && *token.start == '"';
}

bool take_string(struct problems *problems, struct text *rest, struct buffer *string) {
    if (!token_is_string(peek_token(*rest))) {
        return REFUSE_TOKEN(problems, *rest, "a string in double quotes");
    }
    string->size = 0;
    bool valid = append_quoted(problems, take_token(rest), string);
    buffer_append(string, "", 1);
    string->size--;
    return valid;
}
