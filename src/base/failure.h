/* Why something could not be done, as one line for the user and an exit status. */
#ifndef BASE_FAILURE_H
#define BASE_FAILURE_H

enum exit_status { EXIT_DONE, EXIT_JOB_FAILED, EXIT_BAD_INPUT };

struct failure {
    enum exit_status status;
    char message[8192];
};

/* A message names the file or option, the cause, and what to do. */
[[gnu::format(printf, 3, 4)]] void failure_set(struct failure *failure, enum exit_status status,
                                               const char *format, ...);

/* Both are false, so that a function can give up with `return BAD_INPUT(...)`. */
#define BAD_INPUT(failure, ...) (failure_set(failure, EXIT_BAD_INPUT, __VA_ARGS__), false)
#define JOB_FAILED(failure, ...) (failure_set(failure, EXIT_JOB_FAILED, __VA_ARGS__), false)

/* Prints the line, if there is one, on standard error and returns the exit status. */
int failure_report(const struct failure *failure);

/* Replaces control characters and whatever is not UTF-8, so that a file's name or a peer's words
 * cannot break a line, steer a terminal, or be refused by JSON or XML. */
void make_printable(char *text);

#endif
