#include "runner/names.h"

#include "rig/rig.h"

const struct word button_names[] = {
    {"a", BUTTON_A},           {"b", BUTTON_B},           {"start", BUTTON_START},
    {"select", BUTTON_SELECT}, {"option", BUTTON_OPTION}, {"l", BUTTON_L},
    {"r", BUTTON_R},           {"up", BUTTON_UP},         {"down", BUTTON_DOWN},
    {"left", BUTTON_LEFT},     {"right", BUTTON_RIGHT},   {},
};

const struct word cable_names[] = {
    {"none", CABLE_NONE},
    {"crossed", CABLE_CROSSED},
    {"multiplayer", CABLE_MULTIPLAYER},
    {"null-modem", CABLE_NULL_MODEM},
    {"four-player", CABLE_FOUR_PLAYER},
    {"printer", CABLE_PRINTER},
    {},
};

const struct word chip_names[] = {
    {"none", CHIP_NONE},        {"sram", CHIP_SRAM},          {"eeprom", CHIP_EEPROM},
    {"flash64", CHIP_FLASH_64}, {"flash128", CHIP_FLASH_128}, {},
};

const struct word fault_names[] = {
    {"unplug", FAULT_UNPLUG},
    {"plug", FAULT_PLUG},
    {"power-off", FAULT_POWER_OFF},
    {"power-on", FAULT_POWER_ON},
    {"noise", FAULT_NOISE},
    {"noise-off", FAULT_NOISE_OFF},
    {"reset", FAULT_RESET},
    {"mend", FAULT_MEND},
    {"unplug-cgb-e", FAULT_UNPLUG_CGB_E},
    {"drop-edge", FAULT_DROP_EDGE},
    {"extra-edge", FAULT_EXTRA_EDGE},
    {"irregular-clock", FAULT_IRREGULAR_CLOCK},
    {"bad-stop-bit", FAULT_BAD_STOP_BIT},
    {"reverse-chain", FAULT_REVERSE_CHAIN},
    {"break-chain", FAULT_BREAK_CHAIN},
    {"absent", FAULT_UNPLUG},
    {"late-interrupt", FAULT_LATE_INTERRUPT},
    {"stuck-rts", FAULT_STUCK_RTS},
    {"stuck-rts-on", FAULT_STUCK_RTS_ON},
    {"wrong-rate", FAULT_WRONG_RATE},
    {},
};

const struct word model_names[] = {
    {"dmg", MODEL_DMG}, {"cgb", MODEL_CGB}, {"ngp", MODEL_NGP}, {"ngpc", MODEL_NGPC}, {}};

const char *name_of(const struct word *names, unsigned value) {
    while (names->text && names->value != value) {
        names++;
    }
    return names->text ? names->text : "";
}

bool value_of(const struct word *names, const char *name, unsigned *value) {
    *value = 0;
    return !*name || (scan_word(&name, names, value) && !*name);
}
