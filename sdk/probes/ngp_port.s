; What the Pocket's probes share: their RAM, handlers of their own, and time in lines of the screen.

verdict         equ WORK_RAM
report_rows     equ WORK_RAM + 4
verdict_so_far  equ WORK_RAM + 0x80
row_number      equ WORK_RAM + 0x81
last_line       equ WORK_RAM + 0x82
sent            equ WORK_RAM + 0x83     ; counts of interrupts
received        equ WORK_RAM + 0x84
to_send         equ WORK_RAM + 0x85     ; bytes that the handler has yet to send by itself
last_byte       equ WORK_RAM + 0x86
status_seen     equ WORK_RAM + 0x87     ; every bit that SC0CR has shown as a byte came
is_leader       equ WORK_RAM + 0x88
VARIABLES_END   equ WORK_RAM + 0x90

LINES_A_FRAME   equ 199
USUAL_RATE      equ 0x05
QUARTER_RATE    equ 0x15
NO_PEER         equ 1 << NO_PEER_BIT

macro wait lines
    ld iz, lines
    calr wait_lines
endm

open_port:
    set_vector VBLANK_VECTOR, on_vblank
    system_call VECT_COMINIT
    set_vector RECEIVE_VECTOR, on_received
    set_vector SEND_VECTOR, on_sent
    system_call VECT_COMRECIVESTART
    ei
    ret

on_vblank:
    reti

on_received:
    push a
    ld a, (SC0CR)
    or (status_seen), a
    ld (last_byte), (SC0BUF)
    inc (received)
    pop a
    reti

; The next byte must be there before the stop bit ends, so that comes first.
on_sent:
    cp (to_send), 0
    jr eq, .count
    ld (SC0BUF), 0x55
    dec (to_send)
.count:
    inc (sent)
    reti

start_counting_lines:
    ld (last_line), (RAS_V)
    ret

; Takes the lines since the last call off IZ, and sets the flags as that subtraction does.
count_lines:
    calr keep_house
    ld a, (RAS_V)
    ld w, a
    sub a, (last_line)
    jr nc, .counted
    add a, LINES_A_FRAME
.counted:
    ld (last_line), w
    extz wa
    sub iz, wa
    ret

; IZ: how many.
wait_lines:
    calr start_counting_lines
.wait:
    calr count_lines
    jr ugt, .wait
    ret

; Waits until the count at XHL has reached C, for IZ lines at most. Leaves the rest of them in IZ.
wait_for_count:
    calr start_counting_lines
.wait:
    calr count_lines
    ret ule
    cp (xhl), c
    jr ult, .wait
    ret
