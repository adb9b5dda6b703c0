; The start of every program that support/pocket.h assembles.

    include "ngp/cartridge.s"

result          equ WORK_RAM
finished        equ WORK_RAM + 4
variable        equ WORK_RAM + 8
scratch         equ WORK_RAM + 0x100

; Hands XWA to the test. Interrupts go on.
macro finish
    ld (result), xwa
    ld (finished), 1
.asleep:
    halt
    jr .asleep
endm

; A write to the link port, which the test can time.
macro mark
    ld (SC0CR), 0
endm

macro wait_for_line line
.wait:
    cp (RAS_V), line
    jr ne, .wait
endm

macro wait_frames count
    ld iz, count
.frame:
    wait_for_line 1
    wait_for_line 160
    ld (WDCR), WDCR_CLEAR
    djnz iz, .frame
endm

macro open_link
    system_call VECT_COMINIT
    system_call VECT_COMRECIVESTART
    ei
endm

macro queue byte
    ld rb3, byte
    system_call VECT_COMCREATEDATA
endm

    cartridge_header start, "TEST", COLOUR
start:
