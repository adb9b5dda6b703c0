/* Each part has one function that lists its fields, which serves for both saving and loading. */
#ifndef CABLE_STORE_H
#define CABLE_STORE_H

#include "linkcable/save.h"

/* Far beyond any game's, and far from where sums would wrap. */
#define LC_LATEST_TIME (UINT64_MAX / 4)

typedef struct lc_store {
    uint8_t *out; /* one of these two is set */
    const uint8_t *in;
    size_t size;
    size_t used;
    bool has_failed;
} lc_store;

/* A number of 1, 2, 4 or 8 bytes, lowest first. Loading fails if it is above `most`. */
void lc_keep(lc_store *store, void *number, size_t size, uint64_t most);
void lc_keep_time(lc_store *store, lc_time *time); /* or LC_NEVER */
void lc_keep_bytes(lc_store *store, uint8_t *bytes, size_t count);

#define LC_KEEP_UP_TO(store, field, most) lc_keep(store, &(field), sizeof(field), most)
#define LC_KEEP(store, field)                                                                      \
    LC_KEEP_UP_TO(store, field, _Generic(field, bool: 1, default: UINT64_MAX))

/* Fails a load unless what it has taken so far bears this out. */
static inline void lc_require(lc_store *store, bool holds) {
    store->has_failed |= store->in && !holds;
}

void lc_keep_port(lc_store *store, lc_port *port);
void lc_keep_gb(lc_store *store, lc_gb_port *gb);
void lc_keep_gba(lc_store *store, lc_gba_port *gba);
void lc_keep_ngp(lc_store *store, lc_ngp_port *ngp);
void lc_keep_four_player(lc_store *store, lc_four_player *adapter);
void lc_keep_printer(lc_store *store, lc_printer *printer);
void lc_keep_trouble(lc_store *store, lc_cable *cable);
void lc_keep_cable(lc_store *store, lc_cable *cable);

#endif
