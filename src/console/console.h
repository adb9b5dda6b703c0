/* One console, less its link port: all that the rig knows of any kind of machine.
 *
 * A console moves in steps (an instruction, or a machine cycle). Everything in a step happens at
 * the time when the step begins, and what the steps do never depends on where run() stopped. */
#ifndef CONSOLE_CONSOLE_H
#define CONSOLE_CONSOLE_H

#include "base/failure.h"
#include "base/visitor.h"
#include "console/mishaps.h"
#include "console/regions.h"
#include "linkcable/cable.h"

enum button {
    BUTTON_A = 1 << 0,
    BUTTON_B = 1 << 1,
    BUTTON_SELECT = 1 << 2,
    BUTTON_START = 1 << 3,
    BUTTON_RIGHT = 1 << 4,
    BUTTON_LEFT = 1 << 5,
    BUTTON_UP = 1 << 6,
    BUTTON_DOWN = 1 << 7,
    BUTTON_R = 1 << 8,
    BUTTON_L = 1 << 9,
    BUTTON_OPTION = 1 << 10
};

enum console_output { OUTPUT_PICTURE = 1 << 0, OUTPUT_SOUND = 1 << 1 };

enum console_model { MODEL_FROM_ROM, MODEL_DMG, MODEL_CGB, MODEL_NGP, MODEL_NGPC };

enum save_chip { CHIP_FROM_ROM, CHIP_NONE, CHIP_SRAM, CHIP_EEPROM, CHIP_FLASH_64, CHIP_FLASH_128 };

constexpr size_t LARGEST_ROM = 32 * MIB;
constexpr size_t LARGEST_SAVE = 4 * MIB + KIB; /* with a header or footer */

enum {
    SOUND_RATE = 48000,
    LONGEST_ROLLBACK = 60 /* frames */
};

struct stereo_sample {
    int16_t left;
    int16_t right;
};

/* What a cartridge's clock reads when the timeline begins. */
struct clock_setup {
    int64_t date;        /* seconds since 1970, UTC */
    int32_t utc_offset;  /* seconds east, for a clock that shows the time of day and is new */
    bool save_sets_date; /* a save's own timestamp replaces `date` */
};

struct named_bytes {
    const char *name; /* for messages */
    struct bytes bytes;
};

/* Read only during create(). */
struct console_setup {
    struct named_bytes rom;
    struct named_bytes save; /* empty for a new one */
    struct named_bytes bios; /* without a name, our own */
    enum console_model model;
    struct clock_setup clock;
    enum save_chip save_chip; /* on an Advance */
    bool has_clock;           /* even if the ROM does not say so */
    bool saves_for_mednafen; /* which reads fewer forms than others do; it changes only battery() */
    bool without_cartridge;  /* it waits for a program from the cable; `rom` only names its kind */
};

/* The battery save as its file should be now. Empty if the cartridge keeps nothing. */
struct battery {
    struct bytes file;
    size_t memory_size; /* what follows is the clock, which changes without the game's help */
    bool is_eeprom;
};

/* The way to the link port. A read or write may run the other consoles, and may move `limit`. */
struct console_link {
    uint16_t (*read)(struct console_link *link, lc_time time, unsigned reg);
    void (*write)(struct console_link *link, lc_time time, unsigned reg, uint16_t value);
    /* This may lower `limit`, to when its answer could change. */
    uint16_t (*peek)(struct console_link *link, unsigned reg);
    /* Not for the port: a piece of what the game prints for a debugger. Lines end with \n. */
    void (*print)(struct console_link *link, const char *text);
};

/* An address in one of a Game Boy's banks, whichever is mapped. */
#define IN_BANK(bank, address) (((uint32_t)(bank) + 1) << 16 | (address))

struct console_progress {
    lc_time reached;     /* when the next step begins */
    lc_time quiet_until; /* no port access before this, unless the port interrupts or changes */
};

struct console {
    struct console_link *link; /* set by the rig */
    lc_time limit;             /* set by the rig: run() begins no step from this time on */
    bool is_watched;           /* set by the rig: it wants prints and instruction addresses */
    lc_port_config port;
    struct regions state;          /* copied back in place, these roll the console back */
    const uint32_t *picture;       /* the last whole one, as R, G, B and an unused byte */
    const struct mishaps *mishaps; /* null if the console notices none */
};

struct console_type {
    const char *name;
    uint32_t ticks_per_second;
    uint32_t ticks_per_frame;
    uint32_t ticks_per_clock; /* at normal speed */
    int width;
    int height;
    uint32_t last_address;
    lc_wiring own_cable;
    unsigned models; /* a bit for each that the user may choose */
    bool takes_bios;
    bool starts_without_cartridge;
    const char *save_extensions[2]; /* the one that we write, and another emulator's */

    bool (*recognises)(struct bytes rom);
    /* Returns null if the ROM or the save is unusable. The console starts switched off. */
    struct console *(*create)(const struct console_setup *setup, struct failure *failure);
    void (*destroy)(struct console *console);

    /* Starts afresh at `time`, keeping only the battery save and its clock. */
    void (*power_on)(struct console *console, lc_time time);
    void (*set_input)(struct console *console, unsigned buttons, unsigned outputs);
    struct console_progress (*run)(struct console *console);
    /* Optional: it is being switched off in mid-frame, so whatever runs lazily must catch up. */
    void (*settle)(struct console *console);
    /* The port interrupted at `time`, which is no earlier than the start of the last step.
     * `signals` says which interrupt, if there are two. */
    void (*interrupt)(struct console *console, lc_time time, unsigned signals);
    void (*take_sound)(struct console *console, struct stereo_sample *samples, size_t count);

    void (*peek)(struct console *console, uint32_t address, uint8_t *bytes, size_t count);
    /* Between frames. False, with nothing changed, unless the address is in RAM. */
    bool (*poke)(struct console *console, uint32_t address, uint8_t value);
    /* During an access to the port, in a console that is watched. */
    uint32_t (*instruction_address)(struct console *console);
    struct battery (*battery)(struct console *console);
    /* During a load, `limit` is the time that the console must be at, or LC_NEVER if it is off. */
    void (*visit)(struct console *console, struct visitor *visitor);
    /* Optional: `state` has been copied back. */
    void (*rolled_back)(struct console *console);
};

extern const struct console_type game_boy;
extern const struct console_type game_boy_advance;
extern const struct console_type neo_geo_pocket;

#define CONSOLE_NAMES "Game Boy, Game Boy Advance or Neo Geo Pocket"

/* Goes by the content, not the file's name. null if no console knows it. */
const struct console_type *console_for_rom(struct bytes rom);

#endif
