#include "trace/event.h"

static const struct port_register of_game_boy[] = {
    {"SB", LC_GB_SB}, {"SC", LC_GB_SC}, {"DIV", LC_GB_DIV}, {"KEY1", LC_GB_KEY1}, {}};

static const struct port_register of_advance[] = {
    {"SIOMULTI0", LC_GBA_SIOMULTI0},
    {"SIOMULTI1", LC_GBA_SIOMULTI1},
    {"SIOMULTI2", LC_GBA_SIOMULTI2},
    {"SIOMULTI3", LC_GBA_SIOMULTI3},
    {"SIOCNT", LC_GBA_SIOCNT},
    {"SIOMLT_SEND", LC_GBA_SIOMLT_SEND},
    {"SIODATA8", LC_GBA_SIODATA8},
    {"RCNT", LC_GBA_RCNT},
    {"JOYCNT", LC_GBA_JOYCNT},
    {"JOY_RECV_L", LC_GBA_JOY_RECV_L},
    {"JOY_RECV_H", LC_GBA_JOY_RECV_H},
    {"JOY_TRANS_L", LC_GBA_JOY_TRANS_L},
    {"JOY_TRANS_H", LC_GBA_JOY_TRANS_H},
    {"JOYSTAT", LC_GBA_JOYSTAT},
    {},
};

static const struct port_register of_pocket[] = {
    {"SC0BUF", LC_NGP_SC0BUF}, {"SC0CR", LC_NGP_SC0CR},
    {"SC0MOD", LC_NGP_SC0MOD}, {"BR0CR", LC_NGP_BR0CR},
    {"DETECT", LC_NGP_DETECT}, {"RTS", LC_NGP_RTS_LATCH},
    {"TRUN", LC_NGP_TRUN},     {"TO2", LC_NGP_TO2},
    {"GEAR", LC_NGP_GEAR},     {},
};

const struct port_register *port_registers(lc_port_kind kind) {
    return kind == LC_PORT_GB ? of_game_boy : kind == LC_PORT_GBA ? of_advance : of_pocket;
}

const char *console_code(const struct console_type *console) {
    return console == &game_boy ? "gb" : console == &game_boy_advance ? "gba" : "ngp";
}

lc_port_kind console_port(const struct console_type *console) {
    return console == &game_boy           ? LC_PORT_GB
           : console == &game_boy_advance ? LC_PORT_GBA
                                          : LC_PORT_NGP;
}
