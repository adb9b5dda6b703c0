/* The save chip. We hold its memory and name its kind before the game starts: left to itself, the
 * library would allocate a blank chip at the first access, in place of the user's save. */
#include "console/gba/gba.h"

enum { CHIP_SIZE_STEP = 256 }; /* what is left over is a footer */

static const enum SavedataType chosen_chips[] = {
    [CHIP_NONE] = SAVEDATA_FORCE_NONE,   [CHIP_SRAM] = SAVEDATA_SRAM,
    [CHIP_EEPROM] = SAVEDATA_EEPROM512,  [CHIP_FLASH_64] = SAVEDATA_FLASH512,
    [CHIP_FLASH_128] = SAVEDATA_FLASH1M,
};

static bool is_eeprom(enum SavedataType chip) {
    return chip == SAVEDATA_EEPROM || chip == SAVEDATA_EEPROM512;
}

static bool is_flash(enum SavedataType chip) {
    return chip == SAVEDATA_FLASH512 || chip == SAVEDATA_FLASH1M;
}

/* Save libraries leave their name in the ROM. Names of several kinds tell us nothing. */
static enum SavedataType chip_named_in(struct bytes rom) {
    static const struct {
        const char *name;
        enum SavedataType chip;
    } libraries[] = {
        {"EEPROM_V", SAVEDATA_EEPROM512},  {"SRAM_V", SAVEDATA_SRAM},
        {"SRAM_F_V", SAVEDATA_SRAM},       {"FLASH_V", SAVEDATA_FLASH512},
        {"FLASH512_V", SAVEDATA_FLASH512}, {"FLASH1M_V", SAVEDATA_FLASH1M},
    };
    enum SavedataType found = SAVEDATA_AUTODETECT;
    for (size_t i = 0; i < COUNT_OF(libraries); i++) {
        if (memmem(rom.data, rom.size, libraries[i].name, strlen(libraries[i].name))) {
            if (found != SAVEDATA_AUTODETECT && found != libraries[i].chip) {
                return SAVEDATA_AUTODETECT;
            }
            found = libraries[i].chip;
        }
    }
    return found;
}

/* An EEPROM or flash chip grows when the game reaches past the smaller size. */
static size_t smallest_size(enum SavedataType chip) {
    if (is_eeprom(chip)) {
        return SIZE_CART_EEPROM512;
    }
    return is_flash(chip) ? SIZE_CART_FLASH512 : SIZE_CART_SRAM;
}

static size_t largest_size(enum SavedataType chip) {
    if (is_eeprom(chip)) {
        return SIZE_CART_EEPROM;
    }
    return chip == SAVEDATA_SRAM ? SIZE_CART_SRAM : SIZE_CART_FLASH1M;
}

static bool fits(size_t body_size, size_t footer_size, enum SavedataType chip) {
    bool is_power_of_two = (body_size & (body_size - 1)) == 0;
    return is_power_of_two && body_size >= smallest_size(chip) &&
           (footer_size == 0 || footer_size == sizeof(struct GBASavedataRTCBuffer));
}

static void attach_memory(struct gba_console *self, enum SavedataType chip) {
    struct GBASavedata *savedata = &self->machine.board.memory.savedata;
    struct bytes stored = buffer_bytes(&self->save.body);
    self->save_capacity =
        self->machine.save_chip_is_a_guess ? SIZE_CART_FLASH1M : largest_size(chip);
    self->save_memory = allocate_zeroed(self->save_capacity);
    for (size_t i = 0; i < self->save_capacity; i++) {
        self->save_memory[i] = i < stored.size ? stored.data[i] : UINT8_MAX;
    }
    savedata->type = chip;
    savedata->data = self->save_memory;
    savedata->currentBank = self->save_memory;
}

bool gba_load_battery(struct gba_console *self, const struct console_setup *setup,
                      struct failure *failure) {
    struct GBASavedata *savedata = &self->machine.board.memory.savedata;
    /* The library has set the type if its list of games has this one. */
    enum SavedataType chip = setup->save_chip ? chosen_chips[setup->save_chip] : savedata->type;
    GBASavedataDeinit(savedata);
    if (setup->has_clock) {
        GBAHardwareInitRTC(&self->machine.board.memory.hw);
    }
    if (chip == SAVEDATA_FORCE_NONE) {
        savedata->type = chip;
        gba_load_clock(self, &setup->clock);
        return true;
    }
    if (chip == SAVEDATA_AUTODETECT) {
        chip = chip_named_in(setup->rom.bytes);
    }
    struct bytes file = setup->save.bytes;
    size_t footer_size = file.size % CHIP_SIZE_STEP;
    size_t body_size = file.size - footer_size;
    if (chip == SAVEDATA_AUTODETECT) {
        /* SRAM reads the same as flash until the first write, which then tells them apart. */
        self->machine.save_chip_is_a_guess = true;
        chip = body_size >= SIZE_CART_SRAM ? SAVEDATA_SRAM : SAVEDATA_EEPROM512;
    }
    if (file.size > 0 && !fits(body_size, footer_size, chip)) {
        return save_does_not_fit(setup, smallest_size(chip), failure);
    }
    save_image_load(&self->save, file, footer_size);
    attach_memory(self, chip);
    self->save.is_for_mednafen = setup->saves_for_mednafen;
    gba_load_clock(self, &setup->clock);
    return true;
}

void gba_settle_save_chip(struct gba_console *self, uint32_t address, uint8_t value) {
    struct GBASavedata *savedata = &self->machine.board.memory.savedata;
    if (!self->machine.save_chip_is_a_guess ||
        (address >> BASE_OFFSET | 1) != REGION_CART_SRAM_MIRROR) {
        return;
    }
    self->machine.save_chip_is_a_guess = false;
    if (savedata->dirty) {
        return; /* it has written the EEPROM, so that guess was right */
    }
    savedata->command = FLASH_COMMAND_NONE;
    if (address != SAVEDATA_FLASH_BASE || value != FLASH_COMMAND_START) {
        savedata->type = SAVEDATA_SRAM;
    } else {
        bool is_large = self->save.body.size >= SIZE_CART_FLASH1M;
        savedata->type = is_large ? SAVEDATA_FLASH1M : SAVEDATA_FLASH512;
    }
}

/* It takes an EEPROM's own sizes, or else 64 or 128 KiB, and refuses to start with any other. */
static struct battery sized_for_mednafen(struct buffer *file, struct battery battery) {
    size_t most = battery.is_eeprom ? SIZE_CART_EEPROM : SIZE_CART_FLASH1M;
    file->size = battery.memory_size < most ? battery.memory_size : most;
    while (!battery.is_eeprom && file->size < SIZE_CART_FLASH512) {
        buffer_append(file, &(uint8_t){UINT8_MAX}, 1);
    }
    return (struct battery){buffer_bytes(file), file->size, battery.is_eeprom};
}

/* A save that came without a footer gets none, for its owner may not read one. A game cannot set
 * the clock, so nothing is lost. */
struct battery gba_battery(struct console *console) {
    struct gba_console *self = gba_of(console);
    const struct GBAMemory *memory = &self->machine.board.memory;
    if (!self->save_memory) {
        return (struct battery){};
    }
    struct GBASavedataRTCBuffer clock = gba_clock_footer(self);
    bool has_footer =
        (memory->hw.devices & HW_RTC) && (self->save.body.size == 0 || self->save.footer.size > 0);
    struct bytes chip = {self->save_memory, GBASavedataSize(&memory->savedata)};
    struct battery battery =
        save_image_compose(&self->save, chip, has_footer ? BYTES_OF(clock) : (struct bytes){});
    battery.is_eeprom = is_eeprom(memory->savedata.type);
    return self->save.is_for_mednafen ? sized_for_mednafen(&self->save.file, battery) : battery;
}
