#include "forms.h"

enum { UNSIZED = 0, B = 1 << BYTE, W = 1 << WORD, L = 1 << LONG };
enum { BW = B | W, WL = W | L, BWL = B | W | L };

/* In each family, the members' opcodes follow from their `number`. */
/* clang-format off */
#define ARITHMETIC(mnemonic, number)                                                               \
    {mnemonic, BWL, {MAIN_REGISTER, ANY_REGISTER}, 0x80 + 0x10 * (number)},                        \
    {mnemonic, BWL, {MAIN_REGISTER, SOURCE}, 0x80 + 0x10 * (number)},                              \
    {mnemonic, BWL, {SOURCE, MAIN_REGISTER}, 0x88 + 0x10 * (number)},                              \
    {mnemonic, BWL, {ANY_REGISTER, IMMEDIATE}, 0xC8 + (number)},                                   \
    {mnemonic, BW, {SOURCE, IMMEDIATE}, 0x38 + (number)}

#define MULTIPLICATION(mnemonic, number)                                                           \
    {mnemonic, BW, {MAIN_DOUBLE, ANY_REGISTER}, 0x40 + 8 * (number)},                              \
    {mnemonic, BW, {MAIN_DOUBLE, SOURCE}, 0x40 + 8 * (number)},                                    \
    {mnemonic, BW, {ANY_DOUBLE, IMMEDIATE}, 0x08 + (number)}

#define COUNTING(mnemonic, number)                                                                 \
    {mnemonic, BWL, {STEP, ANY_REGISTER}, 0x60 + 8 * (number)},                                    \
    {mnemonic, BWL, {ANY_REGISTER}, 0x61 + 8 * (number)},                                          \
    {mnemonic, BW, {STEP, SOURCE}, 0x60 + 8 * (number)},                                           \
    {mnemonic, BW, {SOURCE}, 0x61 + 8 * (number)}

#define SHIFT(mnemonic, number)                                                                    \
    {mnemonic, BWL, {SHIFT_COUNT, ANY_REGISTER}, 0xE8 + (number)},                                 \
    {mnemonic, BWL, {ANY_REGISTER}, 0xE801 + 0x100 * (number)},                                    \
    {mnemonic, BWL, {ONLY_A, ANY_REGISTER}, 0xF8 + (number)},                                      \
    {mnemonic, BW, {SOURCE}, 0x78 + (number)}

#define CARRY_WITH_BIT(mnemonic, number)                                                           \
    {mnemonic, BW, {REGISTER_BIT, ANY_REGISTER}, 0x20 + (number)},                                 \
    {mnemonic, BW, {ONLY_A, ANY_REGISTER}, 0x28 + (number)},                                       \
    {mnemonic, B, {MEMORY_BIT, DESTINATION}, 0x80 + 8 * (number)},                                 \
    {mnemonic, B, {ONLY_A, DESTINATION}, 0x28 + (number)}

#define BLOCK_COPY(mnemonic, pointer, number)                                                      \
    {mnemonic, BW, {COPY_TARGET, pointer}, 0x10 + (number)},                                       \
    {mnemonic, B, {NOTHING}, 0x8310 + (number)},                                                   \
    {mnemonic, W, {NOTHING}, 0x9310 + (number)}

#define BLOCK_SEARCH(mnemonic, pointer, number)                                                    \
    {mnemonic, BW, {ACCUMULATOR, pointer}, 0x14 + (number)},                                       \
    {mnemonic, B, {NOTHING}, 0x8314 + (number)},                                                   \
    {mnemonic, W, {NOTHING}, 0x9314 + (number)}
/* clang-format on */

const struct form forms[] = {
    /* Loads */
    {"ld", BWL, {MAIN_REGISTER, ANY_REGISTER}, 0x88},
    {"ld", BWL, {ANY_REGISTER, MAIN_REGISTER}, 0x98},
    {"ld", BWL, {ANY_REGISTER, QUICK_VALUE}, 0xA8},
    {"ld", B, {MAIN_REGISTER, IMMEDIATE}, 0x20},
    {"ld", W, {MAIN_REGISTER, IMMEDIATE}, 0x30},
    {"ld", L, {MAIN_REGISTER, IMMEDIATE}, 0x40},
    {"ld", BWL, {ANY_REGISTER, IMMEDIATE}, 0x03},
    {"ld", BWL, {MAIN_REGISTER, SOURCE}, 0x20},
    {"ld", B, {DESTINATION, MAIN_REGISTER}, 0x40},
    {"ld", W, {DESTINATION, MAIN_REGISTER}, 0x50},
    {"ld", L, {DESTINATION, MAIN_REGISTER}, 0x60},
    {"ld", B, {DIRECT_8, IMMEDIATE}, 0x08},
    {"ld", W, {DIRECT_8, IMMEDIATE}, 0x0A},
    {"ld", B, {DESTINATION, IMMEDIATE}, 0x00},
    {"ld", W, {DESTINATION, IMMEDIATE}, 0x02},
    {"ld", BW, {DIRECT_16, SOURCE}, 0x19},
    {"ld", B, {DESTINATION, DIRECT_16}, 0x14},
    {"ld", W, {DESTINATION, DIRECT_16}, 0x16},
    {"lda", W, {MAIN_REGISTER, ADDRESS}, 0x20},
    {"lda", L, {MAIN_REGISTER, ADDRESS}, 0x30},
    {"ldar", W, {MAIN_REGISTER, NEARBY_ADDRESS}, 0x20},
    {"ldar", L, {MAIN_REGISTER, NEARBY_ADDRESS}, 0x30},
    {"ldx", B, {PADDED_DIRECT, PADDED_BYTE}, 0xF7},

    /* The stack */
    {"push", W, {ONLY_SR}, 0x02},
    {"push", B, {ONLY_F}, 0x18},
    {"push", B, {ACCUMULATOR}, 0x14},
    {"push", W, {MAIN_REGISTER}, 0x28},
    {"push", L, {MAIN_REGISTER}, 0x38},
    {"push", BWL, {ANY_REGISTER}, 0x04},
    {"push", B, {IMMEDIATE}, 0x09},
    {"push", W, {IMMEDIATE}, 0x0B},
    {"push", BW, {SOURCE}, 0x04},
    {"pop", W, {ONLY_SR}, 0x03},
    {"pop", B, {ONLY_F}, 0x19},
    {"pop", B, {ACCUMULATOR}, 0x15},
    {"pop", W, {MAIN_REGISTER}, 0x48},
    {"pop", L, {MAIN_REGISTER}, 0x58},
    {"pop", BWL, {ANY_REGISTER}, 0x05},
    {"pop", B, {DESTINATION}, 0x04},
    {"pop", W, {DESTINATION}, 0x06},
    {"link", L, {ANY_REGISTER, STACK_OFFSET}, 0x0C},
    {"unlk", L, {ANY_REGISTER}, 0x0D},

    /* Exchanges */
    {"ex", B, {ONLY_F, ONLY_OTHER_F}, 0x16},
    {"ex", BW, {MAIN_REGISTER, ANY_REGISTER}, 0xB8},
    {"ex", BW, {ANY_REGISTER, MAIN_REGISTER}, 0xB8},
    {"ex", BW, {SOURCE, MAIN_REGISTER}, 0x30},
    {"ex", BW, {MAIN_REGISTER, SOURCE}, 0x30},
    {"mirr", W, {ANY_REGISTER}, 0x16},

    /* Blocks */
    BLOCK_COPY("ldi", RISING_POINTER, 0),
    BLOCK_COPY("ldir", RISING_POINTER, 1),
    BLOCK_COPY("ldd", FALLING_POINTER, 2),
    BLOCK_COPY("lddr", FALLING_POINTER, 3),
    BLOCK_SEARCH("cpi", RISING_POINTER, 0),
    BLOCK_SEARCH("cpir", RISING_POINTER, 1),
    BLOCK_SEARCH("cpd", FALLING_POINTER, 2),
    BLOCK_SEARCH("cpdr", FALLING_POINTER, 3),

    /* Arithmetic and logic */
    ARITHMETIC("add", 0),
    ARITHMETIC("adc", 1),
    ARITHMETIC("sub", 2),
    ARITHMETIC("sbc", 3),
    ARITHMETIC("and", 4),
    ARITHMETIC("xor", 5),
    ARITHMETIC("or", 6),
    ARITHMETIC("cp", 7),
    {"cp", BW, {ANY_REGISTER, QUICK_VALUE}, 0xD8},
    COUNTING("inc", 0),
    COUNTING("dec", 1),
    MULTIPLICATION("mul", 0),
    MULTIPLICATION("muls", 1),
    MULTIPLICATION("div", 2),
    MULTIPLICATION("divs", 3),
    {"mula", W, {ANY_DOUBLE}, 0x19},
    {"cpl", BW, {ANY_REGISTER}, 0x06},
    {"neg", BW, {ANY_REGISTER}, 0x07},
    {"daa", B, {ANY_REGISTER}, 0x10},
    {"extz", WL, {ANY_REGISTER}, 0x12},
    {"exts", WL, {ANY_REGISTER}, 0x13},
    {"paa", WL, {ANY_REGISTER}, 0x14},
    {"minc1", W, {MODULUS, ANY_REGISTER}, 0x38},
    {"minc2", W, {MODULUS, ANY_REGISTER}, 0x39},
    {"minc4", W, {MODULUS, ANY_REGISTER}, 0x3A},
    {"mdec1", W, {MODULUS, ANY_REGISTER}, 0x3C},
    {"mdec2", W, {MODULUS, ANY_REGISTER}, 0x3D},
    {"mdec4", W, {MODULUS, ANY_REGISTER}, 0x3E},

    /* Bits and the carry flag */
    CARRY_WITH_BIT("andcf", 0),
    CARRY_WITH_BIT("orcf", 1),
    CARRY_WITH_BIT("xorcf", 2),
    CARRY_WITH_BIT("ldcf", 3),
    CARRY_WITH_BIT("stcf", 4),
    {"res", BW, {REGISTER_BIT, ANY_REGISTER}, 0x30},
    {"set", BW, {REGISTER_BIT, ANY_REGISTER}, 0x31},
    {"chg", BW, {REGISTER_BIT, ANY_REGISTER}, 0x32},
    {"bit", BW, {REGISTER_BIT, ANY_REGISTER}, 0x33},
    {"tset", BW, {REGISTER_BIT, ANY_REGISTER}, 0x34},
    {"tset", B, {MEMORY_BIT, DESTINATION}, 0xA8},
    {"res", B, {MEMORY_BIT, DESTINATION}, 0xB0},
    {"set", B, {MEMORY_BIT, DESTINATION}, 0xB8},
    {"chg", B, {MEMORY_BIT, DESTINATION}, 0xC0},
    {"bit", B, {MEMORY_BIT, DESTINATION}, 0xC8},
    {"bs1f", W, {ONLY_A, ANY_REGISTER}, 0x0E},
    {"bs1b", W, {ONLY_A, ANY_REGISTER}, 0x0F},
    {"rcf", UNSIZED, {NOTHING}, 0x10},
    {"scf", UNSIZED, {NOTHING}, 0x11},
    {"ccf", UNSIZED, {NOTHING}, 0x12},
    {"zcf", UNSIZED, {NOTHING}, 0x13},

    /* Rotations and shifts */
    SHIFT("rlc", 0),
    SHIFT("rrc", 1),
    SHIFT("rl", 2),
    SHIFT("rr", 3),
    SHIFT("sla", 4),
    SHIFT("sra", 5),
    SHIFT("sll", 6),
    SHIFT("srl", 7),
    {"rld", B, {ONLY_A, SOURCE}, 0x06},
    {"rld", B, {SOURCE}, 0x06},
    {"rrd", B, {ONLY_A, SOURCE}, 0x07},
    {"rrd", B, {SOURCE}, 0x07},

    /* Control of the CPU */
    {"nop", UNSIZED, {NOTHING}, 0x00},
    {"halt", UNSIZED, {NOTHING}, 0x05},
    {"ei", UNSIZED, {INTERRUPT_LEVEL}, 0x06},
    {"ei", UNSIZED, {NOTHING}, 0x0600},
    {"di", UNSIZED, {NOTHING}, 0x0607},
    {"swi", UNSIZED, {VECTOR}, 0xF8},
    {"swi", UNSIZED, {NOTHING}, 0xFF},
    {"incf", UNSIZED, {NOTHING}, 0x0C},
    {"decf", UNSIZED, {NOTHING}, 0x0D},
    {"ldf", UNSIZED, {BANK}, 0x17},
    {"ldc", BWL, {CONTROL_REGISTER, ANY_REGISTER}, 0x2E},
    {"ldc", BWL, {ANY_REGISTER, CONTROL_REGISTER}, 0x2F},
    {"scc", BW, {CONDITION, ANY_REGISTER}, 0x70},

    /* Jumps, calls and returns */
    {"jp", UNSIZED, {TARGET_16}, 0x1A},
    {"jp", UNSIZED, {TARGET_24}, 0x1B},
    {"jp", UNSIZED, {ALWAYS, TARGET_16}, 0x1A},
    {"jp", UNSIZED, {ALWAYS, TARGET_24}, 0x1B},
    {"jp", UNSIZED, {CONDITION, ADDRESS}, 0xD0},
    {"jp", UNSIZED, {ADDRESS}, 0xD8},
    {"jr", UNSIZED, {CONDITION, SHORT_BRANCH}, 0x60},
    {"jr", UNSIZED, {SHORT_BRANCH}, 0x68},
    {"jrl", UNSIZED, {CONDITION, LONG_BRANCH}, 0x70},
    {"jrl", UNSIZED, {LONG_BRANCH}, 0x78},
    {"djnz", BW, {ANY_REGISTER, LOOP_BRANCH}, 0x1C},
    {"djnz", B, {LOOP_BRANCH}, 0xCA1C}, /* counts in B */
    {"call", UNSIZED, {TARGET_16}, 0x1C},
    {"call", UNSIZED, {TARGET_24}, 0x1D},
    {"call", UNSIZED, {ALWAYS, TARGET_16}, 0x1C},
    {"call", UNSIZED, {ALWAYS, TARGET_24}, 0x1D},
    {"call", UNSIZED, {CONDITION, ADDRESS}, 0xE0},
    {"call", UNSIZED, {ADDRESS}, 0xE8},
    {"calr", UNSIZED, {LONG_BRANCH}, 0x1E},
    {"ret", UNSIZED, {NOTHING}, 0x0E},
    {"ret", UNSIZED, {ALWAYS}, 0x0E},
    {"ret", UNSIZED, {CONDITION}, 0xB0F0},
    {"retd", UNSIZED, {STACK_OFFSET}, 0x0F},
    {"reti", UNSIZED, {NOTHING}, 0x07},
};

const size_t form_count = COUNT_OF(forms);
