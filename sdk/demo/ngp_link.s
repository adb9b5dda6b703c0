; The demo's link: a rendezvous, and then a loop that is the same on both consoles.
;
; Both listen. One whose player presses A, or that has listened long enough, calls with 55 77. The
; other answers AA 22, and is player 2. A caller that hears a call has collided: both then listen
; again, each for a random time. Once linked, each sends its place and its number in every frame.

CALL            equ 0x5577
ANSWER          equ 0xAA22
REPORT_X        equ 0x80        ; with six bits of value, so that no report looks like the above
REPORT_Y        equ 0xC0
REPORT_KIND     equ 0xC0

LISTENING       equ 0
CALLING         equ 1
LINKED          equ 2

LISTEN_FRAMES   equ 8
SILENT_FRAMES   equ 8           ; after which the peer counts as gone
RECEIVE_ERRORS  equ 0x0F00

; Our RTS tells the peer that we are here, so it stays off during anything long.
open_link:
    calr _lk_com_init
    calr _lk_com_rts_off
    calr set_up_screen
    ld (frames_left), LISTEN_FRAMES
    jrl _lk_com_rts_on

; Call just after V-blank. The receiver stays off until the other console is on.
update_link:
    cp (has_met_peer), 0
    jr ne, .open
    calr _lk_com_has_peer
    ld (has_met_peer), l
    cp l, 0
    ret eq
    calr _lk_com_recv_start
.open:
    calr hear_bytes
    cp (link), LISTENING
    jr ne, .count
    bit A_BIT, (SYSTEM_BUTTONS)
    jr z, .count
    ld (frames_left), 1
.count:
    dec (frames_left)
    call z, time_is_up
    cp (link), LINKED
    ret ne
    ld a, (own_x)
    or a, REPORT_X
    calr send
    ld w, (own_y)
    or w, REPORT_Y
    ld a, (player)

; W, and then A.
send_pair:
    push wa
    ld a, w
    calr send
    pop wa

; A. Nothing is queued for a peer that is not there, or it would get old news when it came.
send:
    push wa
    calr _lk_com_has_peer
    cp l, 0
    call ne, _lk_com_create_data
    pop wa
    jrl _lk_com_send_start

time_is_up:
    cp (link), CALLING
    jr eq, back_off
    jr ugt, lose_peer
    calr _lk_com_has_peer
    cp l, 0
    jr eq, wait_for_cable
    ld (link), CALLING
    ld (frames_left), SILENT_FRAMES
    ld wa, CALL
    jr send_pair

lose_peer:
    ld (link), LISTENING
    ld a, CABLE_LOST
    calr set_status

; Player 1 looks more often, and so tends to be player 1 again.
wait_for_cable:
    ld (frames_left), 1
    cp (player), 1
    ret eq
    ld (frames_left), LISTEN_FRAMES
    ret

back_off:
    ld (link), LISTENING
    ld a, (chance)
    ld w, a
    srl 4, w
    xor a, w
    and a, 15
    add a, 3
    ld (frames_left), a
    ret

; The status can lag, so only an empty ring ends the loop. After an error, no pair can be trusted.
hear_bytes:
    calr _lk_com_recv_status
    and hl, RECEIVE_ERRORS
    jr z, .next
    ld (heard), 0
.next:
    ld (heard + 1), (heard)
    lda xwa, heard
    push xwa
    calr _lk_com_get_data
    pop xwa
    cp l, COM_BUF_OK
    ret ne
    ld wa, (heard)
    calr hear
    jr .next

; A: a byte. W: the one before it.
hear:
    cp wa, CALL
    jr eq, hear_call
    cp (link), CALLING
    jr ugt, hear_report
    ret ne
    cp wa, ANSWER
    ret ne
    ld a, 1
    jr become_player

hear_call:
    cp (link), CALLING
    jr ne, .answer
    inc (collisions)
    jr back_off
.answer:
    ld wa, ANSWER
    calr send_pair
    ld a, 2

; A: 1 or 2.
become_player:
    ld (link), LINKED
    ld (frames_left), SILENT_FRAMES
    ld (player), a
    calr set_status
    jrl go_to_own_corner

; Only the other player's number keeps the link up, so two that took one number start again.
hear_report:
    ld w, a
    and w, REPORT_KIND
    xor a, w
    cp w, REPORT_X
    jr ult, .number
    jr ugt, .y
    ld (peer_x), a
    ret
.y:
    ld (peer_y), a
    ret
.number:
    add a, (player)
    cp wa, 1 + 2
    ret ne
    ld (frames_left), SILENT_FRAMES
    ret
