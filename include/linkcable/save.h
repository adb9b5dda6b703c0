/* Ports, accessories and whole cables as bytes, for save states.
 *
 * The bytes are the same on every compiler and machine. They begin with a letter for the kind and a
 * version, and later releases load all earlier versions. */
#ifndef LINKCABLE_SAVE_H
#define LINKCABLE_SAVE_H

#include "cable.h"

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Always room enough: for a port or the adapter, and for the printer or a cable. */
#define LC_PORT_SAVE_SIZE 128
#define LC_CABLE_SAVE_SIZE 9216

/* Each returns how many bytes it wrote, or 0 if there is not the room. */
size_t lc_gb_save(const lc_gb_port *gb, void *bytes, size_t room);
size_t lc_gba_save(const lc_gba_port *gba, void *bytes, size_t room);
size_t lc_ngp_save(const lc_ngp_port *ngp, void *bytes, size_t room);
size_t lc_four_player_save(const lc_four_player *four_player, void *bytes, size_t room);
size_t lc_printer_save(const lc_printer *printer, void *bytes, size_t room);
size_t lc_cable_save(const lc_cable *cable, void *bytes, size_t room);

/* Each returns how many bytes it took. It returns 0, and changes nothing, if they are too few, of
 * another kind or a later version, or hold a state that cannot be. */
size_t lc_gb_load(lc_gb_port *gb, const void *bytes, size_t size);
size_t lc_gba_load(lc_gba_port *gba, const void *bytes, size_t size);
size_t lc_ngp_load(lc_ngp_port *ngp, const void *bytes, size_t size);
size_t lc_four_player_load(lc_four_player *four_player, const void *bytes, size_t size);
size_t lc_printer_load(lc_printer *printer, const void *bytes, size_t size);
size_t lc_cable_load(lc_cable *cable, const void *bytes, size_t size);

#ifdef __cplusplus
}
#endif
#endif
