@ What libmgba's BIOS lacks: both halves of the multiboot protocol. gba_multiboot.c puts this in
@ the BIOS's free space. It is not in C, since its every cycle and address is part of a rig's state,
@ which must not depend on the compiler.
@
@ Throughout:  r7  the offset in the image of the next byte     r10  the mode's table, below
@              r8  the scrambler's seed                         r11  SERIAL
@              r9  the CRC                                      r12  the bytes in one transfer
@ r0 to r2 are anyone's. No routine calls another, so none needs the stack.
        .syntax unified
        .arm

        .equ    EWRAM, 0x02000000
        .equ    EWRAM_SIZE, 0x40000
        .equ    IO, 0x04000000
        .equ    VRAM, 0x06000000

        .equ    SERIAL, IO + 0x120
        .equ    DISPCNT, 0x000 - 0x120
        .equ    DISPSTAT, 0x004 - 0x120
        .equ    VCOUNT, 0x006 - 0x120
        .equ    SIOMULTI, 0
        .equ    SIODATA32, 0
        .equ    SIOCNT, 0x128 - 0x120
        .equ    SIOMLT_SEND, 0x12A - 0x120
        .equ    RCNT, 0x134 - 0x120
        .equ    IE, 0x200 - 0x120
        .equ    IF, 0x202 - 0x120
        .equ    HALTCNT, 0x301 - 0x120

        .equ    SIOCNT_INTERNAL_CLOCK, 0x0001
        .equ    SIOCNT_2MHZ, 0x0002
        .equ    SIOCNT_115200, 0x0003
        .equ    SIOCNT_IDLE_SO, 0x0008
        .equ    SIOCNT_ID, 0x0030
        .equ    SIOCNT_BUSY, 0x0080
        .equ    SIOCNT_32_BIT, 0x1000
        .equ    SIOCNT_MULTIPLAYER, 0x2000
        .equ    SIOCNT_IRQ, 0x4000
        .equ    RCNT_SC, 0x0001

        .equ    HEADER_SIZE, 0xC0
        .equ    LENGTH_BIAS, 0x190              @ an image's size is its length word * 4 + this
        .equ    ASK_FOR_CRC, 0x65
        .equ    CRC_FOLLOWS, 0x66
        .equ    READY_FOR_CRC, 0x75

@ The entry points, in the order that gba_multiboot.c knows.
        .global _start
_start: b       listen
        b       multiboot_call

        .equ    KEY, 0
        .equ    POLYNOMIAL, 4
        .equ    FIRST_CRC, 8
        .equ    TRANSFER_SIZE, 12
        .equ    BOOT_MODE, 16
multiplayer_mode:
        .word   0x6465646F, 0xA517, 0xFFF8, 2, 3
normal_mode:
        .word   0x43202F2F, 0xC37B, 0xC387, 4, 2

        .macro  is_normal_mode
        cmp     r12, #4
        .endm

@ r10: the mode's table; r1: SIOCNT.
enter_mode:
        ldr     r12, [r10, #TRANSFER_SIZE]
        strh    r1, [r11, #SIOCNT]
        mov     r1, #0
        strh    r1, [r11, #RCNT]
        bx      lr

@ Gives in r1 what the word at r7 is scrambled with. Keeps r0.
next_mask:
        ldr     r1, =0x6F646573
        mul     r8, r1, r8
        add     r8, r8, #1
        rsb     r1, r7, #-EWRAM
        eor     r1, r1, r8
        ldr     r2, [r10, #KEY]
        eor     r1, r1, r2
        bx      lr

@ r0: the word, which it keeps.
add_to_crc:
        eor     r9, r9, r0
        ldr     r1, [r10, #POLYNOMIAL]
        .rept   32
        lsrs    r9, r9, #1
        eorcs   r9, r9, r1
        .endr
        bx      lr

@ Gives in r3 the low byte of each child's last answer, above one that is left clear.
        .macro  gather_answers
        mov     r3, #0
        .irp    child, 1, 2, 3
        ldrb    r1, [r11, #SIOMULTI + 2 * \child]
        orr     r3, r3, r1, lsl #8 * \child
        .endr
        .endm

@ Normal mode has one child, and the others count as FF.
        .macro  only_one_child condition
        orr\condition r3, r3, #0x00FF0000
        orr\condition r3, r3, #0xFF000000
        .endm

        .ltorg
        .include "sender.s"
        .include "listener.s"
        .include "screen.s"
