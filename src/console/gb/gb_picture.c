/* Draws a line that the game did not interrupt, eight pixels at a time. The library draws the
 * others, pixel by pixel, and the two give the same picture. */
#include "console/gb/gb.h"

/* A pixel is a byte. Its low six bits index the renderer's palette. */
enum { PALETTE_SHIFT = 2, FROM_OBJECT = 0x20, IN_PALETTE = 0x3F, ON_TOP = 0x80 };

enum {
    WIDTH = GB_VIDEO_HORIZONTAL_PIXELS,
    TILE = 8,
    TILE_SIZE = 16,
    MAP_TILES = 32,
    SIGNED_TILES = 0x1000,
    WINDOW_X_OFFSET = 7
};

/* Eight pixels, the leftmost lowest. */
typedef uint64_t strip;
#define EACH(pixel) (UINT64_C(0x0101010101010101) * (pixel))

static strip spread(uint8_t plane) {
    return plane * UINT64_C(0x8040201008040201) >> 7 & EACH(1);
}

/* Tiles and objects have the same attributes. */
static strip colors_of(const uint8_t *planes, GBObjAttributes attributes) {
    strip colors = spread(planes[0]) | spread(planes[1]) << 1;
    return GBObjAttributesIsXFlip(attributes) ? __builtin_bswap64(colors) : colors;
}

static strip where_colored(strip pixels) {
    return (pixels | pixels >> 1) & EACH(1);
}

static bool is_cgb(const struct GBVideoSoftwareRenderer *renderer) {
    return renderer->model >= GB_MODEL_CGB;
}

/* From `pixels`, which may be up to a tile left of the screen, to `end` or a little past it. */
static void draw_map(const struct GBVideoSoftwareRenderer *renderer, bool second_map,
                     unsigned column, unsigned y, uint8_t *pixels, const uint8_t *end) {
    const uint8_t *vram = renderer->d.vram;
    unsigned map_start = GB_BASE_MAP + (second_map ? GB_SIZE_MAP : 0);
    const uint8_t *map = &vram[map_start + y / TILE % MAP_TILES * MAP_TILES];
    bool is_unsigned = GBRegisterLCDCIsTileData(renderer->lcdc);
    unsigned known_attributes = is_cgb(renderer) ? UINT8_MAX : 0;
    unsigned on_top = GBRegisterLCDCIsBgEnable(renderer->lcdc) ? ON_TOP : 0;
    for (; pixels < end; pixels += TILE, column++) {
        const uint8_t *entry = &map[column % MAP_TILES];
        GBObjAttributes attributes = (uint8_t)(entry[GB_SIZE_VRAM_BANK0] & known_attributes);
        int tile = is_unsigned ? *entry * TILE_SIZE : SIGNED_TILES + (int8_t)*entry * TILE_SIZE;
        unsigned row = (GBObjAttributesIsYFlip(attributes) ? ~y : y) % TILE;
        unsigned bank = GBObjAttributesIsBank(attributes) ? GB_SIZE_VRAM_BANK0 : 0;
        unsigned palette = GBObjAttributesGetCGBPalette(attributes);
        strip drawn = colors_of(&vram[bank + (unsigned)tile + 2 * row], attributes) |
                      EACH(palette << PALETTE_SHIFT | (attributes & on_top));
        memcpy(pixels, &drawn, sizeof drawn);
    }
}

static void draw_background(struct GBVideoSoftwareRenderer *renderer, int y, uint8_t *line) {
    GBRegisterLCDC lcdc = renderer->lcdc;
    int window_x = renderer->wx + renderer->currentWx - WINDOW_X_OFFSET;
    int window_y = y - renderer->wy - renderer->currentWy;
    bool may_have_window = GBRegisterLCDCIsWindow(lcdc) && window_x <= WIDTH;
    renderer->hasWindow |= may_have_window && window_y == 0;
    int split = may_have_window && renderer->hasWindow ? window_x : WIDTH;
    draw_map(renderer, GBRegisterLCDCIsTileMap(lcdc), renderer->scx / TILE,
             (unsigned)(renderer->scy + y), line - renderer->scx % TILE, line + split);
    draw_map(renderer, GBRegisterLCDCIsWindowTileMap(lcdc), 0, (unsigned)window_y, line + split,
             line + WIDTH);
}

static void draw_object(const struct GBVideoSoftwareRenderer *renderer, const struct GBObj *object,
                        unsigned row, unsigned height, uint8_t *line) {
    GBObjAttributes attributes = object->attr;
    unsigned tile = height > TILE ? object->tile & ~1U : object->tile;
    unsigned bank = is_cgb(renderer) && GBObjAttributesIsBank(attributes) ? GB_SIZE_VRAM_BANK0 : 0;
    unsigned palette = is_cgb(renderer) ? GBObjAttributesGetCGBPalette(attributes)
                                        : GBObjAttributesGetPalette(attributes);
    row = GBObjAttributesIsYFlip(attributes) ? height - 1 - row : row;
    strip colors = colors_of(&renderer->d.vram[bank + tile * TILE_SIZE + 2 * row], attributes);

    strip pixels = 0;
    memcpy(&pixels, line + object->x - TILE, sizeof pixels);
    bool is_behind =
        GBObjAttributesIsPriority(attributes) && GBRegisterLCDCIsBgEnable(renderer->lcdc);
    strip hidden = where_colored(pixels) & (is_behind ? EACH(1) : pixels / ON_TOP);
    strip shown = (where_colored(colors) & ~hidden & ~(pixels / FROM_OBJECT)) * UINT8_MAX;
    pixels = (pixels & ~shown) | ((colors | EACH(FROM_OBJECT | palette << PALETTE_SHIFT)) & shown);
    memcpy(line + object->x - TILE, &pixels, sizeof pixels);
}

static void draw_objects(const struct GBVideoSoftwareRenderer *renderer, int y, uint8_t *line) {
    unsigned height = gb_object_height(renderer->lcdc);
    for (int i = 0, found = 0; i < GB_VIDEO_MAX_OBJ && found < GB_VIDEO_MAX_LINE_OBJ; i++) {
        const struct GBObj *object = &renderer->d.oam->obj[i];
        unsigned row = (unsigned)(y + GB_OBJECT_Y_OFFSET - object->y);
        found += row < height;
        if (row < height && object->x < WIDTH + TILE) {
            draw_object(renderer, object, row, height, line);
        }
    }
}

static void draw_range(struct GBVideoRenderer *base, int start, int end, int y) {
    struct gb_console *self = CONTAINER_OF(base, struct gb_console, machine.renderer.d);
    struct GBVideoSoftwareRenderer *renderer = &self->machine.renderer;
    if (start != 0 || end != WIDTH) {
        self->draw_part_of_line(base, start, end, y);
        return;
    }
    renderer->lastX = end;
    renderer->lastY = y;
    uint8_t with_margins[TILE + WIDTH + TILE] = {};
    uint8_t *line = &with_margins[TILE];
    if (GBRegisterLCDCIsBgEnable(renderer->lcdc) || is_cgb(renderer)) {
        draw_background(renderer, y, line);
    }
    if (GBRegisterLCDCIsObjEnable(renderer->lcdc)) {
        draw_objects(renderer, y, line);
    }
    color_t *row = &renderer->outputBuffer[(ptrdiff_t)y * WIDTH];
#pragma GCC unroll 8
    for (int x = 0; x < WIDTH; x++) {
        row[x] = renderer->palette[line[x] & IN_PALETTE];
    }
}

void gb_take_over_drawing(struct gb_console *self) {
    self->draw_part_of_line = self->machine.renderer.d.drawRange;
    self->machine.renderer.d.drawRange = draw_range;
}
