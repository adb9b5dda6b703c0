; Two Pockets on a cable. The one whose A is pressed leads. In each experiment one console acts and
; the other watches, and then they change places.

    include "ngp/cartridge.s"

A_BIT           equ 4
HELLO           equ 0x4C
BYTES           equ 32
SC0CR_ODD       equ 0x20
SC0CR_EVEN      equ 0x60
ONLY_SENDING    equ 0xE8                ; for INTES0: the receiver's level is 0
BOTH_AFRESH     equ 0xE6                ; both at level 6, and the receiver's request is dropped

; In lines. A byte takes a little over six.
STEP            equ 40
PATIENCE        equ 200

    cartridge_header start, "PROBE LINKED", MONOCHROME
    include "ngp_port.s"
    include "ngp_report.s"

title:  db "POCKETS, LINKED", 0
prompt: db "PRESS A ON ONE", 0

rows:
partner_row:    check_bits "PARTNER", HELLO
bytes_row:      check_number "BYTES", BYTES, BYTES
status_row:     check_bits "SC0CR", 0x80
peer_on_row:    check_bits "PEER ON", 0
peer_off_row:   check_bits "PEER OFF", NO_PEER
held_row:       check_number "CTS HOLDS", 0, 0
let_go_row:     check_number "CTS FREES", 1, 1
own_rts_row:    note_bits "B2 OWN"
peers_rts_row:  note_bits "B2 PEER"
overrun_row:    note_bits "OVERRUN"
reread_row:     note_bits "REREAD"
kept_row:       note_bits "KEPT"
framing_row:    note_bits "FRAMING"
parity_row:     note_bits "PARITY"
goodbye_row:    check_bits "GOODBYE", HELLO
ROWS equ ($ - rows) / ROW_SIZE

macro record_detect label
    ld c, (LINK_STATUS)
    and c, NO_PEER
    record_byte label, c
endm

macro take_turns act, watch
    ld xix, act
    ld xiy, watch
    calr play_both_parts
endm

start:
    calr report_begin
    calr open_port
    calr meet
    record_byte partner_row, (last_byte)
    cp a, HELLO
    jrl ne, report_end
    ld (status_seen), 0
    calr check_bytes
    record_byte status_row, (status_seen)
    record_detect peer_on_row
    take_turns hold_the_peer, watch_cts
    take_turns send_two, watch_overrun
    take_turns send_slowly, watch_framing
    take_turns send_odd, watch_parity
    calr fall_into_step
    record_byte goodbye_row, (last_byte)
    jrl report_end

meet:
    calr keep_house
    cp (last_byte), HELLO
    jr ne, .not_greeted
    ld (SC0BUF), HELLO
    ld (received), 0
    wait 10
    ret
.not_greeted:
    bit A_BIT, (SYSTEM_BUTTONS)
    jr z, meet
    ld (is_leader), 1
    ld (received), 0
    ld a, HELLO

; Sends A. Returns once it has gone and the peer's byte has come, which is in (last_byte).
exchange:
    ld (sent), 0
    ld (SC0BUF), a
    ld c, 1
    ld xhl, sent
    ld iz, PATIENCE
    calr wait_for_count
    ld xhl, received
    ld iz, PATIENCE
    calr wait_for_count
    ld (received), 0
    ret

; Both leave within a byte of each other.
fall_into_step:
    ld (last_byte), 0
    ld a, HELLO
    jr exchange

; The leader sends D, which takes many values, and the follower its complement.
check_bytes:
    ld de, 0
    ld b, BYTES
.next:
    ld a, d
    cp (is_leader), 0
    jr ne, .send
    cpl a
.send:
    push a
    calr exchange
    pop a
    cpl a
    cp a, (last_byte)
    scc eq, a
    add e, a
    add d, 0x1D
    djnz b, .next
    record_byte bytes_row, e
    ret

; XIX acts and XIY watches. Each takes four steps, and then the port is as it was.
play_both_parts:
    cp (is_leader), 0
    jr ne, .in_order
    ld xwa, xix
    ld xix, xiy
    ld xiy, xwa
.in_order:
    calr play_part
    ld xix, xiy
play_part:
    calr fall_into_step
    ld (INTES0), ONLY_SENDING
    wait STEP
    call xix
    ld (SC0CR), 0
    ld (BR0CR), USUAL_RATE
    ld a, (SC0CR)
    ld a, (SC0BUF)
    ld (INTES0), BOTH_AFRESH
    wait STEP
    ret

hold_the_peer:
    set RTS_OFF_BIT, (LINK_RTS)
    wait STEP
    record_byte own_rts_row, (LINK_RTS)
    wait 2 * STEP
    res RTS_OFF_BIT, (LINK_RTS)
    wait STEP
    ret

watch_cts:
    wait STEP
    record_detect peer_off_row
    record_byte peers_rts_row, (LINK_RTS)
    ld (sent), 0
    ld (SC0BUF), 0
    wait STEP
    record_byte held_row, (sent)
    wait 2 * STEP
    record_byte let_go_row, (sent)
    ret

send_two:
    wait STEP
    ld (SC0BUF), 0x11
    wait STEP
    ld (SC0BUF), 0x22
    wait 2 * STEP
    ret

watch_overrun:
    wait 4 * STEP
    record_byte overrun_row, (SC0CR)
    record_byte reread_row, (SC0CR)
    record_byte kept_row, (SC0BUF)
    ret

; The line is still low where the peer looks for the stop bit.
send_slowly:
    ld (BR0CR), QUARTER_RATE
send_zero:
    wait STEP
    ld (SC0BUF), 0
    wait 3 * STEP
    ret

watch_framing:
    wait 4 * STEP
    record_byte framing_row, (SC0CR)
    ret

send_odd:
    ld (SC0CR), SC0CR_ODD
    jr send_zero

watch_parity:
    ld (SC0CR), SC0CR_EVEN
    wait 4 * STEP
    record_byte parity_row, (SC0CR)
    ret
