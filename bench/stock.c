#include "stock.h"

#include "console/mgba/library.h"
#include "support/files.h"

#include <mgba-util/vfs.h>
#include <mgba/core/blip_buf.h>
#include <mgba/core/core.h>

enum { WIDEST = 256, TALLEST = 224, SOUND_BUFFER = 2048 };

struct stock {
    struct mCore *core;
    color_t picture[WIDEST * TALLEST];
    int16_t sound[2 * SOUND_BUFFER];
};

struct stock *stock_open(const struct console_type *type, const char *rom_path) {
    struct stock *stock = allocate_zeroed(sizeof *stock);
    struct mCore *core = mCoreCreate(type == &game_boy ? mPLATFORM_GB : mPLATFORM_GBA);
    must(core && core->init(core) && core->loadROM(core, VFileOpen(rom_path, O_RDONLY)),
         &(struct failure){EXIT_BAD_INPUT, "libmgba cannot load the ROM"});
    mCoreInitConfig(core, NULL);
    mCoreConfigSetValue(&core->config, "sgb.model", "DMG");
    core->setVideoBuffer(core, stock->picture, WIDEST);
    core->setAudioBufferSize(core, SOUND_BUFFER);
    core->reset(core);
    for (int channel = 0; channel < 2; channel++) {
        blip_set_rates(core->getAudioChannel(core, channel), core->frequency(core), SOUND_RATE);
    }
    stock->core = core;
    return stock;
}

void stock_run_frame(struct stock *stock, unsigned buttons) {
    struct mCore *core = stock->core;
    core->setKeys(core, buttons);
    core->runFrame(core);
    for (int channel = 0; channel < 2; channel++) {
        blip_read_samples(core->getAudioChannel(core, channel), stock->sound + channel,
                          SOUND_BUFFER, true);
    }
}

void stock_close(struct stock *stock) {
    mCoreConfigDeinit(&stock->core->config);
    stock->core->deinit(stock->core);
    free(stock);
}
