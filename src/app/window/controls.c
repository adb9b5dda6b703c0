#include "app/window/controls.h"

enum { AXIS_THRESHOLD = SDL_JOYSTICK_AXIS_MAX / 2 };

/* Pads that are already there arrive as events too. Without pad support, the keyboard remains. */
void controls_open(struct controls *controls, const struct bindings *bindings) {
    *controls = (struct controls){.bindings = bindings, .players = 1};
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
}

static void remove_pad(struct device *device) {
    if (device->pad) {
        SDL_GameControllerClose(device->pad);
        *device = (struct device){};
    }
}

void controls_close(struct controls *controls) {
    for (int i = KEY_SETS; i < DEVICES; i++) {
        remove_pad(&controls->devices[i]);
    }
}

bool controls_has_device(const struct controls *controls, int device) {
    return device < KEY_SETS || controls->devices[device].pad;
}

bool controls_drives(const struct controls *controls, int device, int player) {
    int seat = controls->devices[device].seat;
    return controls_has_device(controls, device) && (seat == player || seat == EVERY_SEAT);
}

static void seat_pad(struct controls *controls, struct device *device) {
    int devices_at[MAX_PLAYERS] = {};
    for (int i = 0; i < DEVICES; i++) {
        const struct device *other = &controls->devices[i];
        if (controls_has_device(controls, i) && other != device && other->seat != EVERY_SEAT) {
            devices_at[other->seat] += other->pad ? 1 + KEY_SETS : 1;
        }
    }
    device->seat = 0;
    for (int seat = 1; seat < controls->players; seat++) {
        device->seat = devices_at[seat] < devices_at[device->seat] ? seat : device->seat;
    }
}

void controls_seat_everyone(struct controls *controls, int players) {
    controls->players = players;
    for (int i = 0; i < DEVICES; i++) {
        controls->devices[i].seat = i < KEY_SETS ? i % players : EVERY_SEAT;
    }
    for (int i = KEY_SETS; i < DEVICES; i++) {
        seat_pad(controls, &controls->devices[i]);
    }
}

/* With no pad, a free place. */
static struct device *place_of(struct controls *controls, const SDL_GameController *pad) {
    for (int i = KEY_SETS; i < DEVICES; i++) {
        if (controls->devices[i].pad == pad) {
            return &controls->devices[i];
        }
    }
    return nullptr;
}

static void add_pad(struct controls *controls, int index) {
    struct device *device = place_of(controls, nullptr);
    if (device && !SDL_GameControllerFromInstanceID(SDL_JoystickGetDeviceInstanceID(index))) {
        device->pad = SDL_GameControllerOpen(index);
        seat_pad(controls, device);
    }
}

static void press(const struct controls *controls, struct device *device, enum binding_set set,
                  int code, bool down) {
    int row = bindings_find(controls->bindings, set, code);
    uint16_t button = row < 0 ? 0 : (uint16_t)binding_button(row);
    device->held = down ? device->held | button : device->held & (uint16_t)~button;
    device->tapped |= down ? button : 0;
}

static void handle_key(struct controls *controls, int key, bool down) {
    for (enum binding_set set = 0; set < (enum binding_set)KEY_SETS; set++) {
        press(controls, &controls->devices[set], set, key, down);
    }
    if (key == controls->bindings->codes[SHORTCUT_KEYS][FAST_FORWARD]) {
        controls->fast_forward_key = down;
    }
}

static void handle_pad(struct controls *controls, const SDL_Event *event, bool down) {
    SDL_GameController *pad = SDL_GameControllerFromInstanceID(event->cdevice.which);
    struct device *device = pad ? place_of(controls, pad) : nullptr;
    if (!device) {
        return;
    }
    if (event->type == SDL_CONTROLLERDEVICEREMOVED) {
        remove_pad(device);
    } else if (down && event->cbutton.button == SDL_CONTROLLER_BUTTON_RIGHTSTICK) {
        device->seat = (device->seat + 1) % controls->players;
    } else {
        press(controls, device, PAD_BUTTONS, event->cbutton.button, down);
    }
}

void controls_handle(struct controls *controls, const SDL_Event *event, bool is_playing) {
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        if (!event->key.repeat) {
            handle_key(controls, (int)event->key.keysym.scancode,
                       is_playing && event->type == SDL_KEYDOWN);
        }
        break;
    case SDL_CONTROLLERDEVICEADDED:
        add_pad(controls, event->cdevice.which);
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        handle_pad(controls, event, is_playing && event->type == SDL_CONTROLLERBUTTONDOWN);
        break;
    default:
        break;
    }
}

static unsigned read_stick(SDL_GameController *pad, SDL_GameControllerAxis axis, enum button low,
                           enum button high) {
    int position = pad ? SDL_GameControllerGetAxis(pad, axis) : 0;
    if (position < -AXIS_THRESHOLD) {
        return low;
    }
    return position > AXIS_THRESHOLD ? high : 0;
}

void controls_read(struct controls *controls, uint16_t buttons[MAX_PLAYERS]) {
    memset(buttons, 0, MAX_PLAYERS * sizeof *buttons);
    for (int i = 0; i < DEVICES; i++) {
        struct device *device = &controls->devices[i];
        unsigned down =
            device->held | device->tapped |
            read_stick(device->pad, SDL_CONTROLLER_AXIS_LEFTX, BUTTON_LEFT, BUTTON_RIGHT) |
            read_stick(device->pad, SDL_CONTROLLER_AXIS_LEFTY, BUTTON_UP, BUTTON_DOWN);
        device->tapped = 0;
        for (int player = 0; player < controls->players; player++) {
            buttons[player] |= controls_drives(controls, i, player) ? (uint16_t)down : 0;
        }
    }
}

bool controls_want_fast_forward(const struct controls *controls) {
    bool wanted = controls->fast_forward_key;
    for (int i = KEY_SETS; i < DEVICES; i++) {
        SDL_GameController *pad = controls->devices[i].pad;
        wanted |= pad &&
                  SDL_GameControllerGetAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT) > AXIS_THRESHOLD;
    }
    return wanted;
}

void controls_move_keyboard(struct controls *controls) {
    for (int set = 0; set < KEY_SETS; set++) {
        int *seat = &controls->devices[set].seat;
        *seat = (*seat == EVERY_SEAT ? set : *seat + 1) % controls->players;
    }
}

void controls_toggle_keyboard_for_all(struct controls *controls) {
    bool drives_all = controls->devices[LEFT_KEYS].seat == EVERY_SEAT;
    for (int set = 0; set < KEY_SETS; set++) {
        controls->devices[set].seat = drives_all ? set % controls->players : EVERY_SEAT;
    }
}

int controls_focus(const struct controls *controls) {
    return SDL_max(controls->devices[LEFT_KEYS].seat, 0);
}
