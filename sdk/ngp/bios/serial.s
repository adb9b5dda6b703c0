; The link cable's system calls, each at the address that it has on a console, and the two handlers
; that move bytes between the port and two rings.

RING_SIZE       equ 64
SEND_RING       equ 0x6C80
RECEIVE_RING    equ 0x6CC0
SEND_FIRST      equ 0x6D02      ; where in its ring the oldest byte is
RECEIVE_FIRST   equ 0x6D03
SENDING         equ 0x6D04      ; FF until the handler finds the ring empty
RING_OVERFLOWED equ 0x6D05
RECEIVE_ERRORS  equ 0x6D06      ; SC0CR's flags since the last COMRECIVESTATUS
SC0CR_ERRORS    equ 0x1C

; The peer is stopped one byte early, for its next may have begun already.
NEARLY_FULL     equ RING_SIZE - 1

; The handlers and the calls share the counts.
macro lock
    push sr
    di
endm

macro unlock_and_return
    pop sr
    ret
endm

; Points XDE at the place `ring` has for index C.
macro point_into ring
    and c, RING_SIZE - 1
    ld xde, ring
    add e, c
endm

    org 0xFF2BBD
com_init:
    ld (INTES0), 0
    ld (SC0MOD), 0x49           ; CTS, 8 bits, the baud rate generator, and no receiving yet
    ld (SC0CR), 0
    ld (BR0CR), 0x05            ; 19,200 bits a second
    or (TRUN), TRUN_PRRUN
    ld a, (SC0BUF)
    ld a, (SC0CR)
    ld xwa, 0
    ld (SEND_COUNT), xwa
    ld (SENDING), wa
    ld (RECEIVE_ERRORS), a
    lda xde, receive_byte
    ld (RECEIVE_VECTOR), xde
    lda xde, byte_was_sent
    ld (SEND_VECTOR), xde
    ld (INTES0), 0xEE           ; both at level 6
    jrl let_the_port_in

    org 0xFF2C0C
com_send_start:
    lock
    cp (SENDING), 0
    call eq, send_next
    unlock_and_return

    org 0xFF2C44
com_receive_start:
    set SC0MOD_RXE_BIT, (SC0MOD)
    jrl com_rts_on

; B: the byte. Returns COM_BUF_OK or COM_BUF_OVER in A.
    org 0xFF2C86
com_create_data:
    lock
    ld a, COM_BUF_OVER
    ld c, (SEND_COUNT)
    cp c, RING_SIZE
    jr uge, .done
    add c, (SEND_FIRST)
    point_into SEND_RING
    ld (xde), b
    inc (SEND_COUNT)
    ld a, COM_BUF_OK
.done:
    unlock_and_return

; Returns the byte in B, and COM_BUF_OK or COM_BUF_EMPTY in A. As on a console, it lowers RTS.
    org 0xFF2CB4
com_get_data:
    lock
    ld a, COM_BUF_EMPTY
    cp (RECEIVE_COUNT), 0
    jr eq, .done
    ld c, (RECEIVE_FIRST)
    point_into RECEIVE_RING
    ld b, (xde)
    inc (RECEIVE_FIRST)
    dec (RECEIVE_COUNT)
    ld a, COM_BUF_OK
.done:
    calr lower_rts_if_room
    unlock_and_return

    org 0xFF2D27
com_rts_on:
    lock
    calr lower_rts_if_room
    unlock_and_return

; As on a console, it leaves every interrupt masked but the port's.
    org 0xFF2D33
com_rts_off:
    ei 6
    set RTS_OFF_BIT, (LINK_RTS)
    ret

; Returns the bytes waiting in A, and 1 in W if the ring is full.
    org 0xFF2D3A
com_send_status:
    ld a, (SEND_COUNT)
    cp a, RING_SIZE
    scc uge, w
    ret

; Returns the bytes waiting in A. Bits 0 to 3 of W tell of an overflow of the ring, and of framing,
; parity and overrun errors, since the last call.
    org 0xFF2D4E
com_receive_status:
    lock
    ld wa, 0
    ex (RING_OVERFLOWED), wa
    srl 1, w
    and a, 1
    or w, a
    ld a, (RECEIVE_COUNT)
    unlock_and_return

; XHL: the bytes. B: how many. Both move on as far as there was room.
    org 0xFF2D6C
com_create_block:
    jrl create_block

; XHL: room for the bytes. B: how many. Both move on as far as there were any.
    org 0xFF2D85
com_get_block:
    ld w, b
    cp w, 0
    ret eq
.next:
    calr com_get_data
    cp a, COM_BUF_OK
    jr ne, .done
    ld (xhl+), b
    djnz w, .next
.done:
    ld b, w
    ret

create_block:
    ld w, b
    cp w, 0
    ret eq
.next:
    ld b, (xhl)
    calr com_create_data
    cp a, COM_BUF_OK
    jr ne, .done
    inc 1, xhl
    djnz w, .next
.done:
    ld b, w
    ret

; A caller with every interrupt masked gets the port's. Any other keeps its mask.
let_the_port_in:
    push sr
    pop de
    and d, 0x70
    cp d, 0x70
    ret ne
    ei 6
    ret

lower_rts_if_room:
    cp (RECEIVE_COUNT), NEARLY_FULL
    ret uge
    bit RTS_OFF_BIT, (LINK_RTS)
    ret z
    res RTS_OFF_BIT, (LINK_RTS)
    ret

send_next:
    ld (SENDING), 0
    cp (SEND_COUNT), 0
    ret eq
    ld c, (SEND_FIRST)
    point_into SEND_RING
    ld (SC0BUF), (xde)
    inc (SEND_FIRST)
    dec (SEND_COUNT)
    ld (SENDING), 0xFF
    ret

byte_was_sent:
    push bc
    push xde
    calr send_next
    pop xde
    pop bc
    reti

receive_byte:
    push bc
    push xde
    ld c, (SC0CR)
    and c, SC0CR_ERRORS
    or (RECEIVE_ERRORS), c
    ld b, (SC0BUF)
    ld c, (RECEIVE_COUNT)
    cp c, RING_SIZE
    jr uge, .no_room
    add c, (RECEIVE_FIRST)
    point_into RECEIVE_RING
    ld (xde), b
    inc (RECEIVE_COUNT)
    cp (RECEIVE_COUNT), NEARLY_FULL
    jr ult, .done
    jr .stop_the_peer
.no_room:
    ld (RING_OVERFLOWED), 0xFF
.stop_the_peer:
    set RTS_OFF_BIT, (LINK_RTS)
.done:
    pop xde
    pop bc
    reti
