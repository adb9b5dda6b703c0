/* Multiplayer mode. Every unit follows the transfer by itself, from the lines alone.
 *
 * The port is due only where SD changes and where a word or the timeout ends. A listener
 * fills in the bits that it should have sampled since it last looked. */
#include "gba_modes.h"

enum phase { IDLE, STARTING, IN_WORD, BETWEEN_WORDS };

enum {
    MAX_WORDS = 4,
    WORD_BITS = LC_GBA_WORD_BITS,
    STOP_BIT = 1 << (WORD_BITS - 1),
    LISTEN_ONLY = (1 << WORD_BITS) - 1, /* a word of high bits leaves SD to others */
    TIMEOUT_TICKS = 512
};

static lc_time bit_start(const lc_gba_multiplayer *transfer, unsigned bit) {
    return transfer->word_start + (lc_time)bit * transfer->bit_ticks;
}

/* SD has had the level in `port.in` since the last call. Bits are sampled at their middle. */
static void sample_until(lc_gba_port *gba, lc_time now) {
    lc_gba_multiplayer *transfer = &gba->multiplayer;
    uint32_t level = (gba->port.in & LC_SD) != 0;
    while (transfer->bits_sampled < WORD_BITS &&
           bit_start(transfer, transfer->bits_sampled) + transfer->bit_ticks / 2U <= now) {
        transfer->incoming |= level << transfer->bits_sampled++;
    }
}

static void drive_next_run_of_bits(lc_gba_port *gba) {
    lc_gba_multiplayer *transfer = &gba->multiplayer;
    uint32_t level = (transfer->outgoing >> transfer->next_bit) & 1;
    lc_drive(&gba->port, LC_SD, level);
    while (transfer->next_bit < WORD_BITS &&
           ((transfer->outgoing >> transfer->next_bit) & 1) == level) {
        transfer->next_bit++;
    }
    gba->port.due = bit_start(transfer, transfer->next_bit);
}

static void begin_word(lc_gba_port *gba, lc_time now, uint32_t outgoing) {
    lc_gba_multiplayer *transfer = &gba->multiplayer;
    transfer->phase = IN_WORD;
    transfer->word_start = now;
    transfer->bit_ticks = lc_gba_bit_ticks(gba->siocnt);
    transfer->outgoing = outgoing;
    transfer->incoming = 0;
    transfer->next_bit = 0;
    transfer->bits_sampled = 0;
    drive_next_run_of_bits(gba);
}

static void send_word(lc_gba_port *gba, lc_time now) {
    gba->multiplayer.has_sent = true;
    gba->status &= (uint16_t)~LC_GBA_SIOCNT_ID;
    gba->status |= (uint16_t)(gba->multiplayer.words_done << LC_GBA_SIOCNT_ID_SHIFT);
    begin_word(gba, now, (uint32_t)gba->siomlt_send << 1 | STOP_BIT);
}

static void begin_transfer(lc_gba_port *gba) {
    gba->siocnt |= LC_GBA_SIOCNT_BUSY;
    gba->status &= (uint16_t)~LC_GBA_SIOCNT_ERROR;
    for (int i = 0; i < MAX_WORDS; i++) {
        gba->siomulti[i] = UINT16_MAX;
    }
}

static void end_transfer(lc_gba_port *gba) {
    const lc_gba_multiplayer *transfer = &gba->multiplayer;
    if (!transfer->has_sent) {
        gba->status |= LC_GBA_SIOCNT_ERROR;
    }
    gba->port.sent += transfer->has_sent;
    gba->port.received += (unsigned)transfer->words_done - transfer->has_sent;
    gba->port.out = LC_ALL_LINES;
    gba->multiplayer = (lc_gba_multiplayer){0};
    lc_gba_complete(gba);
}

static bool has_the_turn(const lc_gba_port *gba, uint8_t levels) {
    return !gba->multiplayer.has_sent && !(levels & LC_SI);
}

static void end_word(lc_gba_port *gba, lc_time now) {
    lc_gba_multiplayer *transfer = &gba->multiplayer;
    sample_until(gba, now);
    gba->siomulti[transfer->words_done++] = (uint16_t)(transfer->incoming >> 1);
    if (!(transfer->incoming & STOP_BIT)) {
        gba->status |= LC_GBA_SIOCNT_ERROR;
    }
    lc_drive(&gba->port, LC_SO, !transfer->has_sent);
    if (transfer->words_done == MAX_WORDS) {
        end_transfer(gba);
    } else if (has_the_turn(gba, gba->port.in)) {
        send_word(gba, now);
    } else {
        transfer->phase = BETWEEN_WORDS;
        gba->port.due = now + TIMEOUT_TICKS;
    }
}

/* A child may set the busy bit too. It starts nothing, and the next transfer's end clears it. */
void lc_gba_multiplayer_control(lc_gba_port *gba, lc_time now) {
    if (gba->multiplayer.phase != IDLE) {
        gba->siocnt |= LC_GBA_SIOCNT_BUSY;
    } else if ((gba->siocnt & LC_GBA_SIOCNT_BUSY) && !(gba->port.in & LC_SI)) {
        begin_transfer(gba);
        gba->multiplayer.phase = STARTING;
        gba->port.due = now + LC_GBA_START_TICKS;
    }
}

void lc_gba_multiplayer_tick(lc_gba_port *gba) {
    lc_time now = gba->port.due;
    if (gba->multiplayer.phase == STARTING) {
        lc_drive(&gba->port, LC_SC, false);
        send_word(gba, now);
    } else if (gba->multiplayer.phase == BETWEEN_WORDS) {
        end_transfer(gba);
    } else if (gba->multiplayer.next_bit == WORD_BITS) {
        end_word(gba, now);
    } else {
        drive_next_run_of_bits(gba);
    }
}

void lc_gba_multiplayer_sense(lc_gba_port *gba, lc_time now, uint8_t levels) {
    unsigned fallen = gba->port.in & ~(unsigned)levels;
    switch (gba->multiplayer.phase) {
    case IDLE:
        if ((fallen & LC_SC) && (levels & LC_SI)) {
            begin_transfer(gba);
            begin_word(gba, now, LISTEN_ONLY);
        }
        break;
    case IN_WORD:
        sample_until(gba, now);
        break;
    case BETWEEN_WORDS:
        if (has_the_turn(gba, levels)) {
            send_word(gba, now);
        } else if (fallen & LC_SD) {
            begin_word(gba, now, LISTEN_ONLY);
        }
        break;
    default:
        break;
    }
}

unsigned lc_gba_multiplayer_bits_done(const lc_gba_multiplayer *transfer, lc_time now) {
    lc_time in_word =
        transfer->phase == IN_WORD ? (now - transfer->word_start) / transfer->bit_ticks : 0;
    return transfer->words_done * (unsigned)WORD_BITS + (unsigned)in_word;
}

lc_outlook lc_gba_multiplayer_outlook(const lc_gba_port *gba) {
    const lc_gba_multiplayer *transfer = &gba->multiplayer;
    switch (transfer->phase) {
    case IDLE:
        /* A parent must become a child before anyone else can start a transfer for it. */
        return (lc_outlook){
            .by_itself = LC_NEVER,
            .lines = gba->port.in & LC_SI ? LC_SC : LC_SI,
            .rises = 1,
            .delay = WORD_BITS * (uint32_t)lc_gba_bit_ticks(gba->siocnt) + TIMEOUT_TICKS,
        };
    case IN_WORD: {
        lc_time timeout = transfer->words_done == MAX_WORDS - 1 ? 0 : TIMEOUT_TICKS;
        return (lc_outlook){.by_itself = bit_start(transfer, WORD_BITS) + timeout};
    }
    default:
        return (lc_outlook){.by_itself = gba->port.due};
    }
}

void lc_gba_multiplayer_keep(lc_store *store, lc_gba_port *gba) {
    lc_gba_multiplayer *transfer = &gba->multiplayer;
    LC_KEEP(store, transfer->word_start);
    LC_KEEP(store, transfer->outgoing);
    LC_KEEP(store, transfer->incoming);
    LC_KEEP(store, transfer->bit_ticks);
    LC_KEEP_UP_TO(store, transfer->phase, BETWEEN_WORDS);
    LC_KEEP_UP_TO(store, transfer->words_done, MAX_WORDS - 1);
    LC_KEEP_UP_TO(store, transfer->next_bit, WORD_BITS);
    LC_KEEP_UP_TO(store, transfer->bits_sampled, WORD_BITS);
    LC_KEEP(store, transfer->has_sent);
    lc_require(store, (transfer->phase == IDLE) == (gba->port.due == LC_NEVER));
    lc_require(store, transfer->phase >= IN_WORD || transfer->words_done == 0);
    lc_require(store, transfer->phase != IN_WORD ||
                          (transfer->bit_ticks > 0 &&
                           gba->port.due == bit_start(transfer, transfer->next_bit)));
}
