; The demo on the Neo Geo Pocket: each player moves a marker, and sees the other's.

    include "ngp/cartridge.s"

FIELD_WIDTH     equ 64          ; in steps; a coordinate fits six bits
FIELD_HEIGHT    equ 44
BEEP_FRAMES     equ 6
STATUS_ROW      equ 18
A_BIT           equ 4
CABLE_LOST      equ 3

status          equ WORK_RAM        ; 0 at first, and then our player's number or CABLE_LOST
collisions      equ WORK_RAM + 1
own_x           equ WORK_RAM + 2
own_y           equ WORK_RAM + 3
peer_x          equ WORK_RAM + 4
peer_y          equ WORK_RAM + 5
heard           equ WORK_RAM + 6    ; the last byte, and the one before
player          equ WORK_RAM + 8    ; 1 or 2
link            equ WORK_RAM + 9
frames_left     equ WORK_RAM + 10   ; in that state of the link
has_met_peer    equ WORK_RAM + 11
chance          equ WORK_RAM + 12
frames          equ WORK_RAM + 13
beep_left       equ WORK_RAM + 14
VARIABLE_BYTES  equ 15

    cartridge_header start, "LINKCABLE", COLOUR

start:
    ld xhl, WORK_RAM
    ld b, VARIABLE_BYTES
.clear:
    ld (xhl+), 0
    djnz b, .clear
    ld (player), 1
    ld (SOUND_SWITCH), SWITCH_ON
    set_vector VBLANK_VECTOR, on_vblank
    calr open_link
    calr go_to_own_corner
    calr show_status
    ei
.frame:
    calr wait_for_frame
    calr show_markers
    calr move
    calr update_link
    calr end_beep
    jr .frame

on_vblank:
    inc (frames)
    reti

; Each byte wakes us too. Where the beam then is differs between consoles, even if little else does.
wait_for_frame:
    ld b, (frames)
.asleep:
    halt
    ld a, (chance)
    mul wa, 5
    add a, (RAS_H)
    add a, (RAS_V)
    add a, (SYSTEM_BUTTONS)
    ld (chance), a
    cp b, (frames)
    jr eq, .asleep
    ret

go_to_own_corner:
    ld (own_y), FIELD_HEIGHT / 4
    ld (own_x), FIELD_WIDTH / 4
    cp (player), 1
    ret eq
    ld (own_x), FIELD_WIDTH * 3 / 4
    ret

macro step_if button, coordinate, edge, change
    bit button, (SYSTEM_BUTTONS)
    jr z, .still
    cp (coordinate), edge
    jr eq, .still
    add (coordinate), change
.still:
endm

move:
    step_if LEFT_BIT, own_x, 0, -1
    step_if RIGHT_BIT, own_x, FIELD_WIDTH - 1, 1
    step_if UP_BIT, own_y, 0, -1
    step_if DOWN_BIT, own_y, FIELD_HEIGHT - 1, 1
    ret

; A: the new one.
set_status:
    ld (status), a
    calr show_status
    ld (PSG_LEFT), 0x8D         ; the first tone, at 880 Hz
    ld (PSG_LEFT), 0x06
    ldw (PSG_RIGHT), 0x9494
    ld (beep_left), BEEP_FRAMES
    ret

end_beep:
    cp (beep_left), 0
    ret eq
    dec (beep_left)
    ret nz
    ldw (PSG_RIGHT), 0x9F9F
    ret

    include "ngp_link.s"
    include "ngp_screen.s"
    include "ngp/com.s"
