SECTIONS {
    . = 0x08000000;
    .text : { KEEP(*(.start)) *(.text*) *(.rodata*) . = ALIGN(4); }
    . = 0x03000000;
    .bss (NOLOAD) : { __bss_start = .; *(.bss*) *(COMMON) . = ALIGN(4); __bss_end = .; }
    .data : { *(.data*) }
    ASSERT(SIZEOF(.data) == 0, "initialised variables are not supported")
}
