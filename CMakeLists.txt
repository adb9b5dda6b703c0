cmake_minimum_required(VERSION 4.4)
project(linkcable VERSION 0.2.0 LANGUAGES C)

option(LINKCABLE_ROOMS "Play through room servers, if libnice and libmosquitto are there" ON)
option(LINKCABLE_TESTS "Build the tests and the benchmark too" OFF)
option(LINKCABLE_TIMED "Build the benchmarks as the program is built for users" OFF)
option(LINKCABLE_STRICT "Treat warnings as errors" OFF)
option(LINKCABLE_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)
option(LINKCABLE_FUZZ "Build the fuzz targets for libFuzzer, which needs clang" OFF)

if(NOT (CMAKE_C_COMPILER_ID STREQUAL GNU AND CMAKE_C_COMPILER_VERSION VERSION_GREATER_EQUAL 16) AND
   NOT (CMAKE_C_COMPILER_ID STREQUAL Clang AND CMAKE_C_COMPILER_VERSION VERSION_GREATER_EQUAL 22))
  message(FATAL_ERROR "linkcable needs GCC 16 or clang 22, and ${CMAKE_C_COMPILER} is "
                      "${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}. Run 'make clean', and "
                      "name a newer compiler in CC.")
endif()

# The cable library and the on-console kit go into other people's builds, and set older standards.
set(CMAKE_C_STANDARD 23)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# All of the engine also goes into the libretro core.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
# No build type: assertions stay on, since a late interrupt must never pass unseen.
add_compile_options(-O2 -g1 -fno-plt -fno-semantic-interposition -Wall -Wextra -Wpedantic
                    -Wconversion -Wshadow -Wformat=2 -Wstrict-prototypes -Wmissing-prototypes
                    -Wundef -Wvla -Wwrite-strings)
# Enums name plain numbers here, which clang's -Wconversion would not have mixed.
add_compile_options("$<$<C_COMPILER_ID:Clang>:-Wno-enum-float-conversion;-Wno-enum-enum-conversion>")
set(CMAKE_COMPILE_WARNING_AS_ERROR ${LINKCABLE_STRICT})
if(LINKCABLE_SANITIZE)
  add_compile_options(-O1 -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()
if(LINKCABLE_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

add_subdirectory(src/cable)

# Optimising across files gains up to a seventh, but the tests' eighty programs would take minutes to
# link, and clang would need its own archiver. The cable library stays ordinary code, for any compiler.
if(CMAKE_C_COMPILER_ID STREQUAL GNU AND (LINKCABLE_TIMED OR NOT LINKCABLE_TESTS))
  set(CMAKE_INTERPROCEDURAL_OPTIMIZATION ON)
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(ENGINE_PACKAGES REQUIRED IMPORTED_TARGET libarchive libpng libxxhash zlib libmd
                  jansson libsodium)
pkg_check_modules(APP_PACKAGES REQUIRED IMPORTED_TARGET sdl2 pangocairo glib-2.0 inih lua5.4)
pkg_check_modules(ROOM_PACKAGES IMPORTED_TARGET nice libmosquitto)
find_package(Threads REQUIRED)
find_library(MGBA mgba REQUIRED)

file(GLOB BASE_SOURCES CONFIGURE_DEPENDS src/base/*.c)
add_library(base STATIC ${BASE_SOURCES})
target_include_directories(base PUBLIC src)
target_compile_definitions(base PUBLIC _GNU_SOURCE)

file(GLOB ASSEMBLER_SOURCES CONFIGURE_DEPENDS tools/assembler/*.c)
list(FILTER ASSEMBLER_SOURCES EXCLUDE REGEX "/main\\.c$")
add_library(assembler STATIC ${ASSEMBLER_SOURCES} src/files/disk.c)
target_include_directories(assembler INTERFACE tools/assembler)
target_link_libraries(assembler PUBLIC base)
add_executable(as900 tools/assembler/main.c)
target_link_libraries(as900 assembler)

include(cmake/embed.cmake)
include(cmake/roms.cmake)
add_ngp_rom(bios.ngp ${SDK}/ngp/bios/bios.s)
add_embedded_files(embedded_bios ${ROM_DIR} bios.ngp)
include(cmake/boot.cmake)

# Everything below the front ends.
file(GLOB_RECURSE ENGINE_SOURCES CONFIGURE_DEPENDS
     src/console/*.c src/rig/*.c src/files/*.c src/net/*.c src/trace/*.c src/runner/*.c)
if(LINKCABLE_ROOMS AND ROOM_PACKAGES_FOUND)
  list(FILTER ENGINE_SOURCES EXCLUDE REGEX "/net/rooms/absent\\.c$")
  set(ROOM_LIBRARIES PkgConfig::ROOM_PACKAGES)
else()
  list(FILTER ENGINE_SOURCES EXCLUDE REGEX "/net/rooms/(meeting|path|room)\\.c$")
endif()
add_library(engine STATIC ${ENGINE_SOURCES})
target_link_libraries(engine PUBLIC base cable kit_frames embedded_bios embedded_boot embedded_roms m ${MGBA}
                                    Threads::Threads PkgConfig::ENGINE_PACKAGES ${ROOM_LIBRARIES})

# The kit's frame parser, for reading its traffic on the host.
add_library(kit_frames STATIC ${KIT}/lk_frame.c)
target_include_directories(kit_frames PUBLIC ${KIT})
set_target_properties(kit_frames PROPERTIES C_STANDARD 90 C_EXTENSIONS OFF)

set(DEMO_SOURCES main.c game.c view.c screens.c art.c sound.c ../font/font.c)
list(TRANSFORM DEMO_SOURCES PREPEND ${SDK}/demo/)
add_gb_rom(demo.gb SOURCES ${DEMO_SOURCES} ${SDK}/demo/gb_console.c ${GB_KIT_SOURCES} HEADER -yc)
add_gba_rom(demo.gba ${DEMO_SOURCES} ${SDK}/demo/gba_console.c ${GBA_KIT_SOURCES})
add_ngp_rom(demo.ngp ${SDK}/demo/ngp_demo.s)
add_embedded_files(embedded_roms ${ROM_DIR} demo.gb demo.gba demo.ngp)
include(cmake/probes.cmake)

add_embedded_files(embedded_lua ${PROJECT_SOURCE_DIR}/src/app/lab
                   console.lua globals.lua peer.lua start.lua symbols.lua)
file(GLOB_RECURSE APP_SOURCES CONFIGURE_DEPENDS src/app/*.c)
list(FILTER APP_SOURCES EXCLUDE REGEX "/main\\.c$")
add_library(app STATIC ${APP_SOURCES})
target_include_directories(app PUBLIC sdk)
target_link_libraries(app PUBLIC engine embedded_lua PkgConfig::APP_PACKAGES)

add_executable(linkcable src/app/main.c)
target_compile_definitions(linkcable PRIVATE LINKCABLE_VERSION="${PROJECT_VERSION}")
target_link_libraries(linkcable PRIVATE app)

include(cmake/libretro.cmake)

include(cmake/install.cmake)

if(LINKCABLE_TESTS)
  enable_testing()
  add_subdirectory(tests)
  include(cmake/kit.cmake)
  include(cmake/fuzz.cmake)
  add_executable(relay bench/relay.c)
  target_link_libraries(relay support)
  file(GLOB BENCH_SOURCES CONFIGURE_DEPENDS bench/*.c)
  list(FILTER BENCH_SOURCES EXCLUDE REGEX "/relay\\.c$")
  add_executable(bench ${BENCH_SOURCES})
  add_dependencies(bench linkcable_libretro)
  target_include_directories(bench SYSTEM PRIVATE ${LIBRETRO})
  target_link_libraries(bench support ${CMAKE_DL_LIBS})
endif()
