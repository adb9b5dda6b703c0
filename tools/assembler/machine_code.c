#include "machine_code.h"

#include "sizes.h"

#include <assert.h>

void code_put(struct machine_code *code, int64_t value, unsigned width) {
    assert(code->length + width <= LONGEST_INSTRUCTION);
    for (unsigned i = 0; i < width; i++) {
        code->bytes[code->length++] = (uint8_t)(value >> (8 * i));
    }
}

void code_put_within(struct machine_code *code, int64_t value, unsigned width,
                     const struct range *range) {
    code_put(code, code_check(code, value, range), width);
}

void code_put_distance(struct machine_code *code, int64_t target, unsigned width,
                       const struct range *reach) {
    int64_t origin = code->address + code->length + width;
    code_put_within(code, code_check(code, target, &address_range) - origin, width, reach);
}

int64_t code_check(struct machine_code *code, int64_t value, const struct range *range) {
    if (range_holds(range, value)) {
        return value;
    }
    if (!code->broken_range) {
        code->broken_range = range;
        code->misfit = value;
    }
    return range->least;
}

void code_note_problems(const struct machine_code *code, struct problems *problems) {
    if (code->broken_range) {
        check_range(problems, code->broken_range, code->misfit);
    }
    if (code->has_uneven_modulus) {
        problem_note(
            problems, BAD_VALUE,
            "the modulus is not a power of two; write the buffer's whole size, such as 16");
    }
}
