@ SWI 25h: sends the program, after the game has sent its header and agreed on the keys.
@ r0: the parameters; r1: 0 for normal mode, 1 for multiplayer, 2 for normal at 2 MHz.
@ Gives 0 in r0 if every child has the program, or else 1.
@
@ r3  the word that ends the CRC     r5  where the image would start
@ r4  a bit for each child, from 1   r6  the image's size
        .equ    HANDSHAKE_DATA, 0x14
        .equ    CLIENT_DATA, 0x19
        .equ    PALETTE_DATA, 0x1C
        .equ    CLIENT_BIT, 0x1E
        .equ    BOOT_START, 0x20
        .equ    BOOT_END, 0x24

        .equ    SMALLEST_IMAGE, HEADER_SIZE + 0x100
        .equ    ALL_CHILDREN, 0x0E
        .equ    FIRST_CHILD, 0x02
        .equ    CYCLES_BEFORE_LENGTH, 0x100000  @ a sixteenth of a second
        .equ    CYCLES_AFTER_TRANSFER, 604      @ 36 microseconds
        .equ    CYCLES_BETWEEN_POLLS, 128
        .equ    MOST_POLLS, 256                 @ three times the longest transfer
        .equ    MOST_CRC_REQUESTS, 0x4000

        .equ    IRQ_DISABLE, 0x80
        .equ    SUPERVISOR_MODE, 0x13
        .equ    SYSTEM_MODE, 0x1F

        .macro  pause cycles
        mov     r1, #\cycles / 4
9:      subs    r1, r1, #1
        bne     9b
        .endm

@ Like every call, it runs on the caller's stack and with the caller's interrupts.
multiboot_call:
        push    {r11, lr}
        mrs     r11, spsr
        push    {r11}
        and     r11, r11, #IRQ_DISABLE
        orr     r11, r11, #SYSTEM_MODE
        msr     cpsr_c, r11
        push    {r1-r10, r12, lr}
        ldr     r11, =SERIAL

read_parameters:
        ldrb    r4, [r0, #CLIENT_BIT]
        ldrb    r8, [r0, #PALETTE_DATA]
        .irp    child, 1, 2, 3
        ldrb    r2, [r0, #CLIENT_DATA + \child - 1]
        orr     r8, r8, r2, lsl #8 * \child
        .endr
        ldr     r5, [r0, #BOOT_START]
        ldr     r6, [r0, #BOOT_END]
        sub     r5, r5, #HEADER_SIZE
        sub     r6, r6, r5
        add     r6, r6, #3
        bic     r6, r6, #3
        cmp     r6, #SMALLEST_IMAGE
        blo     failed
        cmp     r6, #EWRAM_SIZE
        cmpls   r1, #2
        bhi     failed
        ldrb    r7, [r0, #HANDSHAKE_DATA]

        cmp     r1, #1
        ldreq   r10, =multiplayer_mode
        ldreq   r1, =SIOCNT_MULTIPLAYER | SIOCNT_115200
        ldrne   r10, =normal_mode
        ldrne   r2, =SIOCNT_32_BIT | SIOCNT_INTERNAL_CLOCK
        orrne   r1, r1, r2                      @ mode 2 is SIOCNT_2MHZ
        movne   r4, #FIRST_CHILD
        ands    r4, r4, #ALL_CHILDREN
        beq     failed
        bl      enter_mode
        pause   CYCLES_BEFORE_LENGTH

send_length:
        sub     r0, r6, #LENGTH_BIAS
        lsr     r0, r0, #2
        bl      transfer
        gather_answers
        is_normal_mode
        only_one_child eq
        orr     r3, r3, r7
        ldr     r9, [r10, #FIRST_CRC]
        mov     r7, #HEADER_SIZE

@ Each child answers with the place that it is about to fill.
send_word:
        ldr     r0, [r5, r7]
        bl      add_to_crc
        bl      next_mask
        eor     r0, r0, r1
1:      bl      transfer
        mov     r1, r7
        bl      compare_answers
        bne     failed
        lsr     r0, r0, #16
        add     r7, r7, r12
        tst     r7, #3
        bne     1b
        cmp     r7, r6
        blo     send_word

exchange_crcs:
        mov     r0, r3
        bl      add_to_crc
        mov     r0, #ASK_FOR_CRC
        bl      transfer                        @ answered with a place, which may be anything
        mov     r7, #MOST_CRC_REQUESTS
1:      subs    r7, r7, #1
        beq     failed
        bl      transfer
        mov     r1, #READY_FOR_CRC
        bl      compare_answers
        bne     1b
        mov     r0, #CRC_FOLLOWS
        bl      transfer
        mov     r0, r9
        bl      transfer
        mov     r1, r9
        bl      compare_answers
        moveq   r0, #0
        beq     return

failed: mov     r0, #1
return: pop     {r1-r10, r12, lr}
        msr     cpsr_c, #IRQ_DISABLE | SUPERVISOR_MODE
        pop     {r11}
        msr     spsr_fc, r11
        pop     {r11, lr}
        movs    pc, lr
        .word   0, 0xE3A02004                   @ what a game reads from the BIOS after any call

@ r0: what to send, which it keeps. A parent that has lost its plug would wait for ever.
transfer:
        is_normal_mode
        streq   r0, [r11, #SIODATA32]
        strhne  r0, [r11, #SIOMLT_SEND]
        ldrh    r1, [r11, #SIOCNT]
        orr     r1, r1, #SIOCNT_BUSY
        strh    r1, [r11, #SIOCNT]
        mov     r2, #MOST_POLLS
1:      subs    r2, r2, #1
        beq     failed
        pause   CYCLES_BETWEEN_POLLS
        ldrh    r1, [r11, #SIOCNT]
        tst     r1, #SIOCNT_BUSY
        bne     1b
        pause   CYCLES_AFTER_TRANSFER
        bx      lr

@ Sets Z if every child answered with the low half of r1. Keeps r0. In normal mode the answer is
@ the high half of SIODATA32, which is where the first child's would be.
compare_answers:
        lsl     r1, r1, #16
        .irp    child, 1, 2, 3
        ldrh    r2, [r11, #SIOMULTI + 2 * \child]
        tst     r4, #1 << \child
        cmpne   r1, r2, lsl #16
        bxne    lr
        .endr
        bx      lr

        .ltorg
