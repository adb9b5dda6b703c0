# Builds our own ROMs from source, into roms/ of the build folder.
find_program(SDCC sdcc REQUIRED)
find_program(SDAS sdasgb REQUIRED)
find_program(MAKEBIN makebin REQUIRED)
find_program(ARM_GCC arm-none-eabi-gcc REQUIRED)
find_program(ARM_OBJCOPY arm-none-eabi-objcopy REQUIRED)

set(SDK ${PROJECT_SOURCE_DIR}/sdk)
set(KIT ${SDK}/kit)
set(ROM_DIR ${PROJECT_BINARY_DIR}/roms)
file(GLOB_RECURSE ROM_HEADERS CONFIGURE_DEPENDS ${SDK}/*.h ${PROJECT_SOURCE_DIR}/tests/roms/*.h
     ${PROJECT_SOURCE_DIR}/tests/kit/roms/*.h)
file(GLOB_RECURSE NGP_SOURCES CONFIGURE_DEPENDS ${SDK}/*.s ${SDK}/*.asm
     ${PROJECT_SOURCE_DIR}/tests/roms/*.s)
file(MAKE_DIRECTORY ${ROM_DIR})

set(KIT_SOURCES ${KIT}/lk_frame.c ${KIT}/lk_session.c ${KIT}/lk_lockstep.c)
set(GB_KIT_SOURCES ${KIT_SOURCES} ${KIT}/lk_stream.c ${KIT}/lk_gb_port.c ${KIT}/lk_gb_pipe.c)
set(GBA_KIT_SOURCES ${KIT_SOURCES} ${KIT}/lk_stream.c ${KIT}/lk_gba_port.c ${KIT}/lk_gba_pipe.c)

# add_gb_rom(NAME.gb SOURCES files... [HEADER makebin options...])
# The peephole pass of SDCC 4.2 drops and garbles writes to volatile registers, so it is off.
function(add_gb_rom name)
  cmake_parse_arguments(ROM "" "" "SOURCES;HEADER" ${ARGN})
  set(work ${ROM_DIR}/${name}.parts)
  file(MAKE_DIRECTORY ${work})
  set(objects)
  foreach(source ${ROM_SOURCES})
    get_filename_component(stem ${source} NAME_WE)
    list(APPEND objects ${work}/${stem}.rel)
    add_custom_command(
      OUTPUT ${work}/${stem}.rel
      COMMAND ${SDCC} -msm83 --no-peep --Werror -I${SDK} -I${KIT}
              -c ${source} -o ${work}/${stem}.rel
      DEPENDS ${source} ${ROM_HEADERS}
      VERBATIM)
  endforeach()
  add_custom_command(
    OUTPUT ${ROM_DIR}/${name}
    COMMAND ${SDAS} -o ${work}/start.rel ${SDK}/gb/start.s
    COMMAND ${SDCC} -msm83 --no-std-crt0 --code-loc 0x200 --data-loc 0xC000
            ${work}/start.rel ${objects} -o ${work}/rom.ihx
    COMMAND ${CMAKE_COMMAND} -E copy ${work}/rom.noi ${ROM_DIR}/${name}.noi
    COMMAND ${MAKEBIN} -Z -yN -yn LINKCABLE ${ROM_HEADER} ${work}/rom.ihx ${ROM_DIR}/${name}
    DEPENDS ${objects} ${SDK}/gb/start.s
    VERBATIM)
endfunction()

# add_gba_rom(NAME.gba files... [OPTIONS compiler options...])
function(add_gba_rom name)
  cmake_parse_arguments(ROM "" "" "OPTIONS" ${ARGN})
  add_custom_command(
    OUTPUT ${ROM_DIR}/${name}
    COMMAND ${ARM_GCC} -mcpu=arm7tdmi -mthumb -O2 -Wall -Wextra -Werror -ffreestanding -nostdlib
            -I${SDK} -I${KIT} ${ROM_OPTIONS} -T ${SDK}/gba/rom.ld ${SDK}/gba/start.s
            ${ROM_UNPARSED_ARGUMENTS} -lgcc -o ${ROM_DIR}/${name}.elf
    COMMAND ${ARM_OBJCOPY} -O binary ${ROM_DIR}/${name}.elf ${ROM_DIR}/${name}
    DEPENDS ${ROM_UNPARSED_ARGUMENTS} ${ROM_HEADERS} ${SDK}/gba/start.s ${SDK}/gba/rom.ld
    VERBATIM)
endfunction()

# add_ngp_rom(NAME.ngp file [assembler options...])
function(add_ngp_rom name source)
  add_custom_command(
    OUTPUT ${ROM_DIR}/${name}
    COMMAND as900 ${source} -I ${SDK} ${ARGN} -o ${ROM_DIR}/${name} -s ${ROM_DIR}/${name}.sym
    DEPENDS as900 ${NGP_SOURCES}
    VERBATIM)
endfunction()
