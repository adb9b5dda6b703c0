/* Programs that come without a cartridge. The library's BIOS can neither send nor receive one, so
 * each console gets a copy of it with our own code added (sdk/gba/bios), and the CPU runs that. */
#include "console/gba/gba.h"

#include "embedded_boot.h"

#include <mgba/internal/arm/isa-inlines.h>

/* The same address is in cmake/boot.cmake. */
enum { OUR_CODE = 0x2000, LISTEN = OUR_CODE, MULTIBOOT_CALL = OUR_CODE + 4 };

enum { IMAGE_ENTRY_POINT = BASE_WORKING_RAM + 0xC0 };

static void jump(struct ARMCore *cpu, int32_t address) {
    cpu->gprs[ARM_PC] = address;
    ARMWritePC(cpu);
}

void gba_extend_bios(struct gba_console *self) {
    struct GBAMemory *memory = &self->machine.board.memory;
    memcpy(self->bios, memory->bios, OUR_CODE);
    memcpy((uint8_t *)self->bios + OUR_CODE, multiboot_bin.data, multiboot_bin.size);
    memory->bios = self->bios;
}

void gba_listen_for_program(struct gba_console *self) {
    jump(&self->machine.cpu, LISTEN);
}

void gba_start_image(struct gba_console *self, struct bytes image) {
    memcpy(self->machine.board.memory.wram, image.data, image.size);
    jump(&self->machine.cpu, IMAGE_ENTRY_POINT);
}

void gba_call_multiboot(struct ARMCore *cpu) {
    ARMRaiseSWI(cpu);
    jump(cpu, MULTIBOOT_CALL);
}
