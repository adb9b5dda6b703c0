@ The header, start-up code and interrupt handler. Variables start as zero; initialisers are not
@ supported. The logo and checksum that a real console's BIOS wants are left blank.
        .section .start, "ax"
        .arm
        .global _start
_start:
        b       start
        .space  156
        .ascii  "LINKCABLE\0\0\0"
        .space  6
        .byte   0x96
        .space  13

        .space  16                      @ a cartridge's GPIO registers lie here

start:
        ldr     r0, =0x03007FFC         @ where the BIOS looks for the handler
        adr     r1, interrupt
        str     r1, [r0]
        ldr     r0, =__bss_start
        ldr     r1, =__bss_end
        mov     r2, #0
clear:
        cmp     r0, r1
        strlo   r2, [r0], #4
        blo     clear
        adr     lr, finished
        ldr     r0, =main
        bx      r0
finished:
        swi     0x020000
        b       finished

interrupt:
        ldr     r1, =0x04000200
        ldr     r0, [r1]
        and     r0, r0, r0, lsr #16     @ IE & IF
        strh    r0, [r1, #2]
        ldr     r1, =on_interrupt
        bx      r1
        .ltorg

        .thumb
        .thumb_func
        .global halt
halt:
        swi     0x02
        bx      lr
