# The ROMs and libraries that the kit's tests need.
set(KIT_TESTS ${PROJECT_SOURCE_DIR}/tests/kit)
set(EXERCISER ${KIT_TESTS}/roms/exerciser.c)

add_gb_rom(exerciser.gb SOURCES ${EXERCISER} ${KIT_TESTS}/roms/exerciser_gb.c ${GB_KIT_SOURCES})
add_gba_rom(exerciser.gba ${EXERCISER} ${KIT_TESTS}/roms/exerciser_gba.c ${GBA_KIT_SOURCES}
            OPTIONS -DLK_INPUT_SIZE=2)
add_gb_rom(port.gb SOURCES ${KIT_TESTS}/roms/port_gb.c ${KIT}/lk_gb_port.c)
add_gba_rom(port.gba ${KIT_TESTS}/roms/port_gba.c ${KIT}/lk_gba_port.c)
add_custom_target(kit_roms DEPENDS ${ROM_DIR}/exerciser.gb ${ROM_DIR}/exerciser.gba
                                   ${ROM_DIR}/port.gb ${ROM_DIR}/port.gba)
add_dependencies(support kit_roms)

# All of the kit must be strict C89, whichever console it is for.
file(GLOB EVERY_KIT_SOURCE CONFIGURE_DEPENDS ${KIT}/*.c)
add_library(kit_as_c89 OBJECT ${EVERY_KIT_SOURCE})
set_target_properties(kit_as_c89 PROPERTIES C_STANDARD 90 C_EXTENSIONS OFF)

# The kit's state is global, so each hosted Pocket is a shared library with a copy of its own.
add_library(hosted_kit OBJECT ${KIT_SOURCES} ${KIT}/lk_ngp_pipe.c ${EXERCISER})
set_target_properties(hosted_kit PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
target_include_directories(hosted_kit PUBLIC ${KIT} include tests)
target_compile_definitions(hosted_kit PUBLIC LK_MAX_PAYLOAD=32)
foreach(pocket first_pocket second_pocket)
  add_library(${pocket} SHARED ${KIT_TESTS}/hosted_pocket.c)
  set_target_properties(${pocket} PROPERTIES C_VISIBILITY_PRESET hidden)
  target_compile_definitions(${pocket} PRIVATE THIS_POCKET=${pocket})
  target_link_libraries(${pocket} PRIVATE hosted_kit)
endforeach()

add_library(kit_table STATIC ${KIT_TESTS}/table.c)
target_include_directories(kit_table PUBLIC ${KIT})
target_link_libraries(kit_table PUBLIC support first_pocket second_pocket)

add_executable(kit_costs ${KIT_TESTS}/costs.c)
target_link_libraries(kit_costs kit_table)

target_link_libraries(test_kit_frames kit_frames)
target_link_libraries(test_kit_wire kit_frames)
target_sources(test_kit_wire PRIVATE ${KIT}/lk_session.c ${KIT}/lk_ngp_pipe.c)
target_link_libraries(test_demo_rules kit_frames)
target_sources(test_demo_rules PRIVATE ${SDK}/demo/game.c)
foreach(test test_kit_session test_kit_lockstep test_kit_drivers test_demo)
  target_link_libraries(${test} kit_table)
endforeach()
foreach(test test_demo test_tutorial)
  target_compile_definitions(${test} PRIVATE ROM_FOLDER="${ROM_DIR}"
                                             SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
endforeach()
