/* What the test ROMs and the tests agree on. */
#ifndef TESTS_ROMS_PROBE_H
#define TESTS_ROMS_PROBE_H

/* Tests patch this header byte: a seed for the chaos ROMs, and a job for the Advance's probe. */
#define GB_SETTING_OFFSET 0x14C
#define GBA_SETTING_OFFSET 0xBC
#define NGP_SETTING_OFFSET 0x22

enum probe_job {
    PROBE_SRAM,
    PROBE_FLASH,
    PROBE_FLASH_BANK_1,
    PROBE_EEPROM,
    PROBE_LARGE_EEPROM,
    PROBE_BIOS_MATHS,
    PROBE_OPEN_BUS,
    PROBE_SIGNALS
};

/* A probe counts its starts in the first byte of its save that it uses, and shows the count here,
 * followed by its clock. The Game Boy's also notes every button that it sees, in the second. */
#define GB_RESULTS 0xD000
#define GBA_RESULTS 0x02000000

/* At each save, saver.gb counts up the first byte of every page of its save. */
#define SAVER_PAGE 256

#define PROBE_DMA_WORD 0x5EED1234U
#define PROBE_OPEN_BUS_READS 2000
#define PROBE_SIGNAL_COUNT 64

#endif
