#include "sizes.h"

const struct range data_ranges[SIZE_COUNT] = {
    [BYTE] = {INT8_MIN, UINT8_MAX, "a byte", "use a word, or cut the value with & 0xFF"},
    [WORD] = {INT16_MIN, UINT16_MAX, "a word", "use a long, or cut the value with & 0xFFFF"},
    [LONG] = {INT32_MIN, UINT32_MAX, "a long", "cut the value with & 0xFFFFFFFF"},
};

const struct range address_range = {0, 0xFFFFFF, "an address", "keep it within 24 bits"};
