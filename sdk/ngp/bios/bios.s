; linkcable's BIOS for the Neo Geo Pocket and Color. It starts the cartridge at once, with no menus.
;
; A system call runs in register bank 3. It keeps XIX, XIY and XIZ, and may change that bank's XWA,
; XBC and XDE.

    include "../hardware.s"

; The BIOS's own variables, where a console's BIOS has them, since some games look.
GAME_HEADER     equ 0x6C00      ; the entry point, the catalogue number and the title
LEVEL_COPIES    equ 0x6C24      ; of the INTE registers, whose levels a console cannot read back
GAME_PRESENT    equ 0x6C55
CHIP_TYPES      equ 0x6C58      ; 1 to 3 for 4, 8 and 16 Mbit, or 0 for no chip
STARTED_MARKS   equ 0x6C7A
LAST_GAME       equ 0x6E82
SYSTEM_STATE    equ 0x6F83
GEAR_SETTING    equ 0x6F88
GEAR_REGAINS_BIT equ 7          ; a button brings back full speed
GAME_CHIP_TYPES equ 0x6F92

    org 0xFF0000
    include "start.s"
    include "interrupts.s"
    include "system.s"
    include "flash.s"
    include "font.s"

    ; Games are started with XIY pointing here, as on a console.
    org 0xFF23DF
unhandled:
    reti

    include "serial.s"

    org SYSTEM_CALLS
    dd shut_down, set_clock_gear, get_date, no_call
    dd set_interrupt_level, load_font, flash_write, flash_erase_chip
    dd flash_erase_block, set_alarm, no_call, set_alarm
    dd flash_check_protection, flash_protect, set_video_mode, no_call
    dd com_init, com_send_start, com_receive_start, com_create_data
    dd com_get_data, com_rts_on, com_rts_off, com_send_status
    dd com_receive_status, com_create_block, com_get_block
    rept (0xFFFF00 - $) / 4
    dd no_call
    endr

    dd reset, on_system_call, shut_down, on_swi_3
    dd on_swi_4, on_swi_5, on_swi_6, shut_down
    dd unhandled, unhandled, on_alarm, on_vblank            ; the power button and the watchdog
    dd on_z80, unhandled, unhandled, unhandled
    dd on_timer_0, on_timer_1, on_timer_2, on_timer_3
    dd unhandled, unhandled, unhandled, unhandled           ; the 16-bit timers
    dd on_received, on_sent, unhandled, unhandled
    dd unhandled, on_dma_0, on_dma_1, on_dma_2
    dd on_dma_3
    fill 0x1000000 - $
