/* A rig's setup as JSON: the one form in which it goes to a peer or into a replay. It holds the
 * saves, but names ROMs, patches and the BIOS only by their size and fingerprint. */
#ifndef RUNNER_SETUP_JSON_H
#define RUNNER_SETUP_JSON_H

#include "runner/cartridges.h"

#include <jansson.h>

/* Count it on with any change that alters a state hash. */
enum { SIMULATION_VERSION = 1 };

json_t *setup_to_json(const struct cartridges *cartridges);

/* Fills in all but the files, and has `cartridges->library` want those. False if it is malformed.
 */
bool setup_from_json(struct cartridges *cartridges, json_t *json);

/* Once the library has been searched, puts the files in. A missing one is BAD_INPUT. */
bool setup_take_files(struct cartridges *cartridges, struct failure *failure);

json_t *json_of_bytes(struct bytes bytes);
bool json_to_bytes(const json_t *json, struct buffer *bytes);

#endif
