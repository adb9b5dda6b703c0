#include "text.h"

#include "base/memory.h"

#include <ctype.h>
#include <string.h>

struct text text_of(const char *string) {
    return (struct text){string, string + strlen(string)};
}

int text_compare(struct text text, struct text other) {
    if (text_length(text) != text_length(other)) {
        return text_length(text) < text_length(other) ? -1 : 1;
    }
    return memcmp(text.start, other.start, text_length(text));
}

bool text_is(struct text text, const char *word) {
    while (text.start < text.end && *word && tolower((unsigned char)*text.start) == *word) {
        text.start++;
        word++;
    }
    return text_is_empty(text) && !*word;
}

static bool is_beyond_ascii(char character) {
    return !isascii((unsigned char)character);
}

static bool is_in_word(char character) {
    return isalnum((unsigned char)character) || character == '_' || character == '.' ||
           character == '@';
}

static const char *end_of_run(struct text text, bool (*belongs)(char)) {
    while (text.start < text.end && belongs(*text.start)) {
        text.start++;
    }
    return text.start;
}

static const char *end_of_quotation(struct text text) {
    char quote = *text.start++;
    while (text.start < text.end && *text.start != quote) {
        text.start += *text.start == '\\' && text_length(text) > 1 ? 2 : 1;
    }
    return text_is_empty(text) ? text.end : text.start + 1;
}

static const char *end_of_operator(struct text text) {
    static const char *const pairs[] = {"<<", ">>", "<=", ">=", "==", "!=", "&&", "||"};
    for (size_t i = 0; i < COUNT_OF(pairs) && text_length(text) > 1; i++) {
        if (memcmp(text.start, pairs[i], 2) == 0) {
            return text.start + 2;
        }
    }
    return text.start + 1;
}

static const char *end_of_token(struct text text) {
    if (text_is_empty(text) || *text.start == ';') {
        return text.start;
    }
    if (is_in_word(*text.start)) {
        const char *end = end_of_run(text, is_in_word);
        return end < text.end && *end == '\'' ? end + 1 : end;
    }
    if (*text.start == '"' || *text.start == '\'') {
        return end_of_quotation(text);
    }
    /* A message must not quote half of a UTF-8 character. */
    return is_beyond_ascii(*text.start) ? end_of_run(text, is_beyond_ascii) : end_of_operator(text);
}

struct text peek_token(struct text rest) {
    while (rest.start < rest.end && isspace((unsigned char)*rest.start)) {
        rest.start++;
    }
    return (struct text){rest.start, end_of_token(rest)};
}

struct text take_token(struct text *rest) {
    struct text token = peek_token(*rest);
    rest->start = token.end;
    return token;
}

bool take_if(struct text *rest, const char *word) {
    struct text token = peek_token(*rest);
    if (!text_is(token, word)) {
        return false;
    }
    rest->start = token.end;
    return true;
}

struct text take_line(struct text *rest) {
    const char *newline = memchr(rest->start, '\n', text_length(*rest));
    struct text line = {rest->start, newline ? newline : rest->end};
    rest->start = newline ? newline + 1 : rest->end;
    return line;
}

struct text take_label(struct text *rest) {
    struct text after = *rest;
    struct text name = take_token(&after);
    if (!token_is_name(name) || !take_if(&after, ":")) {
        return (struct text){rest->start, rest->start};
    }
    *rest = after;
    return name;
}

struct text take_item(struct text *rest) {
    struct text token = peek_token(*rest);
    struct text item = {token.start, token.start};
    while (!text_is_empty(token) && !text_is(token, ",")) {
        item.end = rest->start = token.end;
        token = peek_token(*rest);
    }
    return item;
}

bool token_is_name(struct text token) {
    return !text_is_empty(token) && token.end[-1] != '\'' &&
           (isalpha((unsigned char)*token.start) || *token.start == '_' ||
            token_is_local_name(token));
}

bool token_is_local_name(struct text token) {
    return text_length(token) > 1 && *token.start == '.';
}
