/* The library's built-in BIOS does three calls with the host's sinf, cosf and exp2f, whose last
 * bits differ between C libraries. These do them in integers. The library still takes the call,
 * so its timing stays. It lacks the multiboot call altogether. */
#include "console/gba/gba.h"

#include <mgba/internal/gba/bios.h>

enum { FULL_TURN = 256, QUARTER_TURN = FULL_TURN / 4, SINE_BITS = 14, SEMITONES = 12 };

struct matrix {
    int32_t a, b, c, d;
};

static int32_t sine(unsigned angle) {
    static const int16_t first_quarter[QUARTER_TURN + 1] = {
        0,     402,   803,   1205,  1605,  2005,  2404,  2801,  3196,  3589,  3980,  4369,  4756,
        5139,  5519,  5896,  6269,  6639,  7005,  7366,  7723,  8075,  8423,  8765,  9102,  9434,
        9759,  10079, 10393, 10701, 11002, 11297, 11585, 11866, 12139, 12406, 12665, 12916, 13159,
        13395, 13622, 13842, 14053, 14255, 14449, 14634, 14810, 14978, 15136, 15286, 15426, 15557,
        15678, 15790, 15892, 15985, 16069, 16142, 16206, 16260, 16305, 16339, 16364, 16379, 16384};
    unsigned in_half = angle % (FULL_TURN / 2);
    int32_t size = first_quarter[in_half > QUARTER_TURN ? FULL_TURN / 2 - in_half : in_half];
    return angle % FULL_TURN < FULL_TURN / 2 ? size : -size;
}

static int32_t load_signed(struct ARMCore *cpu, uint32_t address) {
    return (int16_t)cpu->memory.load16(cpu, address, nullptr);
}

/* Reads two 8.8 scales and an angle. */
static struct matrix load_rotation(struct ARMCore *cpu, uint32_t address) {
    int32_t x_scale = load_signed(cpu, address);
    int32_t y_scale = load_signed(cpu, address + 2);
    unsigned angle = (uint16_t)load_signed(cpu, address + 4) / FULL_TURN;
    int32_t cosine = sine(angle + QUARTER_TURN);
    return (struct matrix){(x_scale * cosine) >> SINE_BITS, -((x_scale * sine(angle)) >> SINE_BITS),
                           (y_scale * sine(angle)) >> SINE_BITS, (y_scale * cosine) >> SINE_BITS};
}

static void store_matrix(struct ARMCore *cpu, uint32_t address, uint32_t stride, struct matrix m) {
    const int32_t values[] = {m.a, m.b, m.c, m.d};
    for (uint32_t i = 0; i < COUNT_OF(values); i++) {
        cpu->memory.store16(cpu, address + i * stride, (int16_t)values[i], nullptr);
    }
}

static void bg_affine_set(struct ARMCore *cpu, uint32_t index) {
    uint32_t source = (uint32_t)cpu->gprs[0] + index * 20;
    uint32_t target = (uint32_t)cpu->gprs[1] + index * 16;
    int64_t map_x = cpu->memory.load32(cpu, source, nullptr);
    int64_t map_y = cpu->memory.load32(cpu, source + 4, nullptr);
    int64_t screen_x = load_signed(cpu, source + 8);
    int64_t screen_y = load_signed(cpu, source + 10);
    struct matrix m = load_rotation(cpu, source + 12);
    store_matrix(cpu, target, 2, m);
    cpu->memory.store32(cpu, target + 8, (int32_t)(map_x - m.a * screen_x - m.b * screen_y),
                        nullptr);
    cpu->memory.store32(cpu, target + 12, (int32_t)(map_y - m.c * screen_x - m.d * screen_y),
                        nullptr);
}

static void obj_affine_set(struct ARMCore *cpu, uint32_t index) {
    uint32_t stride = (uint32_t)cpu->gprs[3];
    struct matrix m = load_rotation(cpu, (uint32_t)cpu->gprs[0] + index * 8);
    store_matrix(cpu, (uint32_t)cpu->gprs[1] + index * 4 * stride, stride, m);
}

static void for_each_entry(struct ARMCore *cpu, int call,
                           void (*convert)(struct ARMCore *cpu, uint32_t index)) {
    int32_t count = cpu->gprs[2];
    for (int32_t i = 0; i < count; i++) {
        convert(cpu, (uint32_t)i);
    }
    cpu->gprs[2] = 0;
    GBASwi16(cpu, call);
    cpu->gprs[2] = count;
}

/* 2^((key - 180) / 12) as a 32-bit fraction. */
static uint64_t pitch_ratio(unsigned key) {
    static const uint32_t top_octave[SEMITONES] = {0x80000000, 0x879C7C97, 0x8FACD61E, 0x9837F052,
                                                   0xA14517CC, 0xAADC0848, 0xB504F334, 0xBFC886BB,
                                                   0xCB2FF52A, 0xD744FCCB, 0xE411F03A, 0xF1A1BF39};
    return top_octave[key % SEMITONES] >> (14 - key / SEMITONES);
}

static void midi_key_to_frequency(struct ARMCore *cpu, int call) {
    const unsigned highest_key = 178;
    bool is_too_high = (uint32_t)cpu->gprs[1] > highest_key;
    unsigned key = is_too_high ? highest_key : (unsigned)cpu->gprs[1];
    uint64_t fine = is_too_high ? UINT8_MAX : (uint8_t)cpu->gprs[2];
    uint64_t ratio = pitch_ratio(key) + (((pitch_ratio(key + 1) - pitch_ratio(key)) * fine) >> 8);
    uint32_t wave_rate = cpu->memory.load32(cpu, (uint32_t)cpu->gprs[0] + 4, nullptr);
    GBASwi16(cpu, call);
    cpu->gprs[0] = (int32_t)((wave_rate * ratio) >> 32);
}

static void thumb_call(struct ARMCore *cpu, int call) {
    switch (call) {
    case GBA_SWI_BG_AFFINE_SET:
        for_each_entry(cpu, call, bg_affine_set);
        break;
    case GBA_SWI_OBJ_AFFINE_SET:
        for_each_entry(cpu, call, obj_affine_set);
        break;
    case GBA_SWI_MIDI_KEY_2_FREQ:
        midi_key_to_frequency(cpu, call);
        break;
    case GBA_SWI_MULTI_BOOT:
        gba_call_multiboot(cpu);
        break;
    default:
        GBASwi16(cpu, call);
        break;
    }
}

static void arm_call(struct ARMCore *cpu, int comment) {
    thumb_call(cpu, comment >> 16);
}

void gba_take_over_bios_calls(struct ARMCore *cpu) {
    cpu->irqh.swi16 = thumb_call;
    cpu->irqh.swi32 = arm_call;
}
