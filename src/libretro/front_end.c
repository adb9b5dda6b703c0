#include "libretro/front_end.h"

enum { MESSAGE_FRAMES = 600 };

struct pad_button {
    unsigned id;
    unsigned button;
    const char *name;
};

#define PAD(id, button, name) {RETRO_DEVICE_ID_JOYPAD_##id, BUTTON_##button, name}
#define DIRECTIONS                                                                                 \
    PAD(UP, UP, "Up"), PAD(DOWN, DOWN, "Down"), PAD(LEFT, LEFT, "Left"), PAD(RIGHT, RIGHT, "Right")

/* A Game Boy has all but the last two. */
static const struct pad_button advance_pad[] = {DIRECTIONS,
                                                PAD(A, A, "A"),
                                                PAD(B, B, "B"),
                                                PAD(START, START, "Start"),
                                                PAD(SELECT, SELECT, "Select"),
                                                PAD(L, L, "L"),
                                                PAD(R, R, "R")};
/* The Pocket's A is the left of its two buttons, which libretro calls B. */
static const struct pad_button pocket_pad[] = {DIRECTIONS, PAD(B, A, "A"), PAD(A, B, "B"),
                                               PAD(START, OPTION, "Option")};

static struct {
    retro_environment_t ask;
    retro_video_refresh_t show;
    retro_audio_sample_batch_t play;
    retro_input_poll_t poll;
    retro_input_state_t is_held;
    const struct pad_button *pad;
    size_t pad_size;
    int players;
} front_end;

void front_end_meet(retro_environment_t ask) {
    front_end.ask = ask;
}

void retro_set_video_refresh(retro_video_refresh_t show) {
    front_end.show = show;
}

void retro_set_audio_sample(retro_audio_sample_t) {
}

void retro_set_audio_sample_batch(retro_audio_sample_batch_t play) {
    front_end.play = play;
}

void retro_set_input_poll(retro_input_poll_t poll) {
    front_end.poll = poll;
}

void retro_set_input_state(retro_input_state_t is_held) {
    front_end.is_held = is_held;
}

bool front_end_ask(unsigned question, void *data) {
    return front_end.ask(question, data);
}

bool front_end_tell(unsigned subject, const void *data) {
    return front_end.ask(subject, (void *)data);
}

void front_end_report(const struct failure *failure) {
    struct retro_log_callback logger = {};
    if (front_end_ask(RETRO_ENVIRONMENT_GET_LOG_INTERFACE, &logger) && logger.log) {
        logger.log(RETRO_LOG_ERROR, "%s\n", failure->message);
    } else {
        failure_report(failure);
    }
    front_end_tell(RETRO_ENVIRONMENT_SET_MESSAGE,
                   &(struct retro_message){failure->message, MESSAGE_FRAMES});
}

const char *front_end_save_folder(void) {
    const char *folder = nullptr;
    front_end_ask(RETRO_ENVIRONMENT_GET_SAVE_DIRECTORY, &folder);
    return folder && *folder ? folder : nullptr;
}

void front_end_open_pads(const struct console_type *type, int players) {
    static struct retro_input_descriptor names[MAX_PLAYERS * COUNT_OF(advance_pad) + 1];
    front_end.players = players;
    front_end.pad = type == &neo_geo_pocket ? pocket_pad : advance_pad;
    front_end.pad_size = type == &neo_geo_pocket
                             ? COUNT_OF(pocket_pad)
                             : COUNT_OF(advance_pad) - (type == &game_boy ? 2 : 0);
    struct retro_input_descriptor *next = names;
    for (unsigned port = 0; port < (unsigned)players; port++) {
        for (size_t i = 0; i < front_end.pad_size; i++) {
            *next++ = (struct retro_input_descriptor){port, RETRO_DEVICE_JOYPAD, 0,
                                                      front_end.pad[i].id, front_end.pad[i].name};
        }
    }
    *next = (struct retro_input_descriptor){};
    front_end_tell(RETRO_ENVIRONMENT_SET_INPUT_DESCRIPTORS, names);
}

void front_end_read_pads(struct rig_input *input) {
    front_end.poll();
    for (unsigned port = 0; port < (unsigned)front_end.players; port++) {
        for (size_t i = 0; i < front_end.pad_size; i++) {
            if (front_end.is_held(port, RETRO_DEVICE_JOYPAD, 0, front_end.pad[i].id)) {
                input->buttons[port] |= (uint16_t)front_end.pad[i].button;
            }
        }
    }
}

void front_end_show(const uint32_t *pixels, unsigned width, unsigned height) {
    front_end.show(pixels, width, height, width * sizeof *pixels);
}

void front_end_play(const struct rig_sound *sound) {
    front_end.play((const int16_t *)sound->samples, sound->count);
}
