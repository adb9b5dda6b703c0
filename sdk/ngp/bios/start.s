; Switching on and off. A game finds what a console's BIOS would have left.

STARTED_BY_POWER equ 0x40
STARTED_BY_ALARM equ 0x80
HEADER_ENTRY    equ CARTRIDGE + 0x1C
HEADER_CATALOGUE equ CARTRIDGE + 0x20
HEADER_MODE     equ CARTRIDGE + 0x23

reset:
    ld rb3, STARTED_BY_POWER
start_game:
    di
    ld xsp, SYSTEM_RAM
    ldf 3
    push bc
    ld (WDCR), WDCR_CLEAR
    calr clear_system_ram
    ld xhl, start_settings
    calr apply_settings
    pop bc
    ld (USER_BOOT), b
    calr note_cartridge
    calr set_up_colours

    ld xix, USER_VECTORS
    ld xiy, unhandled
.vector:
    ld (xix+), xiy
    cp ix, SHARED_RAM
    jr ne, .vector

    ; As measured on a console. A program that uses XIX without setting it then writes to ROM.
    ld xix, 0xFF23C3
    ld xiz, 0x6480
    ld xwa0, 0xDD
    ld xbc0, CARTRIDGE + 0x18
    ld xwa, (HEADER_ENTRY)
    push xwa
    pushw 0xF800                ; bank 0, with interrupts masked
    ld wa, 1
    ldc intnest, wa
    reti

clear_system_ram:
    ldw (SYSTEM_RAM), 0
    ld xhl, SYSTEM_RAM
    ld xde, SYSTEM_RAM + 2
    ld bc, (SHARED_RAM - SYSTEM_RAM) / 2 - 1
    ldirw
    ret

macro setting address, value
    dw address
    db value
endm

; XHL: settings, and then a zero word.
apply_settings:
    ld xde, 0
.next:
    ld de, (xhl+)
    cp de, 0
    ret z
    ld a, (xhl+)
    ld (xde), a
    jr .next

start_settings:
    setting CLOCK_GEAR, 0
    setting WDMOD, 0xF0         ; on, with its longest period
    setting TRUN, TRUN_PRRUN
    setting TREG0, 0x01
    setting TREG1, 0x90
    setting T01MOD, 0x03
    setting TFFCR, 0xB0         ; timer 3 interrupts the Z80
    setting TREG2, 0x90
    setting TREG3, 0x62
    setting T23MOD, 0x05
    setting SC0MOD, 0x49
    setting BR0CR, 0x15
    setting ADMOD, 0x04
    setting INTE0AD, 0x02
    setting LEVEL_COPIES, 0x0A
    setting INTE45, 0x54        ; V-blank at level 4, and the Z80 at 5
    setting LEVEL_COPIES + 1, 0xDC
    setting SOUND_SWITCH, SWITCH_OFF
    setting Z80_SWITCH, SWITCH_OFF
    setting VIDEO_INTERRUPTS, 0xC0
    setting WINDOW_SIZE, 0xFF
    setting WINDOW_SIZE + 1, 0xFF
    setting BACKGROUND, 0x80
    setting LED, 0xFF
    setting LED + 2, 0x80
    setting GAME_PRESENT, 1
    setting STARTED_MARKS, 0xA5
    setting STARTED_MARKS + 1, 0xA5
    setting STARTED_MARKS + 2, 0xA5
    setting STARTED_MARKS + 3, 0x5A
    setting BATTERY, 0xFF
    setting BATTERY + 1, 0x03
    setting SYSTEM_STATE, 0x50  ; a game is running
    setting LANGUAGE, 1         ; English
    dw 0

note_cartridge:
    ld xhl, HEADER_ENTRY
    ld xde, GAME_HEADER
    ld bc, 20 / 2
    ldirw
    ld xwa, (HEADER_CATALOGUE)
    ld (LAST_GAME), wa
    ld a, qa
    ld (LAST_GAME + 2), a

    ld xix, SECOND_CHIP
    calr identify_chip
    ld w, a
    ld xix, CARTRIDGE
    calr identify_chip
    ld (CHIP_TYPES), wa
    ld (GAME_CHIP_TYPES), wa
    ret

; A monochrome game gets eight greys in every palette that it uses. Others start on white.
set_up_colours:
    ldw (BACKGROUND_COLOURS), 0xFFF
    ldw (WINDOW_COLOURS), 0xFFF
    ld a, 0x10                  ; only the Color takes this mode
    calr set_video_mode
    ld (OS_VERSION), (COLOUR_MODE)
    ld a, (HEADER_MODE)
    calr set_video_mode
    cp (COLOUR_MODE), 0
    ret ne
    ld xde, MONO_COLOURS
.palette:
    ld xhl, greys
    ld bc, 8
    ldirw
    cp de, LED
    jr ne, .palette
    ret

greys:
    dw 0xFFF, 0xDDD, 0xBBB, 0x999, 0x666, 0x444, 0x222, 0x000

; VECT_SHUTDOWN, and where a crash ends. Only an alarm starts the game again.
shut_down:
    di
    ldf 3
    ld xsp, SYSTEM_RAM
    ld xhl, off_settings
    calr apply_settings
    halt
    ld b, STARTED_BY_ALARM
    jrl start_game

off_settings:
    setting WDMOD, 0x14
    setting WDCR, 0xB1
    setting TRUN, 0
    setting SC0MOD, 0
    setting LINK_RTS, 1
    setting SOUND_SWITCH, SWITCH_OFF
    setting Z80_SWITCH, SWITCH_OFF
    setting VIDEO_INTERRUPTS, 0
    setting VIDEO_CONTROL, 0
    setting WINDOW_SIZE + 1, 0
    setting WINDOW_COLOURS, 0
    setting WINDOW_COLOURS + 1, 0
    setting INTE0AD, 0x02
    setting INTET10, 0
    setting INTET32, 0
    setting INTES0, 0
    dw 0
