# The probe ROMs of docs/probes.md. PROBE_ROMS lists their paths.
set(PROBES ${SDK}/probes)
set(PROBE_REPORT ${PROBES}/report.c ${SDK}/font/font.c)
set(PROBE_ROMS)
foreach(kind alone linked)
  add_gb_rom(probe-${kind}.gb SOURCES ${PROBES}/gb_${kind}.c ${PROBES}/gb_screen.c ${PROBE_REPORT}
             HEADER -yc)
  add_gba_rom(probe-${kind}.gba ${PROBES}/gba_${kind}.c ${PROBES}/gba_screen.c
              ${PROBES}/gba_stopwatch.c ${PROBE_REPORT})
  add_ngp_rom(probe-${kind}.ngp ${PROBES}/ngp_${kind}.s)
  foreach(console gb gba ngp)
    list(APPEND PROBE_ROMS ${ROM_DIR}/probe-${kind}.${console})
  endforeach()
endforeach()
add_custom_target(probe_roms ALL DEPENDS ${PROBE_ROMS})
