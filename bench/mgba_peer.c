#include "peer.h"

#include "console/mgba/library.h"
#include "support/files.h"

#include <mgba-util/vfs.h>
#include <mgba/core/blip_buf.h>
#include <mgba/core/core.h>

enum { WIDEST = 256, TALLEST = 224, SOUND_BUFFER = 2048 };

struct stock {
    struct peer peer;
    struct mCore *core;
    color_t picture[WIDEST * TALLEST];
    int16_t sound[2 * SOUND_BUFFER];
};

static void run_frame(struct peer *peer, unsigned buttons) {
    struct stock *stock = CONTAINER_OF(peer, struct stock, peer);
    struct mCore *core = stock->core;
    core->setKeys(core, buttons);
    core->runFrame(core);
    for (int channel = 0; channel < 2; channel++) {
        blip_read_samples(core->getAudioChannel(core, channel), stock->sound + channel,
                          SOUND_BUFFER, true);
    }
}

static void close_core(struct peer *peer) {
    struct stock *stock = CONTAINER_OF(peer, struct stock, peer);
    mCoreConfigDeinit(&stock->core->config);
    stock->core->deinit(stock->core);
    free(stock);
}

struct peer *mgba_peer_open(const struct console_type *type, const char *rom_path) {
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
    stock->peer = (struct peer){run_frame, close_core};
    return &stock->peer;
}
