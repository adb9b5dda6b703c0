/* mGBA's own link: a thread for each Advance. The library leaves the sleeping and waking to its
 * front end. The parent hands out cycles, and a child sleeps when it has spent them. Here the
 * caller's thread is the parent. */
#include "stock_core.h"

#include <mgba/internal/gba/gba.h>
#include <mgba/internal/gba/sio/lockstep.h>
#include <pthread.h>
#include <stdatomic.h>

struct unit {
    struct stock_core stock;
    struct GBASIOLockstepNode node;
    struct linked *link;
    pthread_t thread;
    pthread_cond_t woken;
    atomic_bool is_asleep;
    _Atomic uint16_t buttons;
    int32_t allowance;
};

struct linked {
    struct peer peer;
    struct GBASIOLockstep lockstep;
    pthread_mutex_t lock; /* the library holds it during each call below */
    unsigned awaited_children;
    atomic_bool is_closing;
    struct unit units[MAX_PLAYERS];
};

static struct linked *link_of(struct mLockstep *lockstep) {
    return CONTAINER_OF(lockstep, struct linked, lockstep.d);
}

static void lock(struct mLockstep *lockstep) {
    pthread_mutex_lock(&link_of(lockstep)->lock);
}

static void unlock(struct mLockstep *lockstep) {
    pthread_mutex_unlock(&link_of(lockstep)->lock);
}

static bool wake(struct unit *unit) {
    pthread_cond_signal(&unit->woken);
    return atomic_exchange(&unit->is_asleep, false);
}

static bool children_are_ready(struct mLockstep *lockstep, unsigned children) {
    struct linked *self = link_of(lockstep);
    self->awaited_children &= ~children;
    return self->awaited_children == 0 && wake(&self->units[0]);
}

static bool await_children(struct mLockstep *lockstep, unsigned children) {
    link_of(lockstep)->awaited_children |= children;
    return !atomic_exchange(&link_of(lockstep)->units[0].is_asleep, true);
}

static void grant(struct mLockstep *lockstep, int id, int32_t cycles) {
    struct linked *self = link_of(lockstep);
    for (int child = 1; child < self->peer.consoles; child++) {
        struct unit *unit = &self->units[child];
        unit->allowance += id == 0 || id == child ? cycles : 0;
        if (id == 0 && wake(unit)) {
            unit->node.nextEvent += unit->allowance;
        }
    }
}

static int32_t spend(struct mLockstep *lockstep, int id, int32_t cycles) {
    struct unit *unit = &link_of(lockstep)->units[id];
    unit->allowance -= cycles;
    unit->is_asleep = unit->is_asleep || unit->allowance <= 0;
    return unit->allowance;
}

static int32_t unspent(struct mLockstep *lockstep, int id) {
    return link_of(lockstep)->units[id].allowance;
}

static void leave(struct mLockstep *lockstep, int id) {
    if (id == 0) {
        grant(lockstep, 0, link_of(lockstep)->units[0].node.eventDiff);
    } else {
        link_of(lockstep)->units[id].allowance = 0;
        children_are_ready(lockstep, 1U << id);
    }
}

static void run_unit_for_a_frame(struct unit *unit) {
    struct mCore *core = unit->stock.core;
    struct linked *link = unit->link;
    core->setKeys(core, unit->buttons);
    for (uint32_t frame = core->frameCounter(core);
         core->frameCounter(core) == frame && !link->is_closing;) {
        core->runLoop(core);
        if (unit->is_asleep) {
            pthread_mutex_lock(&link->lock);
            while (unit->is_asleep && !link->is_closing) {
                pthread_cond_wait(&unit->woken, &link->lock);
            }
            pthread_mutex_unlock(&link->lock);
        }
    }
    stock_core_take_sound(&unit->stock);
}

static void *run_child(void *context) {
    struct unit *unit = context;
    while (!unit->link->is_closing) {
        run_unit_for_a_frame(unit);
    }
    return nullptr;
}

static void run_frame(struct peer *peer, const uint16_t buttons[]) {
    struct linked *self = CONTAINER_OF(peer, struct linked, peer);
    for (int i = 0; i < peer->consoles; i++) {
        self->units[i].buttons = buttons[i];
    }
    run_unit_for_a_frame(&self->units[0]);
}

static void close_link(struct peer *peer) {
    struct linked *self = CONTAINER_OF(peer, struct linked, peer);
    self->is_closing = true;
    for (int child = 1; child < peer->consoles; child++) {
        pthread_mutex_lock(&self->lock);
        wake(&self->units[child]);
        pthread_mutex_unlock(&self->lock);
        pthread_join(self->units[child].thread, nullptr);
    }
    for (int i = 0; i < peer->consoles; i++) {
        stock_core_close(&self->units[i].stock);
    }
    free(self);
}

struct peer *lockstep_peer_open(const char *rom_path, int consoles) {
    struct linked *self = allocate_zeroed(sizeof *self);
    self->peer = (struct peer){"mGBA's lockstep", consoles, run_frame, close_link};
    self->lock = (pthread_mutex_t)PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
    struct mLockstep *calls = &self->lockstep.d;
    mLockstepInit(calls);
    GBASIOLockstepInit(&self->lockstep);
    calls->lock = lock;
    calls->unlock = unlock;
    calls->signal = children_are_ready;
    calls->wait = await_children;
    calls->addCycles = grant;
    calls->useCycles = spend;
    calls->unusedCycles = unspent;
    calls->unload = leave;
    for (struct unit *unit = self->units; unit < &self->units[consoles]; unit++) {
        unit->link = self;
        pthread_cond_init(&unit->woken, nullptr);
        stock_core_open(&unit->stock, &game_boy_advance, rom_path);
        GBASIOLockstepNodeCreate(&unit->node);
        GBASIOLockstepAttachNode(&self->lockstep, &unit->node);
        GBASIOSetDriver(&((struct GBA *)unit->stock.core->board)->sio, &unit->node.d, SIO_MULTI);
    }
    for (int child = 1; child < consoles; child++) {
        pthread_create(&self->units[child].thread, nullptr, run_child, &self->units[child]);
    }
    return &self->peer;
}
