#include "runner/setup_json.h"

#include "runner/names.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

constexpr int64_t LATEST_DATE = 253402300799; /* the end of 9999 */

enum { BASE64 = sodium_base64_VARIANT_ORIGINAL, LONGEST_TITLE = 120, LARGEST_UTC_OFFSET = 86400 };

json_t *json_of_bytes(struct bytes bytes) {
    size_t size = sodium_base64_encoded_len(bytes.size, BASE64);
    char *text = sodium_bin2base64(allocate_zeroed(size), size, bytes.data, bytes.size, BASE64);
    json_t *json = json_string(text);
    free(text);
    return json;
}

bool json_to_bytes(const json_t *json, struct buffer *bytes) {
    size_t length = json_string_length(json);
    buffer_free(bytes);
    *bytes = (struct buffer){allocate_zeroed(length + 1), 0, length + 1};
    return json_is_string(json) &&
           sodium_base642bin(bytes->data, length, json_string_value(json), length, nullptr,
                             &bytes->size, nullptr, BASE64) == 0;
}

static json_t *file_to_json(struct bytes content) {
    char fingerprint[FINGERPRINT_SIZE];
    if (content.size == 0) {
        return json_null();
    }
    fingerprint_of(content, fingerprint);
    return json_pack("{sIss}", "size", (json_int_t)content.size, "blake2b", fingerprint);
}

static json_t *title_to_json(const char *name) {
    char *title = format_text("%.*s", LONGEST_TITLE, name);
    make_printable(title); /* the cut may have split a character */
    json_t *json = json_string(title);
    free(title);
    return json;
}

static json_t *console_to_json(const struct cartridges *cartridges, int player) {
    const struct console_setup *console = &cartridges->setup.consoles[player];
    const struct cartridge *cartridge = &cartridges->list[player];
    return json_pack(
        "{so so so ss ss sb sb so sI si sb}", "title", title_to_json(cartridge->name), "rom",
        file_to_json(cartridge->unpatched), "patch", file_to_json(cartridge->patch), "model",
        name_of(model_names, console->model), "save_type", name_of(chip_names, console->save_chip),
        "rtc", console->has_clock, "no_cartridge", console->without_cartridge, "save",
        json_of_bytes(console->save.bytes), "date", (json_int_t)console->clock.date, "utc_offset",
        console->clock.utc_offset, "save_sets_date", console->clock.save_sets_date);
}

json_t *setup_to_json(const struct cartridges *cartridges) {
    const struct rig_setup *setup = &cartridges->setup;
    json_t *consoles = json_array();
    for (int i = 0; i < setup->players; i++) {
        json_array_append_new(consoles, console_to_json(cartridges, i));
    }
    return json_pack("{si ss ss sI sI so so}", "simulation", SIMULATION_VERSION, "console",
                     console_for_rom(setup->consoles[0].rom.bytes)->name, "cable",
                     name_of(cable_names, setup->cable), "phase", (json_int_t)setup->phase, "seed",
                     (json_int_t)setup->seed, "bios", file_to_json(setup->consoles[0].bios.bytes),
                     "consoles", consoles);
}

static bool want_file(struct library *library, json_t *json, const char *title,
                      const struct wanted **wanted) {
    json_int_t size = 0;
    const char *fingerprint = nullptr;
    if (json_unpack(json, "{sIss}", "size", &size, "blake2b", &fingerprint) != 0 || size <= 0 ||
        size > (json_int_t)LARGEST_PATCH) {
        return json_is_null(json);
    }
    *wanted = library_want(library, fingerprint, (size_t)size, title);
    return true;
}

static bool clock_from_json(struct clock_setup *clock, json_t *json) {
    json_int_t date = 0;
    json_int_t utc_offset = 0;
    int save_sets_date = 0;
    bool is_valid = json_unpack(json, "{sI sI sb}", "date", &date, "utc_offset", &utc_offset,
                                "save_sets_date", &save_sets_date) == 0 &&
                    date >= 0 && date <= LATEST_DATE && utc_offset >= -LARGEST_UTC_OFFSET &&
                    utc_offset <= LARGEST_UTC_OFFSET;
    *clock = (struct clock_setup){date, (int32_t)utc_offset, save_sets_date};
    return is_valid;
}

static bool console_from_json(struct cartridges *cartridges, int player, json_t *json) {
    static const char *const save_names[] = {"player 1's save", "player 2's save",
                                             "player 3's save", "player 4's save"};
    struct console_setup *console = &cartridges->setup.consoles[player];
    struct cartridge *cartridge = &cartridges->list[player];
    const char *title = nullptr;
    const char *model = nullptr;
    const char *chip = nullptr;
    int has_clock = 0;
    int without_cartridge = 0;
    unsigned values[2] = {};
    if (json_unpack(json, "{ss ss ss sb sb}", "title", &title, "model", &model, "save_type", &chip,
                    "rtc", &has_clock, "no_cartridge", &without_cartridge) != 0 ||
        strlen(title) > LONGEST_TITLE || !value_of(model_names, model, &values[0]) ||
        !value_of(chip_names, chip, &values[1]) ||
        !json_to_bytes(json_object_get(json, "save"), &cartridge->save) ||
        cartridge->save.size > LARGEST_SAVE) {
        return false;
    }
    cartridge->name = format_text("%s", title);
    make_printable(cartridge->name);
    *console = (struct console_setup){.rom.name = cartridge->name,
                                      .save = {save_names[player], buffer_bytes(&cartridge->save)},
                                      .model = (enum console_model)values[0],
                                      .save_chip = (enum save_chip)values[1],
                                      .has_clock = has_clock,
                                      .without_cartridge = without_cartridge};
    return clock_from_json(&console->clock, json) &&
           want_file(&cartridges->library, json_object_get(json, "rom"), cartridge->name,
                     &cartridge->wanted_rom) &&
           cartridge->wanted_rom &&
           want_file(&cartridges->library, json_object_get(json, "patch"), cartridge->name,
                     &cartridge->wanted_patch);
}

bool setup_from_json(struct cartridges *cartridges, json_t *json) {
    const char *cable_name = nullptr;
    unsigned cable = 0;
    json_int_t phase = 0;
    json_int_t seed = 0;
    json_t *consoles = json_object_get(json, "consoles");
    size_t players = json_array_size(consoles);
    bool is_valid = json_unpack(json, "{ss sI sI}", "cable", &cable_name, "phase", &phase, "seed",
                                &seed) == 0 &&
                    value_of(cable_names, cable_name, &cable) && phase >= 0 &&
                    phase <= UINT32_MAX && players >= 1 && players <= MAX_PLAYERS &&
                    want_file(&cartridges->library, json_object_get(json, "bios"), "bios",
                              &cartridges->wanted_bios);
    cartridges->setup = (struct rig_setup){.players = (int)players,
                                           .cable = (enum cable_choice)cable,
                                           .phase = (uint32_t)phase,
                                           .seed = (uint64_t)seed};
    for (int i = 0; is_valid && i < (int)players; i++) {
        is_valid = console_from_json(cartridges, i, json_array_get(consoles, (size_t)i));
    }
    return is_valid;
}

static bool take_file(const struct wanted *wanted, const char *what, const char *title,
                      struct bytes *content, struct failure *failure) {
    *content = wanted ? buffer_bytes(&wanted->content) : (struct bytes){};
    return !wanted || content->size > 0 ||
           BAD_INPUT(failure,
                     "the %s '%s' (%zu bytes) was not found; put the very same file beside yours, "
                     "or name its folder with --library",
                     what, title, wanted->size);
}

bool setup_take_files(struct cartridges *cartridges, struct failure *failure) {
    for (int i = 0; i < cartridges->setup.players; i++) {
        struct console_setup *console = &cartridges->setup.consoles[i];
        struct cartridge *cartridge = &cartridges->list[i];
        console->bios.name = cartridges->wanted_bios ? "the BIOS" : nullptr;
        if (!take_file(cartridge->wanted_rom,
                       cartridge->wanted_patch ? "unpatched ROM of" : "ROM of", cartridge->name,
                       &cartridge->unpatched, failure) ||
            !take_file(cartridge->wanted_patch, "patch", cartridge->name, &cartridge->patch,
                       failure) ||
            !take_file(cartridges->wanted_bios, "BIOS for", cartridge->name, &console->bios.bytes,
                       failure) ||
            !cartridges_patch(cartridges, i, cartridge->wanted_patch ? cartridge->name : nullptr,
                              failure)) {
            return false;
        }
    }
    return true;
}
