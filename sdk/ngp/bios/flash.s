; The system calls for the cartridge's flash. A: the chip, 0 or 1. Each returns SYS_SUCCESS or
; SYS_FAILURE in A, and keeps interrupts out, since the cartridge cannot be read meanwhile.

FLASH_ERASE_CHIP    equ 0x10
FLASH_ERASE_BLOCK   equ 0x30
FLASH_PREPARE_ERASE equ 0x80
FLASH_IDENTIFY      equ 0x90
FLASH_PROTECT       equ 0x9A
FLASH_PROGRAM       equ 0xA0
FLASH_READ          equ 0xF0
LARGEST_CHIP_TYPE   equ 3

; In this file XIX is the chip's address.
macro unlock
    ld (xix + 0x5555), 0xAA
    ld (xix + 0x2AAA), 0x55
endm

macro command code
    unlock
    ld (xix + 0x5555), code
endm

; Returns the chip's type in A.
identify_chip:
    command FLASH_IDENTIFY
    ld c, (xix + 1)
    command FLASH_READ
    push xhl
    ld xhl, device_codes - 1
    ld a, LARGEST_CHIP_TYPE
.next:
    cp c, (xhl + a)
    jr eq, .found
    djnz a, .next
.found:
    pop xhl
    ret

device_codes:
    db 0xAB, 0x2C, 0x2F

; Runs `work` with XIX set and the chip's type in W. It returns with Z set if all went well.
macro with_chip work
    push xiy
    lda xiy, work
    jrl run_with_chip
endm

run_with_chip:
    push sr
    push xix
    di
    ld xix, CARTRIDGE
    ld w, (CHIP_TYPES)
    cp a, 0
    jr eq, .chosen
    ld xix, SECOND_CHIP
    ld w, (CHIP_TYPES + 1)
.chosen:
    cp w, 0
    ld a, SYS_FAILURE
    jr eq, .done
    call xiy
    ld a, SYS_FAILURE
    jr nz, .done
    ld a, SYS_SUCCESS
.done:
    ld (WDCR), WDCR_CLEAR
    pop xix
    pop sr
    pop xiy
    ret

; Makes XDE the address of block B, and clears Z if there is none. A chip's last 64 KiB are four
; blocks. Numbers past a small chip's last go on as in the largest, where homebrew expects them.
find_block:
    push bc
    ld c, 4
    ld a, w
    sll a, c
    dec c                       ; the first of the last four
    ld a, b
    sub a, c
    cp a, 4
    jr ult, .small
    ld c, 31
    ld a, b
    sub a, c
    jr uge, .small
    ld c, b
    ld a, 0
.small:
    cp a, 4
    jr uge, .none
    ld xde, small_block_pages
    ld d, (xde + a)
    ld e, 0
    ld qe, c
    ld qd, 0
    add xde, xix
    cp a, a
    pop bc
    ret
.none:
    or a, a
    pop bc
    ret

small_block_pages:
    db 0x00, 0x80, 0xA0, 0xC0

; XHL: the data. XDE: where in the chip. BC: how many pages of 256 bytes.
flash_write:
    with_chip write_pages

write_pages:
    add xde, xix
    cp bc, 0
    ret eq
.page:
    ld (WDCR), WDCR_CLEAR
    ld w, 0
.byte:
    ld a, (xhl+)
    command FLASH_PROGRAM
    ld (xde), a
    cp a, (xde+)
    ret ne
    djnz w, .byte
    djnz bc, .page
    ret

; B: the block.
flash_erase_block:
    with_chip erase_block

erase_block:
    calr find_block
    ret nz
    calr test_protection
    jr z, fail
    command FLASH_PREPARE_ERASE
    unlock
    ld (xde), FLASH_ERASE_BLOCK
    cp (xde), 0xFF
    ret

fail:
    or a, 0xFF
    ret

flash_erase_chip:
    with_chip erase_chip

erase_chip:
    command FLASH_PREPARE_ERASE
    command FLASH_ERASE_CHIP
    cp (xix), 0xFF
    ret

; B: the first block. D: how many.
flash_protect:
    with_chip protect_blocks

protect_blocks:
    ld c, d
    cp c, 0
    ret eq
.next:
    calr find_block
    ret nz
    command FLASH_PROTECT
    unlock
    ld (xde), FLASH_PROTECT
    inc b
    dec c
    jr nz, .next
    ret

; B: the block. Success means that it is protected.
flash_check_protection:
    with_chip check_protection

check_protection:
    calr find_block
    ret nz

; Sets Z if the block at XDE is protected.
test_protection:
    command FLASH_IDENTIFY
    cp (xde + 2), 1
    command FLASH_READ
    ret
