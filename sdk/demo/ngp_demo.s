; The demo on the Neo Geo Pocket: each player moves a marker, and sees the other's.
;
; The cable has no leader, so each console starts as player 1 and says so in every report. One that
; hears another player 1, which has been on for at least as long, gives way.

    include "ngp/cartridge.s"

FIELD_WIDTH     equ 64          ; in steps; a coordinate fits six bits
FIELD_HEIGHT    equ 44
SILENT_FRAMES   equ 8           ; after which the peer counts as gone
BEEP_FRAMES     equ 6
STATUS_ROW      equ 18

; A report is one byte of each kind. Its top two bits tell which, and the rest are the value.
REPORT_X        equ 0x00
REPORT_Y        equ 0x40
REPORT_RANK     equ 0x80        ; 0 from player 2, and from player 1 its age, up to 63 frames
VALUE           equ 0x3F

frames          equ WORK_RAM
own_x           equ WORK_RAM + 1
own_y           equ WORK_RAM + 2
own_rank        equ WORK_RAM + 3
peer_x          equ WORK_RAM + 4    ; these three lie in the order of their kinds
peer_y          equ WORK_RAM + 5
peer_rank       equ WORK_RAM + 6
patience        equ WORK_RAM + 7    ; frames left until the peer counts as gone
status          equ WORK_RAM + 8    ; 0 while waiting, and then our player's number
beep_left       equ WORK_RAM + 9

    cartridge_header start, "LINKCABLE", COLOUR

start:
    calr set_up_screen
    ld (SOUND_SWITCH), SWITCH_ON
    ldw (frames), 0
    ld (own_rank), 1
    ld (patience), 0
    ldw (status), 0
    calr go_to_own_corner
    calr show_status
    set_vector VBLANK_VECTOR, on_vblank
    ei
    system_call VECT_COMINIT
    system_call VECT_COMRECIVESTART
.frame:
    ld a, (frames)
.wait:
    halt
    cp a, (frames)
    jr eq, .wait
    calr show_markers
    calr move
    calr send_report
    calr hear_reports
    calr update_status
    calr end_beep
    jr .frame

on_vblank:
    inc (frames)
    reti

go_to_own_corner:
    ld (own_y), FIELD_HEIGHT / 4
    ld (own_x), FIELD_WIDTH / 4
    cp (own_rank), 0
    ret ne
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

macro queue kind, variable
    ld a, (variable)
    or a, kind
    ld rb3, a
    system_call VECT_COMCREATEDATA
endm

; Nothing is queued for a peer that is not there, or it would get old news when it came.
send_report:
    ld a, (own_rank)
    dec a
    cp a, VALUE - 1
    jr uge, .aged
    inc (own_rank)
.aged:
    bit NO_PEER_BIT, (LINK_STATUS)
    ret nz
    queue REPORT_X, own_x
    queue REPORT_Y, own_y
    queue REPORT_RANK, own_rank
    system_call VECT_COMSENDSTART
    ret

hear_reports:
    cp (patience), 0
    jr eq, .next
    dec (patience)
.next:
    system_call VECT_COMGETDATA
    cp ra3, COM_BUF_OK
    ret ne
    ld a, rb3
    ld w, a
    and a, VALUE
    srl 6, w
    cp w, REPORT_RANK >> 6
    jr ugt, .next
    ld xhl, peer_x
    ld (xhl + w), a
    call eq, settle_players
    jr .next

; A: the peer's rank. Of two that claim the same player, the one with the lower rank changes.
settle_players:
    ld (patience), SILENT_FRAMES
    ld w, (own_rank)
    cp w, 0
    jr eq, .second
    cp w, a
    ret ugt
    ld (own_rank), 0
    jrl go_to_own_corner
.second:
    cp a, 0
    ret ne
    ; Both gave way. Chance decides who tries again: where on the screen the beam is.
    bit 0, (RAS_H)
    ret z
    ld (own_rank), VALUE
    jrl go_to_own_corner

update_status:
    ld a, 0
    cp (patience), 0
    jr eq, .known
    cp (own_rank), 0
    scc eq, a
    inc a
.known:
    cp a, (status)
    ret eq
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

    include "ngp_screen.s"
