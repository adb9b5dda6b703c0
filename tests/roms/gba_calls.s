@ What the test ROMs cannot say in C.
        .text
        .thumb

        .macro  function name
        .global \name
        .thumb_func
\name:
        .endm

function bios_bg_affine_set
        swi     0x0E
        bx      lr

function bios_obj_affine_set
        swi     0x0F
        bx      lr

function bios_midi_key_to_frequency
        swi     0x1F
        bx      lr

function bios_multiboot
        swi     0x25
        bx      lr

@ The read is the first instruction after the transfer, and finds its word still on the bus.
function read_open_bus_after_dma
        ldr     r3, =0x040000D4
        str     r0, [r3]
        str     r1, [r3, #4]
        ldr     r2, =0x84000001         @ one word, now
        ldr     r1, =0x10000000
        str     r2, [r3, #8]
        ldr     r0, [r1]
        bx      lr

function copy_block
        ldmia   r0, {r0, r2, r3}
        stmia   r1!, {r0, r2, r3}
        bx      lr
