; What every cartridge needs: the hardware's names, a header, and a way to call the BIOS.

    include "hardware.s"

MONOCHROME      equ 0x00
COLOUR          equ 0x10

; A console starts nothing that lacks the first line. The title has up to 12 characters.
macro cartridge_header entry, title, mode
    org CARTRIDGE
    db " LICENSED BY SNK CORPORATION"
    dd entry
    db 0, 0, 0, mode
    db title
    fill CARTRIDGE + 0x40 - $, 0
endm

; Arguments and results are in bank 3. The caller's bank and interrupt mask come back as they were,
; which matters after COMOFFRTS: it masks V-blank.
macro system_call number
    push sr
    push xix
    ldf 3
    ld xix, (SYSTEM_CALLS + 4 * number)
    call xix
    pop xix
    pop sr
endm

macro set_vector vector, handler
    ld xwa, handler
    ld (vector), xwa
endm
