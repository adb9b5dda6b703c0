; The Pocket's port with nothing plugged in.

    include "ngp/cartridge.s"

SC0MOD_CTSE_BIT equ 6
; A line is 515 cycles, so this many bytes take a line for every five cycles that one takes.
TIMED_BYTES     equ 103
PATIENCE        equ 4000                ; lines

    cartridge_header start, "PROBE ALONE", MONOCHROME
    include "ngp_port.s"
    include "ngp_report.s"

title:  db "POCKET, NO CABLE", 0
prompt: db 0

rows:
sc0mod_row:     check_bits "SC0MOD", 0x69
br0cr_row:      check_bits "BR0CR", 0x45
detect_row:     check_bits "NO PEER", NO_PEER
byte_row:       check_number "BYTE", 3200 - 32, 3200 + 32
slow_byte_row:  check_number "SLOW BYTE", 12800 - 128, 12800 + 128
received_row:   check_number "RECEIVED", 0, 0
rts_on_row:     note_bits "B2 ON"
rts_off_row:    note_bits "B2 OFF"
ROWS equ ($ - rows) / ROW_SIZE

start:
    calr report_begin
    calr open_port
    record_byte sc0mod_row, (SC0MOD)
    record_byte br0cr_row, (BR0CR)
    ld c, (LINK_STATUS)
    and c, NO_PEER
    record_byte detect_row, c
    record_byte rts_on_row, (LINK_RTS)
    set RTS_OFF_BIT, (LINK_RTS)
    record_byte rts_off_row, (LINK_RTS)

    res SC0MOD_CTSE_BIT, (SC0MOD)
    calr time_byte
    record byte_row
    ld (BR0CR), QUARTER_RATE
    calr time_byte
    record slow_byte_row
    record_byte received_row, (received)
    jrl report_end

; Returns the cycles from one byte to the next in WA.
time_byte:
    ld (sent), 0
    ld (to_send), TIMED_BYTES
    ld (SC0BUF), 0x55
    ld xhl, sent
    ld c, 1
    ld iz, PATIENCE
    calr wait_for_count
    ld c, 1 + TIMED_BYTES
    ld iz, PATIENCE
    calr wait_for_count
    ld wa, PATIENCE
    sub wa, iz
    mul xwa, 5
    push wa
    wait 10                             ; for the last stop bit
    pop wa
    ret
