/* The peer: libmgba as a front end would use it, with picture and sound and no link. */
#ifndef BENCH_STOCK_H
#define BENCH_STOCK_H

#include "console/console.h"

struct stock;

struct stock *stock_open(const struct console_type *type, const char *rom_path);
void stock_run_frame(struct stock *stock, unsigned buttons);
void stock_close(struct stock *stock);

#endif
