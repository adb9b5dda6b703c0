; Does everything at random, and folds all that it sees into what it does next. So one cycle's
; difference anywhere soon changes everything.

    include "ngp/cartridge.s"

SEED            equ CARTRIDGE + 0x22
SAVE_BLOCK      equ 32
SAVE_OFFSET     equ 0x1F8000

chance          equ WORK_RAM
interrupts      equ WORK_RAM + 4
buffer          equ WORK_RAM + 0x100

    cartridge_header start, "CHAOS", COLOUR

start:
    ld (chance), (SEED)
    ld xwa, on_interrupt
    ld xhl, ALARM_VECTOR
.vector:
    ld (xhl+), xwa
    cp hl, SHARED_RAM
    jr ne, .vector
    set_vector RECEIVE_VECTOR, on_received
    ld xhl, z80_program
    ld xde, SHARED_RAM
    ld bc, z80_program_end - z80_program
    ldir
    ld (INTES0), 0xDE
    ld (INTETC01), 0x03
    ld a, 0
    calr open_port
    ei
.turn:
    calr draw
    ld c, w
    and c, 15
    sll 2, c
    ld xhl, actions
    ld xhl, (xhl + c)
    call xhl
    jr .turn

actions:
    dd send, send, send, open_port, upset_port, look_around, set_timers, switch_z80
    dd start_dma, sleep, spin, poll_the_raster, scribble, copy, save, look_around

macro mix shift, distance
    ld xde, xwa
    shift distance, xde
    xor xwa, xde
endm

; Returns new bits in XWA.
draw:
    ld xwa, (chance)
    mix sll, 13
    mix srl, 16
    mix sll, 5
    inc 1, xwa
    ld (chance), xwa
    ret

macro fold source
    ld a, source
    add (chance), a
    rlcw (chance)
endm

; Each action has chance in A and QWA.
send:
    ld (SC0BUF), a
    ret

open_port:
    ld (CLOCK_GEAR), 0
    ld (SC0MOD), 0x69
    ld (BR0CR), 0x02
    ld (LINK_RTS), 0
    set 7, (TRUN)
    ret

upset_port:
    ld c, qa
    and c, 7
    jr z, .mode
    djnz c, .not_rate
    and a, 0x17
    ld (BR0CR), a
    ret
.not_rate:
    djnz c, .not_gear
    and a, 1
    ld (CLOCK_GEAR), a
    ret
.not_gear:
    ld (SC0CR), a
    ld a, qw
    ld (LINK_RTS), a
    ret
.mode:
    ld (SC0MOD), a
    ret

look_around:
    fold (SC0CR)
    fold (LINK_STATUS)
    fold (RAS_H)
    fold (MAILBOX)
    fold (SHARED_RAM + 0x100)
    fold (INTET10)
    fold (ADMOD)
    fold (SYSTEM_BUTTONS)
    fold (CARTRIDGE + SAVE_OFFSET)
    ld (T4MOD), 0x01
    fold (CAP1)
    ld (ADMOD), 0x04
    ret

set_timers:
    or a, 0x10
    ld (TREG0), a
    ld (TREG3), a
    ld (TREG1), 21
    ld a, qa
    ld (T01MOD), a
    ld a, qw
    and a, 0x33
    ld (INTET10), a
    ld a, qw
    or a, 0x18
    ld (TRUN), a
    set 7, (TRUN)
    ret

switch_z80:
    ld (MAILBOX), a
    ld (DAC_LEFT), a
    ld (Z80_NMI), a
    and a, 7
    ld wa, SWITCH_ON * 0x101
    jr nz, .switch
    ld wa, SWITCH_OFF * 0x101
.switch:
    ld (SOUND_SWITCH), wa
    ret

; Counts, plays, and now and then interrupts the main CPU.
z80_program:
    db 0x31, 0x00, 0x0F         ; ld sp, 0F00
    db 0xED, 0x56, 0xFB         ; im 1, ei
    db 0x3A, 0x00, 0x80         ; ld a, (mailbox)
    db 0x21, 0x00, 0x01         ; ld hl, 0100
    db 0x86, 0x3C, 0x77         ; add a, (hl), inc a, ld (hl), a
    db 0x32, 0x01, 0x40         ; ld (psg), a
    db 0x47, 0x10, 0xFE         ; ld b, a, djnz $
    db 0x32, 0x00, 0xC0         ; ld (request), a
    db 0x76, 0x18, 0xEB         ; halt, jr to the mailbox
    fill z80_program + 0x38 - $, 0
    db 0xD3, 0xFF, 0xFB, 0xC9   ; out (FF), a, ei, ret
    fill z80_program + 0x66 - $, 0
    db 0xED, 0x45               ; retn
z80_program_end:

; Received bytes go to the buffer, or timer 0 feeds the port from it.
start_dma:
    ld (DMA0V), 0
    ld xhl, SC0BUF
    ld xde, buffer
    ld bc, 0x1800
    bit 0, a
    jr z, .chosen
    ex hl, de
    ld bc, 0x1008
.chosen:
    ldc dmas0, xhl
    ldc dmad0, xde
    ldc dmam0, c
    ld wa, 3
    ldc dmac0, wa
    ld (DMA0V), b
    ret

sleep:
    ld (SC0BUF), a
    halt
    ret

spin:
    ld (SC0BUF), a
    ld a, (interrupts)
.wait:
    ld (WDCR), WDCR_CLEAR
    cp a, (interrupts)
    jr eq, .wait
    ret

poll_the_raster:
    ld a, (RAS_V)
.wait:
    cp a, (RAS_V)
    jr eq, .wait
    ret

scribble:
    ld (PLANE_1_SCROLL), a
    ld b, 8
.next:
    calr draw
    ld xhl, 0x8000
    ld l, a
    and l, 0x3E
    ld de, qwa
    ld (xhl + 0x0280), de
    ld (xhl + 0x0200), de
    ld (xhl + 0x0800), de
    ld (xhl + 0x2000), de
    djnz b, .next
    ret

copy:
    ld xhl, CARTRIDGE
    ld xde, buffer
    ld c, a
    ld b, 0
    inc bc
    ldir
    ret

save:
    cp a, 8
    ret ugt
    ld ra3, 0
    ld rb3, SAVE_BLOCK
    cp a, 4
    jr ult, .write
    system_call VECT_FLASHERS
    ret
.write:
    ld xhl3, WORK_RAM
    ld xde3, SAVE_OFFSET
    ld rbc3, 1
    system_call VECT_FLASHWRITE
    ret

on_received:
    push wa
    fold (SC0BUF)
    pop wa
on_interrupt:
    push wa
    fold (RAS_H)
    inc (interrupts)
    pop wa
    reti
