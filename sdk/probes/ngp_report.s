; What a Pocket's probe found, laid out as in report.h. The probe defines `title`, `prompt`, `ROWS`
; and `rows`: one check_ or note_ line for each.

PASSED          equ 1
FAILED          equ 2
READING         equ 3
VERDICT_FAILED  equ 0x80

NAME_SIZE       equ 9
ROW_IS_HEX      equ NAME_SIZE
ROW_LEAST       equ NAME_SIZE + 1       ; above ROW_MOST in a reading
ROW_MOST        equ NAME_SIZE + 3
ROW_SIZE        equ NAME_SIZE + 5

INK             equ 0x03
PLANE_1_SHADES  equ MONO_PALETTES + 8
LINE_BYTES      equ 64
COLUMNS         equ 20
LAST_LINE       equ 18
VALUE_END       equ 15
OUTCOME_START   equ 16
USER_SHUTDOWN   equ 0x6F85

macro row name, is_hex, least, most
.start:
    db name
    fill .start + NAME_SIZE - $, 0
    db is_hex
    dw least, most
endm

macro check_number name, least, most
    row name, 0, least, most
endm

macro check_bits name, expected
    row name, 1, expected, expected
endm

macro note_bits name
    row name, 1, 1, 0
endm

; WA is the value of the row with that label.
macro record label
    ldw (report_rows + (label - rows) / ROW_SIZE * 4), wa
    ld (report_rows + (label - rows) / ROW_SIZE * 4 + 2), READING
endm

macro record_byte label, source
    ld a, source
    extz wa
    record label
endm

macro print_at line, text
    ld xhl, text
    ld xde, PLANE_1_MAP + line * LINE_BYTES
    ld b, COLUMNS
    calr print
endm

report_begin:
    ld xhl, WORK_RAM
    ld bc, VARIABLES_END - WORK_RAM
    calr clear
    ld xhl, SPRITES
    ld bc, 4 * 64
    calr clear
    ld xhl, PLANE_1_MAP
    ld bc, CHARACTERS - PLANE_1_MAP
    calr clear
    ld ra3, INK
    system_call VECT_SYSFONTSET
    ld xhl, CHARACTERS
    ld bc, 16
    calr clear
    ld (PLANE_1_SHADES + INK), 7
    ld (BACKGROUND), 0x80
    print_at 0, title
    print_at LAST_LINE, prompt
    ret

; BC bytes from XHL.
clear:
    ld (xhl+), 0
    ld (WDCR), WDCR_CLEAR
    djnz bc, clear
    ret

; XHL: text. XDE: its place in the map. B: how many places to fill.
print:
    ld a, (xhl)
    extz wa
    ld (xde+), wa
    cp a, 0
    jr eq, .next
    inc 1, xhl
.next:
    djnz b, print
    ret

; XIX: a row of the table. XIY: its result. XDE: the place after its last digit.
print_value:
    ld wa, (xiy)
    ld hl, 10
    ld bc, 0
    cp (xix + ROW_IS_HEX), 0
    jr eq, .digit
    ld hl, 16
    ld bc, '$'
.digit:
    extz xwa
    div xwa, hl
    push wa
    ld wa, qwa
    cp a, 10
    jr ult, .decimal
    add a, 'A' - '0' - 10
.decimal:
    add a, '0'
    ld (-xde), wa
    pop wa
    cp wa, 0
    jr ne, .digit
    ld (-xde), bc
    ret

; XIX and XIY as above. Returns the outcome in A.
judge:
    ld a, READING
    ld bc, (xix + ROW_LEAST)
    cp bc, (xix + ROW_MOST)
    ret ugt
    ld a, FAILED
    cp bc, (xiy)
    ret ugt
    ld bc, (xiy)
    cp bc, (xix + ROW_MOST)
    ret ugt
    ld a, PASSED
    ret

; XIX and XIY as above. XIZ: its line in the map.
show_row:
    ld a, (xix + ROW_IS_HEX)
    ld (xiy + 3), a
    ld xhl, xix
    ld xde, xiz
    ld b, NAME_SIZE
    calr print
    lda xde, (xiz + 2 * VALUE_END)
    calr print_value
    calr judge
    ld (xiy + 2), a
    cp a, READING
    ret eq
    ld xhl, row_passed
    cp a, PASSED
    jr eq, .print
    ld xhl, row_failed
.print:
    lda xde, (xiz + 2 * OUTCOME_START)
    ld b, COLUMNS - OUTCOME_START
    jrl print

; Goes through the rows from the last, so that the first failure is the one that stays.
report_end:
    ld xix, rows + ROWS * ROW_SIZE
    ld xiy, report_rows + ROWS * 4
    ld xiz, PLANE_1_MAP + (ROWS + 1) * LINE_BYTES
    ld (row_number), ROWS
    ld (verdict_so_far), PASSED
.row:
    sub xix, ROW_SIZE
    dec 4, xiy
    sub xiz, LINE_BYTES
    cp (xiy + 2), 0
    call ne, show_row
    cp (xiy + 2), FAILED
    jr ne, .next
    ld (verdict_so_far), (row_number)
    or (verdict_so_far), VERDICT_FAILED
.next:
    dec (row_number)
    jr nz, .row
    print_at LAST_LINE, all_passed
    cp (verdict_so_far), PASSED
    jr eq, .told
    print_at LAST_LINE, some_failed
.told:
    ld (verdict), (verdict_so_far)
.rest:
    halt
    calr keep_house
    jr .rest

; A console switches off only if its program agrees, and resets unless it is told not to.
keep_house:
    ld (WDCR), WDCR_CLEAR
    cp (USER_SHUTDOWN), 0
    ret eq
    system_call VECT_SHUTDOWN
    ret

row_passed:  db "OK", 0
row_failed:  db "FAIL", 0
all_passed:  db "PASSED", 0
some_failed: db "FAILED", 0
