#include "demo/art.h"

#include "font/font.h"

#define SHAPES_ACROSS 8
#define COLOR(red, green, blue) ((red) | (green) << 5 | (blue) << 10)
#define NIGHT COLOR(2, 3, 7)

const uint16_t palettes[PALETTES][COLORS_PER_PALETTE] = {
    {NIGHT, COLOR(7, 9, 17), COLOR(22, 25, 31), COLOR(31, 31, 31)},
    {NIGHT, COLOR(7, 9, 17), COLOR(22, 25, 31), COLOR(31, 31, 31)},
    {NIGHT, COLOR(6, 8, 15), COLOR(11, 14, 23), COLOR(20, 23, 29)},
    {NIGHT, COLOR(18, 13, 4), COLOR(31, 25, 8), COLOR(31, 31, 26)},
    {NIGHT, COLOR(18, 4, 9), COLOR(31, 9, 11), COLOR(31, 21, 19)},
    {NIGHT, COLOR(3, 11, 22), COLOR(6, 21, 31), COLOR(21, 29, 31)},
    {NIGHT, COLOR(3, 15, 9), COLOR(9, 26, 10), COLOR(23, 31, 19)},
    {NIGHT, COLOR(14, 6, 21), COLOR(24, 13, 31), COLOR(30, 24, 31)},
};

/* From colour 0 to 3, the marks are . - o and #. */
static const char sheet[SHAPES / SHAPES_ACROSS * 8][SHAPES_ACROSS * 9] = {
    "........ ..#oo-.. ........ ..#oo-.. ........ ..#oo-.. ........ ..#oo-..",
    "........ ..#oo-.. ........ ..#oo-.. ........ ..#oo-.. ........ ..#oo-..",
    "........ ..#oo-.. ...##### ..#ooo## ...#-... ..#oo-.. ...##### ..#ooo##",
    "...-.... ..#oo-.. ..#ooooo ..#ooooo ..#oo-.. ..#oo-.. ..#ooooo ..#ooooo",
    "........ ..-oo-.. ..-ooooo ..-ooooo ..#oo-.. ..#oo-.. ..#ooooo ..#ooooo",
    "........ ...--... ...----- ...----- ..#oo-.. ..#oo-.. ..#ooo-- ..#ooo--",
    "........ ........ ........ ........ ..#oo-.. ..#oo-.. ..#oo-.. ..#oo-..",
    "........ ........ ........ ........ ..#oo-.. ..#oo-.. ..#oo-.. ..#oo-..",

    "........ ..#oo-.. ........ ..#oo-.. ........ ..#oo-.. ........ ..#oo-..",
    "........ ..#oo-.. ........ ..#oo-.. ........ ..#oo-.. ........ ..#oo-..",
    "####-... ##ooo-.. ######## ##oooo## ####-... ##ooo-.. ######## ##oooo##",
    "ooooo-.. ooooo-.. oooooooo oooooooo ooooo-.. ooooo-.. oooooooo oooooooo",
    "ooooo-.. ooooo-.. oooooooo oooooooo ooooo-.. ooooo-.. oooooooo oooooooo",
    "-----... -----... -------- -------- --ooo-.. --ooo-.. --oooo-- --oooo--",
    "........ ........ ........ ........ ..#oo-.. ..#oo-.. ..#oo-.. ..#oo-..",
    "........ ........ ........ ........ ..#oo-.. ..#oo-.. ..#oo-.. ..#oo-..",

    ".#....#. ..####.. ..#oo-.. ..####.. ooooooo- #######o ...o.... ........",
    ".#....#. .#oooo## .#oooo-. ##oooo#. o------. #oooooo- ...#.... .o...o..",
    "######## #ooooo.. #oooooo- ..ooooo# o------. #o----o- ..o#o... ..###...",
    "#oooooo- oooooo.. #oooooo- ..oooooo o------. #o-..#o- o#####o. ..###...",
    "#oooooo- oooooo.. #oooooo- ..oooooo o------. #o-..#o- ..o#o... ..###...",
    "#oooooo- -ooooo.. -------- ..ooooo- o------. #o-###o- ...#.... .o...o..",
    ".#oooo-. .-oooo## .#....#. ##oooo-. o------. #oooooo- ...o.... ........",
    "..#oo-.. ..----.. .#....#. ..----.. -....... o------- ........ ........",

    "........ #..oo..# -..o...- ........ ..####.. ........ ..ooo... ...#....",
    "..o##o.. .o#..#o. ........ ........ ..#oo#.. ..---... .o##oo.. ..#o#...",
    ".o####o. .#....#. ........ ..----.. ..#oo#.. .-...-.. o##oooo. .#o.o#..",
    ".######. o..##..o .......o .------. ###oo### .-...-.. o#oooo-. ...#....",
    ".######. o..##..o o....... .------. .#oooo#. .-...-.. ooooo--. ..#o#...",
    ".o####o. .#....#. ........ ..----.. ..#oo#.. ..---... .oo---.. .#o.o#..",
    "..o##o.. .o#..#o. ........ ........ ...##... ........ ..---... ........",
    "........ #..oo..# -...o..- ........ ........ ........ ........ ........",
};

static void render_shape(uint8_t shape, uint8_t *planes) {
    uint8_t y;
    for (y = 0; y < 8; y++) {
        const char *mark = &sheet[shape / SHAPES_ACROSS * 8 + y][shape % SHAPES_ACROSS * 9U];
        uint8_t low = 0;
        uint8_t high = 0;
        uint8_t bit;
        for (bit = 0x80; bit; bit >>= 1, mark++) {
            if (*mark == '-' || *mark == '#') {
                low |= bit;
            }
            if (*mark == 'o' || *mark == '#') {
                high |= bit;
            }
        }
        *planes++ = low;
        *planes++ = high;
    }
}

/* With a shadow to its right, and a shade darker in its lower half. */
static void render_glyph(uint8_t glyph, uint8_t *planes) {
    uint8_t y;
    for (y = 0; y < 8; y++) {
        uint8_t row = y < FONT_HEIGHT ? font_row(glyph, y) >> 1 : 0;
        uint8_t shadow = (uint8_t)(row >> 1 & ~row);
        *planes++ = y < 4 ? row | shadow : shadow;
        *planes++ = row;
    }
}

void art_render(uint8_t tile, uint8_t *planes) {
    if (tile < SCENERY) {
        render_glyph(tile, planes);
    } else {
        render_shape(tile - SCENERY, planes);
    }
}
