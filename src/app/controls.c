#include "app/controls.h"

enum { KEYBOARD_SEATS = 2, STICK_THRESHOLD = SDL_JOYSTICK_AXIS_MAX / 2 };

/* Keys go by their place, so the layout holds on any keyboard. Pad buttons do too: A is on the
 * right, as on the consoles. */
static const struct {
    enum button button;
    SDL_Scancode keys[KEYBOARD_SEATS];
    SDL_GameControllerButton pad_button;
} bindings[] = {
    {BUTTON_UP, {SDL_SCANCODE_W, SDL_SCANCODE_UP}, SDL_CONTROLLER_BUTTON_DPAD_UP},
    {BUTTON_LEFT, {SDL_SCANCODE_A, SDL_SCANCODE_LEFT}, SDL_CONTROLLER_BUTTON_DPAD_LEFT},
    {BUTTON_DOWN, {SDL_SCANCODE_S, SDL_SCANCODE_DOWN}, SDL_CONTROLLER_BUTTON_DPAD_DOWN},
    {BUTTON_RIGHT, {SDL_SCANCODE_D, SDL_SCANCODE_RIGHT}, SDL_CONTROLLER_BUTTON_DPAD_RIGHT},
    {BUTTON_A, {SDL_SCANCODE_G, SDL_SCANCODE_L}, SDL_CONTROLLER_BUTTON_B},
    {BUTTON_B, {SDL_SCANCODE_F, SDL_SCANCODE_K}, SDL_CONTROLLER_BUTTON_A},
    {BUTTON_L, {SDL_SCANCODE_Q, SDL_SCANCODE_I}, SDL_CONTROLLER_BUTTON_LEFTSHOULDER},
    {BUTTON_R, {SDL_SCANCODE_E, SDL_SCANCODE_O}, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER},
    {BUTTON_START, {SDL_SCANCODE_SPACE, SDL_SCANCODE_RETURN}, SDL_CONTROLLER_BUTTON_START},
    {BUTTON_SELECT, {SDL_SCANCODE_LSHIFT, SDL_SCANCODE_RSHIFT}, SDL_CONTROLLER_BUTTON_BACK},
};

/* Pads that are already there arrive as events too. Without pad support, the keyboard remains. */
void controls_open(struct controls *controls, int players) {
    *controls = (struct controls){.players = players};
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
}

void controls_close(struct controls *controls) {
    for (int i = 0; i < controls->players; i++) {
        if (controls->pads[i]) {
            SDL_GameControllerClose(controls->pads[i]);
        }
    }
}

static void handle_key(struct controls *controls, SDL_Scancode key, bool down) {
    for (size_t i = 0; i < COUNT_OF(bindings); i++) {
        uint16_t button = (uint16_t)bindings[i].button;
        for (int seat = 0; seat < KEYBOARD_SEATS; seat++) {
            if (bindings[i].keys[seat] == key && down) {
                controls->keys_held[seat] |= button;
                controls->keys_tapped[seat] |= button;
            } else if (bindings[i].keys[seat] == key) {
                controls->keys_held[seat] &= (uint16_t)~button;
            }
        }
    }
}

static void seat_pad(struct controls *controls, int device) {
    if (SDL_GameControllerFromInstanceID(SDL_JoystickGetDeviceInstanceID(device))) {
        return; /* it has a seat already */
    }
    int first = controls->players > KEYBOARD_SEATS ? KEYBOARD_SEATS : 0;
    for (int i = 0; i < controls->players; i++) {
        int seat = (first + i) % controls->players;
        if (!controls->pads[seat]) {
            controls->pads[seat] = SDL_GameControllerOpen(device);
            return;
        }
    }
}

static void unseat_lost_pads(struct controls *controls) {
    for (int i = 0; i < controls->players; i++) {
        if (controls->pads[i] && !SDL_GameControllerGetAttached(controls->pads[i])) {
            SDL_GameControllerClose(controls->pads[i]);
            controls->pads[i] = NULL;
        }
    }
}

void controls_handle(struct controls *controls, const SDL_Event *event) {
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        handle_key(controls, event->key.keysym.scancode, event->type == SDL_KEYDOWN);
        break;
    case SDL_CONTROLLERDEVICEADDED:
        seat_pad(controls, event->cdevice.which);
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        unseat_lost_pads(controls);
        break;
    default:
        break;
    }
}

static unsigned read_stick(SDL_GameController *pad, SDL_GameControllerAxis axis, enum button low,
                           enum button high) {
    int position = SDL_GameControllerGetAxis(pad, axis);
    if (position < -STICK_THRESHOLD) {
        return low;
    }
    return position > STICK_THRESHOLD ? high : 0;
}

static uint16_t read_pad(SDL_GameController *pad) {
    unsigned buttons = read_stick(pad, SDL_CONTROLLER_AXIS_LEFTX, BUTTON_LEFT, BUTTON_RIGHT) |
                       read_stick(pad, SDL_CONTROLLER_AXIS_LEFTY, BUTTON_UP, BUTTON_DOWN);
    for (size_t i = 0; i < COUNT_OF(bindings); i++) {
        if (SDL_GameControllerGetButton(pad, bindings[i].pad_button)) {
            buttons |= bindings[i].button;
        }
    }
    return (uint16_t)buttons;
}

void controls_read(struct controls *controls, uint16_t buttons[MAX_PLAYERS]) {
    for (int i = 0; i < MAX_PLAYERS; i++) {
        buttons[i] = controls->keys_held[i] | controls->keys_tapped[i];
        controls->keys_tapped[i] = 0;
        if (controls->pads[i]) {
            buttons[i] |= read_pad(controls->pads[i]);
        }
    }
}

const char *controls_hint(const struct controls *controls, int player) {
    static const char *const keys[KEYBOARD_SEATS] = {"WASD A:G B:F START:SPACE",
                                                     "ARROWS A:L B:K START:ENTER"};
    if (controls->pads[player]) {
        return "GAME PAD";
    }
    return player < KEYBOARD_SEATS ? keys[player] : "PLUG IN A GAME PAD";
}
