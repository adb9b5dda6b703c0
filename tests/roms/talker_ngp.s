; Prints a greeting, and answers each byte with the next number.

    include "pocket_test.s"

DEBUG_PRINT equ 0x3FFF
last        equ variable
count       equ variable + 2

    ld xhl, greeting
.print:
    ld a, (xhl+)
    ld (DEBUG_PRINT), a
    cp a, 10
    jr ne, .print
    open_link
.turn:
    system_call VECT_COMGETDATA
    cp ra3, COM_BUF_OK
    jr ne, .turn
    ld a, rb3
    ld (last), a
    incw (count)
    inc 1, rb3
    system_call VECT_COMCREATEDATA
    system_call VECT_COMSENDSTART
    jr .turn

greeting:
    db "hello", 10
