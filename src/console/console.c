#include "console/console.h"

const struct console_type *console_for_rom(struct bytes rom) {
    static const struct console_type *const types[] = {&neo_geo_pocket, &game_boy,
                                                       &game_boy_advance};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (types[i]->recognises(rom)) {
            return types[i];
        }
    }
    return nullptr;
}
