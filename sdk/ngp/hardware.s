; The Neo Geo Pocket's addresses, for the BIOS and for cartridges.

; The CPU's timers.
TRUN            equ 0x20
TRUN_PRRUN      equ 0x80
TREG0           equ 0x22
TREG1           equ 0x23
T01MOD          equ 0x24
TFFCR           equ 0x25
TREG2           equ 0x26
TREG3           equ 0x27
T23MOD          equ 0x28
TRDC            equ 0x29
TREG4           equ 0x30
TREG5           equ 0x32
CAP1            equ 0x34
T4MOD           equ 0x38

; The link port.
SC0BUF          equ 0x50
SC0CR           equ 0x51
SC0MOD          equ 0x52
SC0MOD_RXE_BIT  equ 5
BR0CR           equ 0x53
LINK_STATUS     equ 0xB1
NO_PEER_BIT     equ 2
LINK_RTS        equ 0xB2
RTS_OFF_BIT     equ 0

ADREG0          equ 0x60
ADMOD           equ 0x6D
WDMOD           equ 0x6E
WDCR            equ 0x6F
WDCR_CLEAR      equ 0x4E

; Interrupt levels, two to a register, and what starts each micro-DMA channel.
INTE0AD         equ 0x70
INTE45          equ 0x71
INTET10         equ 0x73
INTET32         equ 0x74
INTET54         equ 0x75
INTES0          equ 0x77
INTETC01        equ 0x79
INTETC23        equ 0x7A
DMA0V           equ 0x7C

CLOCK_GEAR      equ 0x80
RTC_CONTROL     equ 0x90
RTC_DATE        equ 0x91        ; year, month, day, hour, minute, second, weekday
RTC_ALARM       equ 0x98        ; day, hour, minute

PSG_RIGHT       equ 0xA0
PSG_LEFT        equ 0xA1
DAC_LEFT        equ 0xA2
DAC_RIGHT       equ 0xA3
SOUND_SWITCH    equ 0xB8
Z80_SWITCH      equ 0xB9
SWITCH_ON       equ 0x55
SWITCH_OFF      equ 0xAA
Z80_NMI         equ 0xBA
MAILBOX         equ 0xBC

BUTTONS         equ 0xB0
UP_BIT          equ 0
DOWN_BIT        equ 1
LEFT_BIT        equ 2
RIGHT_BIT       equ 3

WORK_RAM        equ 0x4000
SHARED_RAM      equ 0x7000

; What the BIOS keeps for games to read.
SYSTEM_RAM      equ 0x6C00      ; the stack grows down from here
SEND_COUNT      equ 0x6D00
RECEIVE_COUNT   equ 0x6D01
BATTERY         equ 0x6F80
SYSTEM_BUTTONS  equ 0x6F82
USER_BOOT       equ 0x6F84
LANGUAGE        equ 0x6F87
OS_VERSION      equ 0x6F91
COLOUR_MODE     equ 0x6F95

; Where games put their handlers.
USER_VECTORS    equ 0x6FB8      ; SWI 3 to 6
ALARM_VECTOR    equ 0x6FC8
VBLANK_VECTOR   equ 0x6FCC
Z80_VECTOR      equ 0x6FD0
TIMER_VECTORS   equ 0x6FD4
RECEIVE_VECTOR  equ 0x6FE4
SEND_VECTOR     equ 0x6FE8
DMA_VECTORS     equ 0x6FF0

VIDEO_INTERRUPTS equ 0x8000
WINDOW_ORIGIN   equ 0x8002
WINDOW_SIZE     equ 0x8004
RAS_H           equ 0x8008
RAS_V           equ 0x8009
VIDEO_CONTROL   equ 0x8012
SPRITE_OFFSET   equ 0x8020
PLANE_ORDER     equ 0x8030
PLANE_1_SCROLL  equ 0x8032
MONO_PALETTES   equ 0x8100
BACKGROUND      equ 0x8118
SPRITE_COLOURS  equ 0x8200
PLANE_1_COLOURS equ 0x8280
PLANE_2_COLOURS equ 0x8300
MONO_COLOURS    equ 0x8380
BACKGROUND_COLOURS equ 0x83E0
WINDOW_COLOURS  equ 0x83F0
LED             equ 0x8400
VIDEO_MODE      equ 0x87E2
MODE_MONO_BIT   equ 7
VIDEO_UNLOCK    equ 0x87F0
SPRITES         equ 0x8800
SPRITE_PALETTES equ 0x8C00
PLANE_1_MAP     equ 0x9000
PLANE_2_MAP     equ 0x9800
CHARACTERS      equ 0xA000

CARTRIDGE       equ 0x200000
SECOND_CHIP     equ 0x800000

; The BIOS's calls. Each takes its arguments, and gives its results, in register bank 3.
SYSTEM_CALLS    equ 0xFFFE00
VECT_SHUTDOWN           equ 0x00
VECT_CLOCKGEARSET       equ 0x01
VECT_RTCGET             equ 0x02
VECT_INTLVSET           equ 0x04
VECT_SYSFONTSET         equ 0x05
VECT_FLASHWRITE         equ 0x06
VECT_FLASHALLERS        equ 0x07
VECT_FLASHERS           equ 0x08
VECT_ALARMSET           equ 0x09
VECT_ALARMDOWNSET       equ 0x0B
VECT_FLASHPROTECT       equ 0x0D
VECT_GEMODESET          equ 0x0E
VECT_COMINIT            equ 0x10
VECT_COMSENDSTART       equ 0x11
VECT_COMRECIVESTART     equ 0x12
VECT_COMCREATEDATA      equ 0x13
VECT_COMGETDATA         equ 0x14
VECT_COMONRTS           equ 0x15
VECT_COMOFFRTS          equ 0x16
VECT_COMSENDSTATUS      equ 0x17
VECT_COMRECIVESTATUS    equ 0x18
VECT_COMCREATEBUFDATA   equ 0x19
VECT_COMGETBUFDATA      equ 0x1A

SYS_SUCCESS     equ 0x00
SYS_FAILURE     equ 0xFF
COM_BUF_OK      equ 0x00
COM_BUF_EMPTY   equ 0x01
COM_BUF_OVER    equ 0xFF
