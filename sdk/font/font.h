/* A 5 by 7 font of capitals, digits and punctuation, for our ROMs. */
#ifndef FONT_FONT_H
#define FONT_FONT_H

#define FONT_WIDTH 5
#define FONT_HEIGHT 7
#define FONT_GLYPHS 64
#define FONT_LEFT_PIXEL 0x80U

/* Small letters get their capital's glyph, and anything else outside the font a question mark. */
unsigned char font_glyph(char character);

/* One row of a glyph, from FONT_LEFT_PIXEL down. */
unsigned char font_row(unsigned char glyph, unsigned char y);

#endif
