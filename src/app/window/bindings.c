#include "app/window/bindings.h"

#include <strings.h>

#define KEY(name) SDL_SCANCODE_##name
#define PAD(name) SDL_CONTROLLER_BUTTON_##name

static const struct {
    const char *name;
    enum button button;
    int codes[SHORTCUT_KEYS];
} buttons[BOUND_BUTTONS] = {
    {"Up", BUTTON_UP, {KEY(W), KEY(UP), PAD(DPAD_UP)}},
    {"Left", BUTTON_LEFT, {KEY(A), KEY(LEFT), PAD(DPAD_LEFT)}},
    {"Down", BUTTON_DOWN, {KEY(S), KEY(DOWN), PAD(DPAD_DOWN)}},
    {"Right", BUTTON_RIGHT, {KEY(D), KEY(RIGHT), PAD(DPAD_RIGHT)}},
    {"A", BUTTON_A, {KEY(G), KEY(L), PAD(B)}},
    {"B", BUTTON_B, {KEY(F), KEY(K), PAD(A)}},
    {"L", BUTTON_L, {KEY(Q), KEY(I), PAD(LEFTSHOULDER)}},
    {"R", BUTTON_R, {KEY(E), KEY(O), PAD(RIGHTSHOULDER)}},
    {"Start", BUTTON_START, {KEY(SPACE), KEY(RETURN), PAD(START)}},
    {"Select", BUTTON_SELECT, {KEY(LSHIFT), KEY(RSHIFT), PAD(BACK)}},
};

static const struct {
    const char *name;
    SDL_Scancode key;
} shortcuts[SHORTCUTS] = {
    [SHOW_CONTROLS] = {"Controls", KEY(F1)},
    [NEXT_CONSOLE] = {"Next console", KEY(TAB)},
    [ALL_CONSOLES] = {"All consoles", KEY(F2)},
    [PAUSE] = {"Pause", KEY(P)},
    [FAST_FORWARD] = {"Fast-forward", KEY(BACKSPACE)},
    [NEXT_LAYOUT] = {"Layout", KEY(F3)},
    [NEXT_SOUND] = {"Sound", KEY(F4)},
    [SAVE_STATE] = {"Save state", KEY(F5)},
    [NEXT_SLOT] = {"State slot", KEY(F6)},
    [LOAD_STATE] = {"Load state", KEY(F7)},
    [PULL_CABLE] = {"Cable", KEY(F8)},
    [RESET] = {"Reset", KEY(F9)},
    [SHOW_TRAFFIC] = {"Traffic", KEY(F10)},
    [FULL_SCREEN] = {"Full screen", KEY(F11)},
    [SCREENSHOT] = {"Screenshot", KEY(F12)},
};

/* SDL names the first four for one maker's pad, and the rest tersely. */
static const char *const pad_names[] = {
    [PAD(A)] = "South",
    [PAD(B)] = "East",
    [PAD(X)] = "West",
    [PAD(Y)] = "North",
    [PAD(BACK)] = "Back",
    [PAD(START)] = "Start",
    [PAD(LEFTSTICK)] = "Left stick",
    [PAD(LEFTSHOULDER)] = "Left bumper",
    [PAD(RIGHTSHOULDER)] = "Right bumper",
    [PAD(DPAD_UP)] = "Up",
    [PAD(DPAD_DOWN)] = "Down",
    [PAD(DPAD_LEFT)] = "Left",
    [PAD(DPAD_RIGHT)] = "Right",
};

/* Its own name would begin a comment. */
static const char semicolon[] = "Semicolon";

int binding_rows(enum binding_set set) {
    return set == SHORTCUT_KEYS ? SHORTCUTS : BOUND_BUTTONS;
}

void bindings_reset(struct bindings *bindings) {
    for (enum binding_set set = 0; set < BINDING_SETS; set++) {
        for (int row = 0; row < binding_rows(set); row++) {
            bindings->codes[set][row] =
                set == SHORTCUT_KEYS ? (int)shortcuts[row].key : buttons[row].codes[set];
        }
    }
}

int bindings_find(const struct bindings *bindings, enum binding_set set, int code) {
    for (int row = 0; row < binding_rows(set); row++) {
        if (bindings->codes[set][row] == code) {
            return row;
        }
    }
    return -1;
}

void bindings_set(struct bindings *bindings, struct binding binding, int code) {
    for (enum binding_set set = 0; set < BINDING_SETS; set++) {
        int row = bindings_find(bindings, set, code);
        if (row >= 0 && (set == PAD_BUTTONS) == (binding.set == PAD_BUTTONS)) {
            bindings->codes[set][row] = bindings->codes[binding.set][binding.row];
            break;
        }
    }
    bindings->codes[binding.set][binding.row] = code;
}

enum button binding_button(int row) {
    return buttons[row].button;
}

const char *binding_set_name(enum binding_set set) {
    static const char *const names[] = {"Left keys", "Right keys", "Pads", "Shortcuts"};
    return names[set];
}

const char *binding_name(struct binding binding) {
    return binding.set == SHORTCUT_KEYS ? shortcuts[binding.row].name : buttons[binding.row].name;
}

const char *binding_label(const struct bindings *bindings, struct binding binding) {
    int code = bindings->codes[binding.set][binding.row];
    const char *printed = binding.set == PAD_BUTTONS
                              ? ""
                              : SDL_GetKeyName(SDL_GetKeyFromScancode((SDL_Scancode)code));
    return *printed ? printed : binding_code_name(binding.set, code);
}

const char *binding_code_name(enum binding_set set, int code) {
    if (set == PAD_BUTTONS) {
        return (size_t)code < COUNT_OF(pad_names) && pad_names[code] ? pad_names[code] : "";
    }
    return code == KEY(SEMICOLON) ? semicolon : SDL_GetScancodeName((SDL_Scancode)code);
}

int binding_code(enum binding_set set, const char *name) {
    for (int code = 0; code < SDL_NUM_SCANCODES && *name; code++) {
        if (strcasecmp(name, binding_code_name(set, code)) == 0) {
            return set != PAD_BUTTONS && code == KEY(ESCAPE) ? -1 : code;
        }
    }
    return set != PAD_BUTTONS && strcasecmp(name, "Enter") == 0 ? KEY(RETURN) : -1;
}
