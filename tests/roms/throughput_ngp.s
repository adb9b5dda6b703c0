; Counts the bytes that arrive in 128 frames, through the BIOS. The test sets RATE and JOB.
;
; It is written as games are told to be: the peer is held off while V-blank draws the screen.

LISTEN          equ 0
STREAM          equ 1
PING            equ 2
ECHO            equ 3

WARM_UP_FRAMES  equ 4
frames          equ variable
received        equ variable + 2

    ld ra3, 3
    system_call VECT_SYSFONTSET
    set_vector VBLANK_VECTOR, on_vblank
    open_link
    ld (BR0CR), RATE
    if JOB == PING
    queue 0
    endif
.turn:
    if JOB == STREAM
    queue 0x55
    endif
    system_call VECT_COMSENDSTART
    system_call VECT_COMGETDATA
    cp ra3, COM_BUF_OK
    jr ne, .turn
    incw (received)
    if JOB >= PING
    system_call VECT_COMCREATEDATA
    endif
    jrl .turn

on_vblank:
    push xwa3
    push xbc3
    push xde3
    system_call VECT_COMOFFRTS
    inc (frames)
    cp (frames), WARM_UP_FRAMES
    jr ne, .counting
    ldw (received), 0
.counting:
    cp (frames), WARM_UP_FRAMES + 128
    jr ne, .draw
    ldw (result), (received)
    ld (finished), 1
.draw:
    ld xhl, PLANE_1_MAP + 10
    ld wa, (received)
    calr print_number
    ld xhl, PLANE_1_MAP + 64 + 10
    ld wa, (frames)
    calr print_number
    system_call VECT_COMONRTS
    pop xde3
    pop xbc3
    pop xwa3
    reti

; WA: the number. XHL: the place after its last digit.
print_number:
    ld b, 5
.digit:
    extz xwa
    div xwa, 10
    ld de, qwa
    add de, '0'
    ld (-xhl), de
    djnz b, .digit
    ret
