#include "app/window/layout.h"

enum { LARGEST_SCALE = 32, SMALL_SCREENS_IN_A_LARGE = 3 };

struct arrangement {
    SDL_Point size;
    SDL_Rect cells[MAX_PLAYERS];
};

static SDL_Rect cell_of(const struct layout_request *request, int scale) {
    return (SDL_Rect){0, 0, request->screen.x * scale + request->border.x,
                      request->screen.y * scale + request->border.y};
}

/* A last row that is not full is centred. */
static struct arrangement in_columns(const struct layout_request *request, int columns, int scale) {
    SDL_Rect cell = cell_of(request, scale);
    int rows = (request->count + columns - 1) / columns;
    struct arrangement grid = {.size = {columns * cell.w, rows * cell.h}};
    for (int i = 0; i < request->count; i++) {
        int missing = i / columns == rows - 1 ? rows * columns - request->count : 0;
        grid.cells[i] = (SDL_Rect){i % columns * cell.w + missing * cell.w / 2,
                                   i / columns * cell.h, cell.w, cell.h};
    }
    return grid;
}

static struct arrangement around_one(const struct layout_request *request, int scale) {
    int others = request->layout == ONE_ALONE ? 0 : request->count - 1;
    SDL_Rect large = cell_of(request, scale);
    SDL_Rect small = cell_of(request, SDL_max(1, scale / SMALL_SCREENS_IN_A_LARGE));
    struct arrangement all = {
        .size = {large.w + (others ? small.w : 0), SDL_max(large.h, others * small.h)}};
    large.y = (all.size.y - large.h) / 2;
    small.x = large.w;
    small.y = (all.size.y - others * small.h) / 2;
    for (int i = 0; i < request->count; i++) {
        if (i != request->focus && others) {
            all.cells[i] = small;
            small.y += small.h;
        }
    }
    all.cells[request->focus] = large;
    return all;
}

static bool fits(const struct arrangement *arrangement, SDL_Point room) {
    return arrangement->size.x <= room.x && arrangement->size.y <= room.y;
}

static struct arrangement at_scale(const struct layout_request *request, SDL_Point room,
                                   int scale) {
    if (request->layout == ONE_LARGE || request->layout == ONE_ALONE) {
        return around_one(request, scale);
    }
    int columns = request->layout == STACKED ? 1 : request->count;
    struct arrangement grid = in_columns(request, columns, scale);
    while (request->layout == BEST_FIT && columns > 1 && !fits(&grid, room)) {
        columns = (columns + 1) / 2;
        grid = in_columns(request, columns, scale);
    }
    return grid;
}

/* What fits at no scale gives way to the best fit. */
static struct arrangement largest(struct layout_request request, SDL_Point room, int scale) {
    struct arrangement arrangement = at_scale(&request, room, scale);
    while (!fits(&arrangement, room) && (scale > 1 || request.layout != BEST_FIT)) {
        request.layout = scale > 1 ? request.layout : BEST_FIT;
        scale = scale > 1 ? scale - 1 : LARGEST_SCALE;
        arrangement = at_scale(&request, room, scale);
    }
    return arrangement;
}

void layout_place(const struct layout_request *request, SDL_Point room,
                  SDL_Rect places[MAX_PLAYERS]) {
    struct arrangement all = largest(*request, room, LARGEST_SCALE);
    SDL_Point border = request->border;
    for (int i = 0; i < MAX_PLAYERS; i++) {
        SDL_Rect cell = all.cells[i];
        places[i] = (SDL_Rect){cell.x + (room.x - all.size.x + border.x) / 2,
                               cell.y + (room.y - all.size.y + border.y) / 2, cell.w - border.x,
                               cell.h - border.y};
    }
}

SDL_Point layout_snug_room(const struct layout_request *request, SDL_Point room,
                           int largest_scale) {
    return largest(*request, room, largest_scale).size;
}
