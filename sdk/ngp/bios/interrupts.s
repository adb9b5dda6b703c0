; Every interrupt comes here first, and goes on to the game's handler, which ends with RETI.

; Through the stack, since no register may change.
macro go_through vector
    pushw (vector + 2)
    pushw (vector)
    ret
endm

on_swi_3:    go_through USER_VECTORS
on_swi_4:    go_through USER_VECTORS + 4
on_swi_5:    go_through USER_VECTORS + 8
on_swi_6:    go_through USER_VECTORS + 12
on_alarm:    go_through ALARM_VECTOR
on_z80:      go_through Z80_VECTOR
on_timer_0:  go_through TIMER_VECTORS
on_timer_1:  go_through TIMER_VECTORS + 4
on_timer_2:  go_through TIMER_VECTORS + 8
on_timer_3:  go_through TIMER_VECTORS + 12
on_received: go_through RECEIVE_VECTOR
on_sent:     go_through SEND_VECTOR
on_dma_0:    go_through DMA_VECTORS
on_dma_1:    go_through DMA_VECTORS + 4
on_dma_2:    go_through DMA_VECTORS + 8
on_dma_3:    go_through DMA_VECTORS + 12

on_vblank:
    ld (WDCR), WDCR_CLEAR
    ld (SYSTEM_BUTTONS), (BUTTONS)
    bit GEAR_REGAINS_BIT, (GEAR_SETTING)
    jr z, .to_the_game
    cp (SYSTEM_BUTTONS), 0
    jr eq, .to_the_game
    ld (CLOCK_GEAR), 0
    ld (GEAR_SETTING), 0
.to_the_game:
    go_through VBLANK_VECTOR

; SWI 1 makes the call whose number is in RW3, with interrupts masked.
on_system_call:
    di
    ldf 3
    push xix
    ld xix, SYSTEM_CALLS
    ld ixl, w
    sll 2, ixl
    ld xix, (xix)
    call xix
    pop xix
    reti
