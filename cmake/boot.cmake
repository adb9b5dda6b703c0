# Our part of the Advance's BIOS, linked for the place that gba_multiboot.c gives it.
file(GLOB GBA_BIOS_SOURCES CONFIGURE_DEPENDS ${SDK}/gba/bios/*.s)
add_custom_command(
  OUTPUT ${ROM_DIR}/multiboot.bin
  COMMAND ${ARM_GCC} -mcpu=arm7tdmi -nostdlib -Wa,--fatal-warnings -Wa,-I${SDK}/gba/bios
          -Wl,-Ttext=0x2000 ${SDK}/gba/bios/bios.s -o ${ROM_DIR}/multiboot.elf
  COMMAND ${ARM_OBJCOPY} -O binary ${ROM_DIR}/multiboot.elf ${ROM_DIR}/multiboot.bin
  DEPENDS ${GBA_BIOS_SOURCES}
  VERBATIM)
add_embedded_files(embedded_boot ${ROM_DIR} multiboot.bin)
