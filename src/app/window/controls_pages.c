/* The pages that show and change the bindings, and which device drives which console. */
#include "app/window/desk.h"

enum { TOP = 82, ROW = 21, BUTTON_ROW = 24, COLUMN = 96 };

static void offer_binding(struct desk *desk, SDL_Rect place, struct binding binding) {
    bool is_waiting = desk->is_rebinding && desk->rebinding.set == binding.set &&
                      desk->rebinding.row == binding.row;
    const char *key = is_waiting ? "Press…" : binding_label(&desk->settings.bindings, binding);
    bool is_shortcut = binding.set == SHORTCUT_KEYS;
    if (form_button(&desk->form, place, is_shortcut ? binding_name(binding) : key,
                    is_shortcut ? key : nullptr)) {
        desk->is_rebinding = true;
        desk->rebinding = binding;
    }
}

void controls_page(struct desk *desk) {
    struct form *form = &desk->form;
    form_begin(form, "Controls",
               desk->is_rebinding ? "Press the new key or button, or Esc to keep the old one"
                                  : "Choose one to change it");
    if (form_button(form, form_foot(0), "Back", nullptr)) {
        desk_show(desk, NO_PAGE);
    }
    for (enum binding_set set = 0; set < BINDING_SETS; set++) {
        SDL_Rect place = set == SHORTCUT_KEYS
                             ? (SDL_Rect){400, TOP, 220, ROW - 2}
                             : (SDL_Rect){70 + COLUMN * (int)set, TOP, COLUMN - 4, BUTTON_ROW - 3};
        form_label(form, (SDL_Rect){place.x, TOP - 20, place.w, 18}, CENTRED,
                   binding_set_name(set));
        for (int row = 0; row < binding_rows(set); row++) {
            if (set == LEFT_KEYS) {
                form_label(form, (SDL_Rect){20, place.y, 48, place.h}, FLUSH_LEFT,
                           binding_name((struct binding){set, row}));
            }
            offer_binding(desk, place, (struct binding){set, row});
            place.y += set == SHORTCUT_KEYS ? ROW : BUTTON_ROW;
        }
    }
    static const char *const fixed[] = {
        "On a pad: the guide button opens the menu, the right trigger",
        "fast-forwards, and the right stick's click takes the next seat.",
        "On a Neo Geo Pocket, Start and Select are both Option."};
    for (int i = 0; i < (int)COUNT_OF(fixed); i++) {
        form_label(form, (SDL_Rect){20, 328 + 16 * i, 375, 16}, FLUSH_LEFT, fixed[i]);
    }
    if (form_button(form, form_foot(1), "Use the defaults", nullptr)) {
        bindings_reset(&desk->settings.bindings);
        desk_keep_settings(desk);
    }
}

void controls_page_capture(struct desk *desk, const SDL_Event *event) {
    enum binding_set set = desk->rebinding.set;
    int key = event->type == SDL_KEYDOWN ? (int)event->key.keysym.scancode : -1;
    int button = event->type == SDL_CONTROLLERBUTTONDOWN ? event->cbutton.button : -1;
    int code = set == PAD_BUTTONS ? button : key;
    if (key >= 0 && event->key.repeat) {
        return;
    }
    desk->is_rebinding = false;
    if (code >= 0 && binding_code(set, binding_code_name(set, code)) == code) {
        bindings_set(&desk->settings.bindings, desk->rebinding, code);
        desk_keep_settings(desk);
    }
}

void seats_page(struct desk *desk) {
    struct form *form = &desk->form;
    struct controls *controls = &desk->controls;
    form_begin(form, "Who plays where",
               "Choose a device to move it on. Pads can be plugged in at any time");
    SDL_Rect place = {20, 72, 600, 32};
    for (int i = 0; i < DEVICES; i++) {
        if (!controls_has_device(controls, i)) {
            continue;
        }
        struct device *device = &controls->devices[i];
        const char *model = device->pad ? SDL_GameControllerName(device->pad) : nullptr;
        char *name = i < KEY_SETS ? format_text("%s", binding_set_name((enum binding_set)i))
                                  : format_text("Pad %d: %s", i - KEY_SETS + 1, model ? model : "");
        char *seat = device->seat == EVERY_SEAT ? format_text("All consoles")
                                                : format_text("Console %d", device->seat + 1);
        if (form_button(form, place, name, seat)) {
            device->seat = device->seat + 1 < controls->players ? device->seat + 1 : EVERY_SEAT;
        }
        place.y += 38;
        free(seat);
        free(name);
    }
    if (form_button(form, form_foot(0), "Back", nullptr)) {
        desk_show(desk, MENU_PAGE);
    }
}
