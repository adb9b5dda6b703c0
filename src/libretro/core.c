/* The libretro core's entry points. The front end owns time, saves and rollback. */
#include "libretro/game.h"
#include "libretro/stage.h"
#include "libretro/states.h"

#define EXTENSIONS "gb|gbc|gba|mb|ngp|ngc|ngpc|npc"

/* What the front end wants of a frame. */
enum { WANTS_SOUND = 1 << 1, NEVER_WANTS_SOUND = 1 << 3 };

/* A memory's number has its slot, from 1, above its kind. */
enum { SLOT_SHIFT = 8, NUMBERED_SAVE = 0x80 };

static struct game game;
static struct stage stage;
static struct states states;

/* The front end names a slot's files after its ROM. Where that would give two slots one save, the
 * later one offers only the memory with its number in the extension. */
#define MEMORY(extension, slot, kind) {extension, (slot) << SLOT_SHIFT | (kind)}
#define PLAIN_MEMORIES(slot)                                                                       \
    MEMORY("srm", slot, RETRO_MEMORY_SAVE_RAM), MEMORY("rtc", slot, RETRO_MEMORY_RTC)
#define ALL_MEMORIES(slot) {MEMORY("sa" #slot, slot, NUMBERED_SAVE), PLAIN_MEMORIES(slot)}
#define SLOT(slot, memories)                                                                       \
    {"Player " #slot, EXTENSIONS, false, false, true, memories, COUNT_OF(memories)}

void retro_set_environment(retro_environment_t ask) {
    static const struct retro_subsystem_memory_info first[] = {PLAIN_MEMORIES(1)};
    static const struct retro_subsystem_memory_info second[] = ALL_MEMORIES(2);
    static const struct retro_subsystem_memory_info third[] = ALL_MEMORIES(3);
    static const struct retro_subsystem_memory_info fourth[] = ALL_MEMORIES(4);
    static const struct retro_subsystem_rom_info slots[] = {SLOT(1, first), SLOT(2, second),
                                                            SLOT(3, third), SLOT(4, fourth)};
    static const struct retro_subsystem_info subsystems[] = {
        {"2 linked consoles", "link_2p", slots, 2, 2},
        {"3 linked consoles", "link_3p", slots, 3, 3},
        {"4 linked consoles", "link_4p", slots, 4, 4},
        {},
    };
    front_end_meet(ask);
    front_end_tell(RETRO_ENVIRONMENT_SET_SUBSYSTEM_INFO, subsystems);
    choices_offer();
}

unsigned retro_api_version(void) {
    return RETRO_API_VERSION;
}

void retro_get_system_info(struct retro_system_info *info) {
    *info = (struct retro_system_info){"linkcable", LINKCABLE_VERSION, EXTENSIONS, false, false};
}

void retro_init(void) {
}

void retro_deinit(void) {
    retro_unload_game();
}

static bool load(const struct retro_game_info *roms, size_t count) {
    enum retro_pixel_format format = RETRO_PIXEL_FORMAT_XRGB8888;
    struct failure failure;
    retro_unload_game();
    if (!(front_end_ask(RETRO_ENVIRONMENT_SET_PIXEL_FORMAT, &format) ||
          JOB_FAILED(&failure, "this front end does not take 32-bit pixels")) ||
        !game_load(&game, roms, count, &failure)) {
        front_end_report(&failure);
        retro_unload_game();
        return false;
    }
    front_end_open_pads(rig_type(game.rig), rig_players(game.rig));
    stage_arrange(&stage, game.rig);
    /* Measured before any save is in, so that every peer has the same size. */
    states_size(&states, game.rig);
    return true;
}

bool retro_load_game(const struct retro_game_info *game_info) {
    return game_info && load(game_info, 1);
}

bool retro_load_game_special(unsigned game_type, const struct retro_game_info *info,
                             size_t num_info) {
    return info && num_info == game_type && num_info >= 2 && num_info <= MAX_PLAYERS &&
           load(info, num_info);
}

void retro_unload_game(void) {
    game_close(&game);
    stage_free(&stage);
    states_free(&states);
}

void retro_get_system_av_info(struct retro_system_av_info *info) {
    const struct console_type *type = game.rig ? rig_type(game.rig) : &game_boy;
    *info = (struct retro_system_av_info){
        stage.geometry, {(double)type->ticks_per_second / type->ticks_per_frame, SOUND_RATE}};
}

unsigned retro_get_region(void) {
    return RETRO_REGION_NTSC;
}

static void follow_options(void) {
    bool have_changed = false;
    if (front_end_ask(RETRO_ENVIRONMENT_GET_VARIABLE_UPDATE, &have_changed) && have_changed) {
        stage_arrange(&stage, game.rig);
        front_end_tell(RETRO_ENVIRONMENT_SET_GEOMETRY, &stage.geometry);
    }
}

/* Every frame is drawn, even if the front end hides it: the next picture begins in this one. */
static void step(struct rig_input *input) {
    int wishes = WANTS_SOUND;
    front_end_ask(RETRO_ENVIRONMENT_GET_AUDIO_VIDEO_ENABLE, &wishes);
    bool has_sound = (wishes & (WANTS_SOUND | NEVER_WANTS_SOUND)) == WANTS_SOUND;
    if (states.resets) {
        input->faults[FAULT_POWER_OFF] = input->faults[FAULT_POWER_ON] = (1 << MAX_PLAYERS) - 1;
        states.resets = false;
    }
    rig_step(game.rig, input,
             outputs_from(OUTPUT_PICTURE | (has_sound ? OUTPUT_SOUND : 0), stage.presentation.shown,
                          stage.presentation.heard));
    if (has_sound) {
        stage_play(&stage, game.rig);
    }
    game_note_frame(&game);
    /* Run-ahead's second copy of the core finds the save files taken, which is as it should be. */
    if (game.trouble.status != EXIT_DONE && !(wishes & NEVER_WANTS_SOUND)) {
        front_end_report(&game.trouble);
    }
    game.trouble.status = EXIT_DONE;
}

void retro_run(void) {
    struct rig_input input = {};
    front_end_read_pads(&input);
    if (game_start(&game)) {
        follow_options();
        step(&input);
    }
    stage_show(&stage, game.rig);
}

void retro_reset(void) {
    states.resets = true;
}

size_t retro_serialize_size(void) {
    return game.rig ? states_size(&states, game.rig) : 0;
}

bool retro_serialize(void *data, size_t size) {
    return game_start(&game) && states_store(&states, game.rig, data, size);
}

bool retro_unserialize(const void *data, size_t size) {
    if (!game_start(&game) || !states_load(&states, game.rig, (struct bytes){data, size})) {
        return false;
    }
    game_update_memories(&game);
    return true;
}

static struct memory memory_numbered(unsigned number) {
    unsigned slot_number = number >> SLOT_SHIFT;
    if (slot_number > (unsigned)game.slot_count) {
        return (struct memory){};
    }
    const struct slot *slot = &game.slots[slot_number ? slot_number - 1 : 0];
    unsigned kind = number & RETRO_MEMORY_MASK;
    if (kind == (slot->shares_name ? NUMBERED_SAVE : RETRO_MEMORY_SAVE_RAM)) {
        return slot->memories.save;
    }
    return kind == RETRO_MEMORY_RTC ? slot->memories.clock : (struct memory){};
}

void *retro_get_memory_data(unsigned id) {
    return memory_numbered(id).data;
}

size_t retro_get_memory_size(unsigned id) {
    return memory_numbered(id).size;
}

void retro_set_controller_port_device(unsigned, unsigned) {
}

void retro_cheat_reset(void) {
}

void retro_cheat_set(unsigned, bool, const char *) {
}
