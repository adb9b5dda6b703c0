#include "app/window/settings.h"

#include "app/host.h"
#include "files/disk.h"

#include <ctype.h>
#include <ini.h>

constexpr size_t LARGEST_FILE = 64 * KIB;

const char *const layout_names[LAYOUTS] = {"Best fit", "Side by side", "Stacked", "One large",
                                           "One alone"};
const char *const sound_names[NO_SOUND + 1] = {"All",       "Console 1", "Console 2",
                                               "Console 3", "Console 4", "Off"};
static const char *const switch_names[] = {"No", "Yes", "False", "True", "Off", "On", "0", "1"};

struct reading {
    struct settings *settings;
    bool is_given[BINDING_SETS][SHORTCUTS];
    char problem[200];
};

/* People type names in any case, and with or without marks between and around the words. */
static bool is_name(const char *typed, const char *name) {
    for (;; typed++, name++) {
        typed += strspn(typed, " _-\"");
        name += strspn(name, " -");
        if (tolower((unsigned char)*typed) != tolower((unsigned char)*name) || !*name) {
            return !*typed && !*name;
        }
    }
}

static int find_name(const char *typed, const char *const names[], size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (is_name(typed, names[i])) {
            return (int)i;
        }
    }
    return -1;
}

static const char *read_window(struct settings *settings, const char *name, const char *value) {
    if (is_name(name, "Layout")) {
        int layout = find_name(value, layout_names, LAYOUTS);
        settings->layout = (enum layout)SDL_max(layout, 0);
        return layout < 0 ? "choose Best fit, Side by side, Stacked, One large or One alone"
                          : nullptr;
    }
    if (is_name(name, "Sound")) {
        int sound = find_name(value, sound_names, COUNT_OF(sound_names));
        settings->sound = SDL_max(sound, 0);
        return sound < 0 ? "choose All, Off, or Console 1 to Console 4" : nullptr;
    }
    if (is_name(name, "Full screen")) {
        int choice = find_name(value, switch_names, COUNT_OF(switch_names));
        settings->full_screen = choice % 2 == 1;
        return choice < 0 ? "choose Yes or No" : nullptr;
    }
    return "[Window] has Layout, Sound and Full screen";
}

static const char *read_binding(struct reading *reading, struct binding binding,
                                const char *value) {
    struct bindings *bindings = &reading->settings->bindings;
    size_t length = strlen(value);
    int quotes = length > 2 && value[0] == '"' && value[length - 1] == '"';
    char *name = format_text("%.*s", (int)length - 2 * quotes, value + quotes);
    int code = binding_code(binding.set, name);
    free(name);
    if (code < 0) {
        return "no key or button that can be bound has that name";
    }
    reading->is_given[binding.set][binding.row] = false;
    for (enum binding_set set = 0; set < BINDING_SETS; set++) {
        int row = bindings_find(bindings, set, code);
        if (row >= 0 && reading->is_given[set][row] &&
            (set == PAD_BUTTONS) == (binding.set == PAD_BUTTONS)) {
            return "an earlier line has given that key or button a job";
        }
    }
    bindings_set(bindings, binding, code);
    reading->is_given[binding.set][binding.row] = true;
    return nullptr;
}

static const char *read_line(struct reading *reading, const char *section, const char *name,
                             const char *value) {
    if (is_name(section, "Online") && is_name(name, "Server")) {
        value += *value == '"';
        snprintf(reading->settings->server, sizeof reading->settings->server, "%.*s",
                 (int)strcspn(value, "\""), value);
        return nullptr;
    }
    if (is_name(section, "Window")) {
        return read_window(reading->settings, name, value);
    }
    for (enum binding_set set = 0; set < BINDING_SETS; set++) {
        for (int row = 0; row < binding_rows(set) && is_name(section, binding_set_name(set));
             row++) {
            if (is_name(name, binding_name((struct binding){set, row}))) {
                return read_binding(reading, (struct binding){set, row}, value);
            }
        }
    }
    return "there is no such setting in that section";
}

static int take_line(void *context, const char *section, const char *name, const char *value) {
    struct reading *reading = context;
    const char *problem = read_line(reading, section, name, value);
    if (problem && !*reading->problem) {
        snprintf(reading->problem, sizeof reading->problem, "'%.30s = %.30s': %s", name, value,
                 problem);
    }
    return true;
}

static bool parse(struct settings *settings, const char *path, struct buffer *text,
                  struct failure *failure) {
    if (text->size > LARGEST_FILE || memchr(text->data, 0, text->size)) {
        return BAD_INPUT(failure, "%s: not UTF-8 text of up to 64 KiB; save it so, or remove it",
                         path);
    }
    struct reading reading = {.settings = settings};
    buffer_append(text, "", 1);
    ini_allow_multiline = false; /* or an indented line would join the one before */
    int bad_line = ini_parse_string((const char *)text->data, take_line, &reading);
    if (bad_line) {
        return BAD_INPUT(failure, "%s, line %d: neither [section] nor name = value; mend it", path,
                         bad_line);
    }
    return !*reading.problem || BAD_INPUT(failure, "%s: %s", path, reading.problem);
}

bool settings_load(struct settings *settings, struct failure *failure) {
    *settings = (struct settings){};
    bindings_reset(&settings->bindings);
    char *path = host_path(SETTINGS_FOLDER, "settings.ini");
    struct buffer text = {};
    uint64_t size = 0;
    settings->has_mistake =
        disk_exists(path) && !(disk_read(path, LARGEST_FILE + 1, &text, &size, failure) &&
                               parse(settings, path, &text, failure));
    buffer_free(&text);
    free(path);
    return !settings->has_mistake;
}

static void print(FILE *file, const struct settings *settings) {
    fprintf(file,
            "; linkcable writes this file anew when a setting is changed in the window.\n"
            "; Keys are named for their place on a US keyboard.\n\n"
            "[Window]\nLayout = %s\nSound = %s\nFull screen = %s\n",
            layout_names[settings->layout], sound_names[settings->sound],
            switch_names[settings->full_screen]);
    fprintf(file, "\n[Online]\nServer = %s\n", settings->server);
    for (enum binding_set set = 0; set < BINDING_SETS; set++) {
        fprintf(file, "\n[%s]\n", binding_set_name(set));
        for (int row = 0; row < binding_rows(set); row++) {
            fprintf(file, "%s = %s\n", binding_name((struct binding){set, row}),
                    binding_code_name(set, settings->bindings.codes[set][row]));
        }
    }
}

bool settings_save(const struct settings *settings, struct failure *failure) {
    if (settings->has_mistake) {
        return JOB_FAILED(failure,
                          "this holds only for now, since settings.ini has a mistake to mend");
    }
    char *text = nullptr;
    size_t size = 0;
    FILE *file = open_memstream(&text, &size);
    print(file, settings);
    fclose(file);
    bool saved = host_keep(SETTINGS_FOLDER, "settings.ini", text, failure);
    free(text);
    return saved;
}
