#include "stock_core.h"
#include "support/files.h"

#include <mgba-util/vfs.h>
#include <mgba/core/blip_buf.h>

struct unlinked {
    struct peer peer;
    struct stock_core cores[MAX_PLAYERS];
};

void stock_core_open(struct stock_core *self, const struct console_type *type,
                     const char *rom_path) {
    struct mCore *core = mCoreCreate(type == &game_boy ? mPLATFORM_GB : mPLATFORM_GBA);
    must(core && core->init(core) && core->loadROM(core, VFileOpen(rom_path, O_RDONLY)),
         &(struct failure){EXIT_BAD_INPUT, "libmgba cannot load the ROM"});
    mCoreInitConfig(core, nullptr);
    mCoreConfigSetValue(&core->config, "sgb.model", "DMG");
    core->setVideoBuffer(core, self->picture, WIDEST);
    core->setAudioBufferSize(core, SOUND_BUFFER);
    core->reset(core);
    for (int channel = 0; channel < 2; channel++) {
        blip_set_rates(core->getAudioChannel(core, channel), core->frequency(core), SOUND_RATE);
    }
    self->core = core;
}

void stock_core_take_sound(struct stock_core *self) {
    for (int channel = 0; channel < 2; channel++) {
        blip_read_samples(self->core->getAudioChannel(self->core, channel), self->sound + channel,
                          SOUND_BUFFER, true);
    }
}

void stock_core_close(struct stock_core *self) {
    mCoreConfigDeinit(&self->core->config);
    self->core->deinit(self->core);
}

static void run_frame(struct peer *peer, const uint16_t buttons[]) {
    for (int i = 0; i < peer->consoles; i++) {
        struct stock_core *stock = &CONTAINER_OF(peer, struct unlinked, peer)->cores[i];
        stock->core->setKeys(stock->core, buttons[i]);
        stock->core->runFrame(stock->core);
        stock_core_take_sound(stock);
    }
}

static void close_cores(struct peer *peer) {
    struct unlinked *self = CONTAINER_OF(peer, struct unlinked, peer);
    for (int i = 0; i < peer->consoles; i++) {
        stock_core_close(&self->cores[i]);
    }
    free(self);
}

struct peer *mgba_peer_open(const struct console_type *type, const char *rom_path, int consoles) {
    struct unlinked *self = allocate_zeroed(sizeof *self);
    self->peer = (struct peer){"stock", consoles, run_frame, close_cores};
    for (int i = 0; i < consoles; i++) {
        stock_core_open(&self->cores[i], type, rom_path);
    }
    return &self->peer;
}
