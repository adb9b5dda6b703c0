; The system calls for the clocks, the interrupt levels and the screen.

no_call:
    ret

; B: the gear, from 0 (fastest) to 4. C: not 0 if a button is to bring back full speed.
set_clock_gear:
    ld a, b
    and a, 7
    cp a, 4
    jr ule, .in_range
    ld a, 4
.in_range:
    ld (CLOCK_GEAR), a
    cp c, 0
    jr eq, .keep
    set GEAR_REGAINS_BIT, a
.keep:
    ld (GEAR_SETTING), a
    ret

; XHL: room for the seven bytes of RTC_DATE. A second that passes meanwhile starts it again.
get_date:
    push xwa
    push de
.again:
    ld d, (RTC_DATE + 5)
    ld xwa, (RTC_DATE)
    ld (xhl), xwa
    ld wa, (RTC_DATE + 4)
    ld (xhl + 4), wa
    ld a, (RTC_DATE + 6)
    ld (xhl + 6), a
    cp d, (RTC_DATE + 5)
    jr ne, .again
    pop de
    pop xwa
    ret

; QC: the day, or FF for every day. B: the hour. C: the minute. All in BCD.
set_alarm:
    ld a, SYS_FAILURE
    cp b, 0x23
    ret ugt
    cp c, 0x59
    ret ugt
    ld a, qc
    cp a, 0x31
    jr ule, .is_a_day
    ld a, 0
.is_a_day:
    ld (RTC_ALARM), a
    ld (RTC_ALARM + 1), b
    ld (RTC_ALARM + 2), c
    ld (RTC_CONTROL), 0x03
    ld a, SYS_SUCCESS
    ret

; C: one of the ten sources below. B: its level, up to 5, with bit 7 to withdraw its request.
set_interrupt_level:
    cp c, 10
    ret uge
    push xix
    push de
    ld xix, level_places
    ld e, c
    mul de, 3
    lda xix, (xix + de)

    ld a, b
    and a, 7
    cp a, 5
    jr ule, .in_range
    ld a, 5
.in_range:
    bit 7, b
    jr nz, .withdraws
    set 3, a
.withdraws:
    mul wa, 0x11                ; in both halves, and the mask picks one
    ld d, (xix + 2)
    and a, d
    cpl d
    ld e, (xix)
    ld ix, (xix + 1)
    ld ixh, LEVEL_COPIES >> 8
    extz xix
    and d, (xix)
    or a, d
    ld d, 0
    ld (xix), a
    or (xix), 0x88
    ld ix, de
    ld (xix), a
    pop de
    pop xix
    ret

macro level_place register, copy, mask
    db register, (LEVEL_COPIES + copy) & 0xFF, mask
endm

level_places:
    level_place INTE0AD, 0, 0x0F    ; the alarm
    level_place INTE45, 1, 0xF0     ; the Z80
    level_place INTET10, 3, 0x0F    ; timers 0 to 3
    level_place INTET10, 3, 0xF0
    level_place INTET32, 4, 0x0F
    level_place INTET32, 4, 0xF0
    level_place INTETC01, 6, 0x0F   ; the ends of micro-DMA 0 to 3
    level_place INTETC01, 6, 0xF0
    level_place INTETC23, 7, 0x0F
    level_place INTETC23, 7, 0xF0

; A: below 10 for the monochrome model's way of drawing, and otherwise colour.
set_video_mode:
    cp a, 0x10
    ld (VIDEO_UNLOCK), 0xAA
    stcf MODE_MONO_BIT, (VIDEO_MODE)
    ld (VIDEO_UNLOCK), 0x55
    ld (COLOUR_MODE), 0
    bit MODE_MONO_BIT, (VIDEO_MODE)
    ret nz
    ld (COLOUR_MODE), 0x10
    ret

; Fills characters 0 to 255. A: the ink's pixel value in bits 0 and 1, the paper's in 4 and 5.
load_font:
    push xbc
    push xde
    push xhl
    push xix
    push xiy
    ld e, a
    srl 4, a
    ld l, a
    and l, 3
    xor e, l
    and e, 3                    ; what turns paper into ink
    ld d, 0
    ld h, 0
    mul xhl, 0x5555             ; a row of paper
    ld xix, CHARACTERS
    ld xiy, font
.sheet_row:
    ld qb, GLYPHS_ACROSS
.glyph:
    ld b, 8
.row:
    ld c, (xiy)
    inc GLYPHS_ACROSS, xiy
    calr spread_row
    mul xwa, de
    xor wa, hl
    ld (xix+), wa
    djnz b, .row
    sub xiy, 8 * GLYPHS_ACROSS - 1
    djnz qb, .glyph
    add xiy, 7 * GLYPHS_ACROSS
    cp ix, CHARACTERS + 256 * 16
    jr ne, .sheet_row
    pop xiy
    pop xix
    pop xhl
    pop xde
    pop xbc
    ret

macro spread distance, mask
    ld de, wa
    sll distance, de
    or wa, de
    and wa, mask
endm

; Puts each bit of C in the lower of two bits of WA.
spread_row:
    push de
    ld a, c
    ld w, 0
    spread 4, 0x0F0F
    spread 2, 0x3333
    spread 1, 0x5555
    pop de
    ret
