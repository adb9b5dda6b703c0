@ What a console with no cartridge runs: it takes a program from the cable, and starts it. Each
@ answer goes out during the transfer after the one that it answers.
@
@ r3  the children's last answers    r5  the word that ends the CRC
@ r4  our own last answer            r6  the image's size
        .equ    PROBE, 0x62                     @ the high bytes of the parent's words
        .equ    HEADER_FOLLOWS, 0x61
        .equ    PALETTE, 0x63
        .equ    HANDSHAKE, 0x64
        .equ    PRESENT, 0x7200                 @ our answers
        .equ    KEY_BYTE, 0x7300
        .equ    HANDSHAKE_BIAS, 0x11

        .equ    ENTRY_POINT, 0xC0               @ places in the image
        .equ    BOOT_MODE_BYTE, 0xC4
        .equ    CHILD_NUMBER_BYTE, 0xC5

        .equ    LAST_WORD, -4                   @ from the stack pointer

        .equ    DISPSTAT_VBLANK_IRQ, 0x08
        .equ    INTERRUPT_VBLANK, 0x01
        .equ    INTERRUPT_SERIAL, 0x80
        .equ    FRAMES_OF_PATIENCE, 30
        .equ    QUIET_POLLS, 8                  @ longer than a bit of normal mode

@ Gives this console's number in r1: 1 to 3.
        .macro  own_number
        ldrh    r1, [r11, #SIOCNT]
        and     r1, r1, #SIOCNT_ID
        lsr     r1, r1, #4
        is_normal_mode
        moveq   r1, #1
        .endm

        .macro  own_bit
        own_number
        mov     r4, #1
        lsl     r1, r4, r1
        .endm

@ The protocol asks only for a byte that the parent cannot foresee.
        .macro  answer_with_key_byte
        ldrb    r1, [r11, #VCOUNT]
        orr     r1, r1, #KEY_BYTE
        bl      answer
        .endm

listen:
        ldr     r11, =SERIAL
        bl      show_message
        mov     r1, #DISPSTAT_VBLANK_IRQ
        strb    r1, [r11, #DISPSTAT]
        mov     r7, #0

@ After a silence or a mistake. A header that came whole is kept.
start_over:
        cmp     r7, #HEADER_SIZE
        movlo   r7, #0
        movhs   r7, #HEADER_SIZE
        blhi    erase_progress
        ldr     r10, =multiplayer_mode
        ldr     r1, =SIOCNT_MULTIPLAYER | SIOCNT_115200 | SIOCNT_IRQ
        bl      enter_mode
        mov     r1, #0
        bl      answer
        bl      hear
        ldr     r1, =0xFFFF
        cmp     r2, r1
        bne     obey

@ There was a clock with no word on SD, so the parent is in normal mode.
        ldr     r10, =normal_mode
        mov     r1, #SIOCNT_32_BIT
        bl      enter_mode
not_understood:
        is_normal_mode
        bleq    wait_for_gap
        mov     r1, #0
wait_for_command:
        bl      answer
        bl      hear
obey:
        own_bit
        lsr     r4, r2, #8
        cmp     r4, #PROBE
        orreq   r1, r1, #PRESENT
        beq     wait_for_command
        cmp     r4, #PALETTE
        cmpeq   r7, #HEADER_SIZE
        beq     agree_on_keys
        bic     r4, r2, #ALL_CHILDREN
        cmp     r4, #HEADER_FOLLOWS << 8
        bne     not_understood
        tst     r2, r1
        beq     not_understood

@ Each answer says how many halfwords are still to come.
take_header:
        mov     r7, #0
1:      own_bit
        rsbs    r2, r7, #HEADER_SIZE
        orr     r1, r1, r2, lsl #7
        beq     wait_for_command
        bl      answer
        bl      hear
        add     r1, r7, #EWRAM
        strh    r2, [r1]
        add     r7, r7, #2
        b       1b

@ The seed is from the last palette transfer, by when every child has given its byte.
agree_on_keys:
        and     r8, r2, #0xFF
        orr     r8, r8, r3
        answer_with_key_byte
        bl      hear
        lsr     r1, r2, #8
        cmp     r1, #HANDSHAKE
        bne     obey
        and     r5, r2, #0xFF
        answer_with_key_byte
        mov     r1, #HANDSHAKE_BIAS
        .irp    child, 1, 2, 3
        add     r1, r1, r8, lsr #8 * \child
        .endr
        and     r1, r1, #0xFF
        cmp     r1, r5
        bne     start_over

take_length:
        bl      hear
        orr     r5, r5, r3
        lsl     r6, r2, #2
        add     r6, r6, #LENGTH_BIAS
        cmp     r6, #EWRAM_SIZE
        bhi     start_over
        mov     r1, r7
        bl      answer
        ldr     r9, [r10, #FIRST_CRC]
        mov     r1, r6
        bl      mark_progress

@ The answer comes first, so that the word is unscrambled during the next transfer. A scrambled
@ word does not repeat: that is a parent that has given up, and is probing again.
take_word:
        bl      hear
        add     r1, r7, #EWRAM
        is_normal_mode
        streq   r0, [r1]
        strhne  r0, [r1]
        add     r7, r7, r12
        mov     r1, r7
        bl      answer
        tst     r7, #3
        bne     take_word
        sub     r7, r7, #4
        add     r2, r7, #EWRAM
        ldr     r0, [r2]
        ldr     r1, [sp, #LAST_WORD]
        str     r0, [sp, #LAST_WORD]
        and     r2, r0, #0xFF00
        cmp     r2, #PROBE << 8
        cmpeq   r0, r1
        beq     start_over
        bl      next_mask
        eor     r0, r0, r1
        add     r2, r7, #EWRAM
        str     r0, [r2]
        bl      add_to_crc
        add     r7, r7, #4
        mov     r1, r7
        bl      mark_progress
        cmp     r7, r6
        blo     take_word

compare_crcs:
        mov     r0, r5
        bl      add_to_crc
1:      bl      hear
        cmp     r2, #ASK_FOR_CRC
        bne     2f
        mov     r1, #READY_FOR_CRC
        bl      answer
        b       1b
2:      cmp     r2, #CRC_FOLLOWS
        bne     start_over
        mov     r1, r9
        bl      answer
        bl      hear
        cmp     r2, r9
        bne     start_over

@ The program finds the machine as a cartridge's would, but for the port's mode.
start_program:
        mov     r2, #EWRAM
        own_number
        strb    r1, [r2, #CHILD_NUMBER_BYTE]
        ldr     r1, [r10, #BOOT_MODE]
        strb    r1, [r2, #BOOT_MODE_BYTE]
        ldrh    r1, [r11, #SIOCNT]
        bic     r1, r1, #SIOCNT_IRQ
        strh    r1, [r11, #SIOCNT]
        bl      clear_screen
        mov     r0, #0
        strb    r0, [r11, #DISPSTAT]
        strh    r0, [r11, #IE]
        mvn     r0, #0
        strh    r0, [r11, #IF]
        mov     r0, #VRAM
        ldm     r0, {r0-r12}                    @ all zero now
        ldr     lr, =EWRAM + ENTRY_POINT
        bx      lr
        .word   0, 0xE129F000                   @ what a game reads from the BIOS after its start

@ r1: the answer. In normal mode it goes above the low half of r0, the word last heard.
answer:
        mov     r4, r1
        is_normal_mode
        strhne  r1, [r11, #SIOMLT_SEND]
        bxne    lr
        strh    r0, [r11, #SIODATA32]
        strh    r1, [r11, #SIODATA32 + 2]
        mov     r1, #SIOCNT_32_BIT | SIOCNT_IRQ
        strh    r1, [r11, #SIOCNT]              @ SO low says that we are ready
        orr     r1, r1, #SIOCNT_BUSY | SIOCNT_IDLE_SO
        strh    r1, [r11, #SIOCNT]
        bx      lr

@ Sleeps until a transfer ends. Gives the parent's word in r0, its low half in r2, and r3.
hear:
        mov     r2, #FRAMES_OF_PATIENCE
        mov     r0, #0
1:      mov     r1, #INTERRUPT_VBLANK | INTERRUPT_SERIAL
        strh    r1, [r11, #IE]                  @ or libmgba would sleep through an old request
        strb    r0, [r11, #HALTCNT]
        ldrh    r1, [r11, #IF]
        strh    r1, [r11, #IF]
        tst     r1, #INTERRUPT_SERIAL
        bne     2f
        and     r1, r1, #INTERRUPT_VBLANK
        subs    r2, r2, r1
        bne     1b
        b       start_over
2:      ldr     r0, [r11, #SIODATA32]
        lsl     r2, r0, #16
        lsr     r2, r2, #16
        is_normal_mode
        beq     3f
        gather_answers
        bx      lr
3:      and     r3, r4, #0xFF
        lsl     r3, r3, #8
        only_one_child al
        bx      lr

@ Normal mode counts bits, so it must not begin in the middle of a word.
wait_for_gap:
        mov     r2, #QUIET_POLLS
1:      ldrh    r1, [r11, #RCNT]
        tst     r1, #RCNT_SC
        moveq   r2, #QUIET_POLLS
        subs    r2, r2, #1
        bne     1b
        bx      lr

        .ltorg
