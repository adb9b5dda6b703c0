/* The Advance's registers, and the start-up code (start.s) that our ROMs share. */
#ifndef GBA_HARDWARE_H
#define GBA_HARDWARE_H

#include <stdint.h>

#define BYTES(address) ((volatile uint8_t *)(address))
#define HALFWORDS(address) ((volatile uint16_t *)(address))
#define WORDS(address) ((volatile uint32_t *)(address))

#define BACKGROUND_PALETTE HALFWORDS(0x05000000)
#define OBJECT_PALETTE HALFWORDS(0x05000200)
#define BACKGROUND_TILES WORDS(0x06000000)
#define OBJECT_TILES WORDS(0x06010000)
#define OAM HALFWORDS(0x07000000)
#define SAVE_CHIP BYTES(0x0E000000)

#define DISPCNT (*HALFWORDS(0x04000000))
#define DISPSTAT (*HALFWORDS(0x04000004))
#define VCOUNT (*HALFWORDS(0x04000006))
#define BG0CNT (*HALFWORDS(0x04000008))
#define SOUND2CNT_L (*HALFWORDS(0x04000068))
#define SOUND2CNT_H (*HALFWORDS(0x0400006C))
#define SOUNDCNT_L (*HALFWORDS(0x04000080))
#define SOUNDCNT_H (*HALFWORDS(0x04000082))
#define SOUNDCNT_X (*HALFWORDS(0x04000084))
#define DMA3SAD (*WORDS(0x040000D4))
#define DMA3DAD (*WORDS(0x040000D8))
#define DMA3CNT (*WORDS(0x040000DC))
#define TM0CNT_L (*HALFWORDS(0x04000100))
#define TM0CNT_H (*HALFWORDS(0x04000102))
#define SIOMULTI HALFWORDS(0x04000120)
#define SIODATA32 (*WORDS(0x04000120))
#define SIOCNT (*HALFWORDS(0x04000128))
#define SIOMLT_SEND (*HALFWORDS(0x0400012A))
#define SIODATA8 (*BYTES(0x0400012A))
#define KEYINPUT (*HALFWORDS(0x04000130))
#define RCNT (*HALFWORDS(0x04000134))
#define IE (*HALFWORDS(0x04000200))
#define IF (*HALFWORDS(0x04000202))
#define IME (*HALFWORDS(0x04000208))

#define DISPCNT_BG0 0x0100
#define DISPCNT_OBJECTS 0x1000
#define DISPSTAT_VBLANK_IRQ 0x0008
#define SOUND_RESTART 0x8000
#define SOUNDCNT_X_ON 0x0080
#define DMA_ENABLE 0x80000000U
#define DMA_AT_HBLANK 0x20000000U
#define TIMER_ENABLE 0x0080
#define SIOCNT_INTERNAL_CLOCK 0x0001
#define SIOCNT_2MHZ 0x0002
#define SIOCNT_IDLE_SO 0x0008
#define SIOCNT_32_BIT 0x1000
#define SIOCNT_115200 0x0003
#define SIOCNT_SI 0x0004
#define SIOCNT_SD 0x0008
#define SIOCNT_ID 0x0030
#define SIOCNT_ID_SHIFT 4
#define SIOCNT_ERROR 0x0040
#define SIOCNT_BUSY 0x0080
#define SIOCNT_MULTIPLAYER 0x2000
#define SIOCNT_UART 0x3000
#define SIOCNT_CTS 0x0004
#define SIOCNT_SEND_FULL 0x0010
#define SIOCNT_RECEIVE_EMPTY 0x0020
#define SIOCNT_8_BIT 0x0080
#define SIOCNT_FIFO 0x0100
#define SIOCNT_SEND_ENABLE 0x0400
#define SIOCNT_RECEIVE_ENABLE 0x0800
#define SIOCNT_IRQ 0x4000
#define RCNT_SO 0x0008
#define RCNT_SO_OUTPUT 0x0080
#define RCNT_SI_IRQ 0x0100
#define RCNT_GENERAL_PURPOSE 0x8000
#define INTERRUPT_VBLANK 0x0001
#define INTERRUPT_SERIAL 0x0080

/* The ROM provides these. The interrupts in `raised` have been acknowledged. */
int main(void);
void on_interrupt(unsigned raised);

void halt(void);

/* `control` holds the count, and any flags beyond DMA_ENABLE. */
static inline void copy_by_dma(const volatile void *from, volatile void *to, uint32_t control) {
    DMA3CNT = 0;
    DMA3SAD = (uint32_t)(uintptr_t)from;
    DMA3DAD = (uint32_t)(uintptr_t)to;
    DMA3CNT = DMA_ENABLE | control;
}

#endif
