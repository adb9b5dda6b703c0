; Start-up code and interrupt vectors. Variables start as zero; initialisers are not supported.
        .module start
        .globl  _main, _on_serial, l__DATA

        .area   _HEADER (ABS)
        .org    0x40
        jp      vblank
        .org    0x48
        reti
        .org    0x50
        jp      timer
        .org    0x58
        jp      serial
        .org    0x60
        reti
        .org    0x100
        nop
        jp      start

        .area   _CODE
start:
        di
        ld      sp, #0xE000
        ld      hl, #0xC000
clear:
        xor     a
        ld      (hl+), a
        ld      a, h
        cp      #>(l__DATA + 0xC200)
        jr      nz, clear
        call    _main
finished:
        halt
        jr      finished

vblank:
        push    af
        ld      a, (_vblank_count)
        inc     a
        ld      (_vblank_count), a
        pop     af
        reti

timer:
        push    af
        push    bc
        push    de
        push    hl
        ld      hl, #_timer_handler
        ld      a, (hl+)
        ld      h, (hl)
        ld      l, a
        or      h
        call    nz, call_hl
        jr      return

call_hl:
        jp      (hl)

serial:
        push    af
        push    bc
        push    de
        push    hl
        call    _on_serial
return:
        pop     hl
        pop     de
        pop     bc
        pop     af
        reti

_enable_interrupts::
        ei
        ret

_halt::
        halt
        nop
        ret

_stop::
        .db     0x10, 0x00
        ret

; Each row is read twice, to let the lines settle.
_read_buttons::
        ld      a, #0x20
        ldh     (0x00), a
        ldh     a, (0x00)
        ldh     a, (0x00)
        and     #0x0F
        swap    a
        ld      e, a
        ld      a, #0x10
        ldh     (0x00), a
        ldh     a, (0x00)
        ldh     a, (0x00)
        and     #0x0F
        or      e
        cpl
        ld      e, a
        ret

        .area   _HOME
        .area   _DATA
_vblank_count::
        .ds     1
_timer_handler::
        .ds     2
