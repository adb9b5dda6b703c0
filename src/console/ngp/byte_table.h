/* Has the compiler fill a table: FOR_EACH_BYTE(f) is f(0), f(1) ... f(255). */
#ifndef CONSOLE_NGP_BYTE_TABLE_H
#define CONSOLE_NGP_BYTE_TABLE_H

#define FOR_4(f, n) f(n), f((n) + 1), f((n) + 2), f((n) + 3)
#define FOR_16(f, n) FOR_4(f, n), FOR_4(f, (n) + 4), FOR_4(f, (n) + 8), FOR_4(f, (n) + 12)
#define FOR_64(f, n) FOR_16(f, n), FOR_16(f, (n) + 16), FOR_16(f, (n) + 32), FOR_16(f, (n) + 48)
#define FOR_EACH_BYTE(f) FOR_64(f, 0), FOR_64(f, 64), FOR_64(f, 128), FOR_64(f, 192)

#endif
