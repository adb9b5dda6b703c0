; The demo's screen: two lines of text, and a sprite for each player's marker.

INK             equ 0x03
MAP_ROW_BYTES   equ 64
COLUMNS         equ 20
MARKER_TILE     equ 256         ; the first after the font, and one more for player 2
IN_FRONT        equ 0x1800
FIELD_LEFT      equ 13          ; in pixels; a step is two across and three down
FIELD_TOP       equ 7

set_up_screen:
    ld ra3, INK
    system_call VECT_SYSFONTSET
    ldw (BACKGROUND_COLOURS), 0xEEE
    ldw (PLANE_1_COLOURS + 2 * INK), 0x322
    ldw (SPRITE_COLOURS + 2 * INK), 0x23D
    ldw (SPRITE_COLOURS + 8 + 2 * INK), 0xD52
    ldw (SPRITE_PALETTES), 0x0100

    ; A marker is its player's number, cut out of a block.
    ld xhl, CHARACTERS + '1' * 16
    ld xde, CHARACTERS + MARKER_TILE * 16
    ld b, 2 * 8
.row:
    ld wa, (xhl+)
    cpl wa
    ld (xde+), wa
    djnz b, .row

    ld xhl, title
    ld xde, PLANE_1_MAP

; XHL: a line of text. XDE: its place in the map.
print:
    ld b, COLUMNS
    ld w, 0
.next:
    ld a, (xhl+)
    ld (xde+), wa
    djnz b, .next
    ret

title:
    db "     LINKCABLE      "
status_lines:
    db " WAITING FOR A LINK "
    db " LINKED: YOU ARE 1  "
    db " LINKED: YOU ARE 2  "
    db "     CABLE LOST     "

show_status:
    ld a, (status)
    mul wa, COLUMNS
    ld xhl, status_lines
    lda xhl, (xhl + wa)
    ld xde, PLANE_1_MAP + STATUS_ROW * MAP_ROW_BYTES
    jrl print

show_markers:
    cp (player), 2
    scc eq, c
    ld wa, (own_x)
    ld de, IN_FRONT
    calr show_marker
    xor c, 1
    ld wa, (peer_x)
    cp (link), LINKED
    jr eq, show_marker
    ld de, 0

; C: the player, from 0. A and W: its place. DE: its priority, or 0 to hide it.
show_marker:
    ld xhl, SPRITES
    ld l, c
    sll 2, l
    ld (xhl), de
    addw (xhl), MARKER_TILE
    add (xhl), c
    add a, a
    add a, FIELD_LEFT
    ld b, w
    add w, w
    add w, b
    add w, FIELD_TOP
    ld (xhl + 2), wa
    ret
