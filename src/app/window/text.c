#include "app/window/text.h"

#include "base/memory.h"

#include <pango/pangocairo.h>

enum { LONGEST_PARAGRAPH = 12 }; /* lines */

static PangoLayout *lay_out(const struct text *text) {
    PangoContext *context = pango_font_map_create_context(pango_cairo_font_map_get_default());
    PangoLayout *layout = pango_layout_new(context);
    PangoFontDescription *font =
        pango_font_description_from_string(text->style.bold ? "sans bold" : "sans");
    char *words = g_utf8_make_valid(text->words, -1);
    pango_context_set_round_glyph_positions(context, false);
    pango_font_description_set_absolute_size(font, text->style.size * PANGO_SCALE);
    pango_layout_set_font_description(layout, font);
    pango_layout_set_text(layout, words, -1);
    pango_layout_set_auto_dir(layout, false);
    pango_layout_set_width(layout, SDL_max(text->style.width, 1) * PANGO_SCALE);
    pango_layout_set_height(layout, text->style.wraps ? -LONGEST_PARAGRAPH : -1);
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    g_free(words);
    pango_font_description_free(font);
    g_object_unref(context);
    return layout;
}

static void render(struct text *text, SDL_Renderer *renderer) {
    PangoLayout *layout = lay_out(text);
    pango_layout_get_pixel_size(layout, &text->size.x, &text->size.y);
    cairo_surface_t *mask = cairo_image_surface_create(CAIRO_FORMAT_A8, text->size.x, text->size.y);
    cairo_t *pen = cairo_create(mask);
    pango_cairo_show_layout(pen, layout);
    cairo_surface_flush(mask);
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormatFrom(
        cairo_image_surface_get_data(mask), text->size.x, text->size.y, 8,
        cairo_image_surface_get_stride(mask), SDL_PIXELFORMAT_INDEX8);
    for (int level = 0; surface && level <= UINT8_MAX; level++) {
        SDL_SetPaletteColors(surface->format->palette, &(SDL_Color){255, 255, 255, (Uint8)level},
                             level, 1);
    }
    text->texture = SDL_CreateTextureFromSurface(renderer, surface);
    SDL_SetTextureBlendMode(text->texture, SDL_BLENDMODE_BLEND);
    SDL_FreeSurface(surface);
    cairo_destroy(pen);
    cairo_surface_destroy(mask);
    g_object_unref(layout);
}

static void forget(struct text *text) {
    free(text->words);
    if (text->texture) {
        SDL_DestroyTexture(text->texture);
    }
    *text = (struct text){};
}

static bool is_same(const struct text *text, const char *words, struct text_style style) {
    return text->style.size == style.size && text->style.width == style.width &&
           text->style.wraps == style.wraps && text->style.bold == style.bold && text->words &&
           strcmp(text->words, words) == 0;
}

const struct text *texts_get(struct texts *texts, SDL_Renderer *renderer, const char *words,
                             struct text_style style) {
    struct text *stalest = texts->kept;
    for (struct text *text = texts->kept; text < &texts->kept[TEXTS_KEPT]; text++) {
        if (is_same(text, words, style)) {
            text->last_use = ++texts->uses;
            return text;
        }
        stalest = text->last_use < stalest->last_use ? text : stalest;
    }
    forget(stalest);
    *stalest = (struct text){format_text("%s", words), style, .last_use = ++texts->uses};
    render(stalest, renderer);
    return stalest;
}

void texts_free(struct texts *texts) {
    for (size_t i = 0; i < TEXTS_KEPT; i++) {
        forget(&texts->kept[i]);
    }
}
