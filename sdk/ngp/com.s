; The kit's COM calls, for as900. It has no linker, so it passes over the lines meant for Toshiba's.

macro module name
endm

macro public name
endm

macro LK_COM_CODE attributes
endm

macro end
endm

    include "../kit/lk_ngp_com.asm"
