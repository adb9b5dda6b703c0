pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

set(ROMS ${CMAKE_CURRENT_SOURCE_DIR}/roms)
# For both models, with an MBC3, 32 KiB of RAM and a clock.
set(FULL_CARTRIDGE -yc -yt 0x10 -ya 4)
add_gb_rom(chaos.gb SOURCES ${ROMS}/chaos_gb.c HEADER ${FULL_CARTRIDGE})
add_gb_rom(probe.gb SOURCES ${ROMS}/probe_gb.c HEADER ${FULL_CARTRIDGE})
add_gb_rom(saver.gb SOURCES ${ROMS}/saver_gb.c HEADER ${FULL_CARTRIDGE})
add_gba_rom(chaos.gba ${ROMS}/chaos_gba.c ${ROMS}/gba_calls.s)
add_gba_rom(probe.gba ${ROMS}/probe_gba.c ${ROMS}/gba_calls.s)
add_ngp_rom(chaos.ngp ${ROMS}/chaos_ngp.s)
add_gb_rom(talker.gb SOURCES ${ROMS}/talker_gb.c HEADER ${FULL_CARTRIDGE})
add_gba_rom(talker.gba ${ROMS}/talker_gba.c)
add_ngp_rom(talker.ngp ${ROMS}/talker_ngp.s)
add_gb_rom(four_player.gb SOURCES ${ROMS}/four_player_gb.c)
add_gb_rom(printer.gb SOURCES ${ROMS}/printer_gb.c)
add_gba_rom(waiter.gba ${ROMS}/waiter_gba.c)
add_gba_rom(modes.gba ${ROMS}/modes_gba.c)
add_gba_rom(sender.gba ${ROMS}/sender_gba.c ${ROMS}/gba_calls.s)
add_custom_command(
  OUTPUT ${ROM_DIR}/image.gba
  COMMAND ${ARM_GCC} -mcpu=arm7tdmi -nostdlib -Wl,-Ttext=0x02000000 ${ROMS}/image_gba.s
          -o ${ROM_DIR}/image.gba.elf
  COMMAND ${ARM_OBJCOPY} -O binary ${ROM_DIR}/image.gba.elf ${ROM_DIR}/image.gba
  DEPENDS ${ROMS}/image_gba.s
  VERBATIM)
set(TEST_ROMS chaos.gb chaos.gba chaos.ngp probe.gb probe.gba talker.gb talker.gba talker.ngp
              saver.gb four_player.gb printer.gb modes.gba sender.gba image.gba waiter.gba)
list(TRANSFORM TEST_ROMS PREPEND ${ROM_DIR}/)
add_custom_target(test_roms DEPENDS ${TEST_ROMS})

add_library(support STATIC support/files.c support/session.c support/pocket.c support/ports.c)
target_include_directories(support PUBLIC .)
target_link_libraries(support PUBLIC app)
target_compile_definitions(support PRIVATE BUILD_FOLDER="${PROJECT_BINARY_DIR}"
                                           SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
add_dependencies(support probe_roms test_roms linkcable as900)

add_executable(two_consoles ${PROJECT_SOURCE_DIR}/examples/two_consoles.c)
target_link_libraries(two_consoles cable)

add_executable(outside_roms outside_roms.c)
target_link_libraries(outside_roms support PkgConfig::CMOCKA)

add_executable(outside_ports outside_ports.c)
target_link_libraries(outside_ports support PkgConfig::CMOCKA)

add_executable(outside_z80 outside_z80.c)
target_link_libraries(outside_z80 support)

file(GLOB TEST_SOURCES CONFIGURE_DEPENDS test_*.c */test_*.c)
foreach(source ${TEST_SOURCES})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_include_directories(${name} PRIVATE .)
  target_compile_options(${name} PRIVATE -O0) # the time goes in what they call
  if(source MATCHES "/cable/test_[^/]*$")
    target_link_libraries(${name} cable PkgConfig::CMOCKA)
  else()
    target_link_libraries(${name} support PkgConfig::CMOCKA)
  endif()
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 400)
endforeach()
# The longest start first.
set_tests_properties(test_rooms test_timeline test_online_commands test_window test_matches
                     test_command_line PROPERTIES COST 10)
add_dependencies(test_install manual cable_shared linkcable_libretro)
add_library(online_table STATIC online/table.c)
target_link_libraries(online_table support)
target_link_libraries(test_matches online_table)
target_link_libraries(test_lobby online_table)
target_link_options(test_timeline PRIVATE -Wl,--wrap=lc_cable_horizon,--wrap=lc_cable_is_steady)
target_include_directories(test_libretro SYSTEM PRIVATE ${LIBRETRO})
target_sources(test_libretro PRIVATE libretro/host.c)
target_compile_definitions(test_libretro PRIVATE CORE_PATH="$<TARGET_FILE:linkcable_libretro>")
target_link_libraries(test_libretro ${CMAKE_DL_LIBS})
add_dependencies(test_libretro linkcable_libretro)
