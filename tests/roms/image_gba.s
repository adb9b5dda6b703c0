@ A multiboot image that works only at its own place in RAM. See ports.h.
        .arm
        .global _start
_start: b       entry
        .space  0xB2 - 4
        .byte   0x96
        .space  13
entry:  b       start
boot_mode_and_child_number:
        .word   0

start:  ldr     r0, =boot_mode_and_child_number
        ldrh    r0, [r0]
        ldr     r1, =mark
        ldr     r1, [r1]
        orr     r0, r0, r1
        mov     r1, #0x03000000
        str     r0, [r1]
sleep:  swi     0x020000
        b       sleep
        .ltorg

        .set    filler, 1
        .rept   100
        .set    filler, (filler * 69069 + 1) & 0xFFFFFFFF
        .word   filler
        .endr
        .balign 16
        .word   0, 0, 0
mark:   .word   0xB0070000
