@ The listener's screen: a line of text, and a bar that grows towards the image's size.
        .equ    DISPCNT_BITMAP, 0x0403
        .equ    DISPCNT_BLANK, 0x0080
        .equ    ROW, 240 * 2                    @ bytes
        .equ    SCREEN_ROWS, 160

        .equ    MESSAGE_WIDTH, 80               @ dots, each of 2 by 2 pixels
        .equ    MESSAGE_HEIGHT, 5
        .equ    MESSAGE, VRAM + 66 * ROW + 40 * 2
        .equ    BAR, VRAM + 88 * ROW + 40 * 2
        .equ    BAR_ROWS, 3

message:
        .ascii  "#.#..#..###.###.###.##...##.....###..#..##......##..#....#..#.#.###.##.......#.."
        .ascii  "#.#.#.#..#...#...#..#.#.#.......#...#.#.#.#.....#.#.#...#.#.#.#.#...#.#.....##.."
        .ascii  "###.###..#...#...#..#.#.#.#.....##..#.#.##......##..#...###..#..##..##.......#.."
        .ascii  "###.#.#..#...#...#..#.#.#.#.....#...#.#.#.#.....#...#...#.#..#..#...#.#......#.."
        .ascii  "#.#.#.#.###..#..###.#.#..##.....#....#..#.#.....#...###.#.#..#..###.#.#.....###."

@ Changes r0 to r5.
show_message:
        adr     r0, message
        ldr     r1, =MESSAGE
        mvn     r5, #0                          @ two white pixels
        mov     r3, #MESSAGE_HEIGHT
1:      mov     r4, #MESSAGE_WIDTH
2:      ldrb    r2, [r0], #1
        cmp     r2, #'#'
        streq   r5, [r1]
        streq   r5, [r1, #ROW]
        add     r1, r1, #4
        subs    r4, r4, #1
        bne     2b
        add     r1, r1, #2 * ROW - 4 * MESSAGE_WIDTH
        subs    r3, r3, #1
        bne     1b
        ldr     r1, =DISPCNT_BITMAP
        str     r1, [r11, #DISPCNT]
        bx      lr

@ r1: an offset in the image. The largest image spans the message's 160 pixels.
mark_progress:
        add     r1, r1, r1, lsl #2
        lsr     r1, r1, #13
        ldr     r2, =BAR
        add     r2, r2, r1, lsl #1
        mvn     r1, #0
        .rept   BAR_ROWS
        strh    r1, [r2]
        add     r2, r2, #ROW
        .endr
        bx      lr

erase_progress:
        ldr     r0, =BAR
        mov     r1, #BAR_ROWS * ROW
        b       erase

clear_screen:
        mov     r1, #DISPCNT_BLANK
        str     r1, [r11, #DISPCNT]
        mov     r0, #VRAM
        mov     r1, #SCREEN_ROWS * ROW

@ r0: where; r1: how many bytes.
erase:  mov     r2, #0
1:      subs    r1, r1, #4
        str     r2, [r0, r1]
        bne     1b
        bx      lr

        .ltorg
