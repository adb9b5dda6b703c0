/* Sources for the assembler. The seeds are short ones of our own. */
#include "assembler.h"
#include "fuzz/fuzz.h"

static void try_input(struct bytes input) {
    struct buffer image = {};
    struct failure failure = {};
    bool done =
        assemble(&(struct assembler_job){.source_path = fuzz_file(input)}, &image, &failure);
    assert(done ? image.size > 0 : failure.status == EXIT_BAD_INPUT && *failure.message);
    buffer_free(&image);
}

static void set_up(void) {
    write_text("other.s", "TEN equ 10\n");
    fuzz_add_text("include \"other.s\"\norg 0x200000\nmacro wait n, r\n.l: ld r, n\ndjnz r, .l\n"
                  "endm\nstart: wait TEN, b\nrept 2\ndb 1, \"a\\n\\x41\", 'c'\nendr\nalign 4\n"
                  "if end - start > 3 && !0\ndw $ & 0xFFFF\nelse\ndd -1\nendif\nfill 3, 0b11\n"
                  "pixels \"..##....\"\nassert (1 << 4) / 2 % 5 != ~0, \"no\"\nend:\n");
    fuzz_add_text("a1: ld xwa, (xhl+4)\nldw (0x4000:16), 0\nld (xix+wa), qa3\nlda xde, a1\n"
                  "ld a, (-xhl:2)\njr nz, a1\ncall t, (xhl)\nldirw (xde+), (xhl+)\npush sr\n"
                  "ldc dmas0, xwa\nminc1 16, wa\nmul xwa, bc\nsrl 3, wa'\nbit 2, (xsp-1)\n"
                  "ldar xiy, a1\nex f, f'\nlink xiz, -4\nscc c, a\nswi 1\nretd 2\n");
}

const struct fuzz_target fuzz_target = {set_up, try_input, .short_run = 100};
