; The BIOS's COM calls for C, in Toshiba's syntax. lk_ngp.h declares them.
;
; Arguments are on the stack, the first nearest, and a byte takes two. Results are in L or HL.
; XIX, XIY, XIZ, the register bank and the interrupt mask come back as they were.

        module  lk_ngp_com

        public  _lk_com_init
        public  _lk_com_send_start
        public  _lk_com_recv_start
        public  _lk_com_create_data
        public  _lk_com_get_data
        public  _lk_com_rts_on
        public  _lk_com_rts_off
        public  _lk_com_send_status
        public  _lk_com_recv_status
        public  _lk_com_send_block
        public  _lk_com_get_block
        public  _lk_com_has_peer

LK_SYSTEM_CALLS         equ     0xFFFE00
LK_COMINIT              equ     0x10
LK_COMSENDSTART         equ     0x11
LK_COMRECIVESTART       equ     0x12
LK_COMCREATEDATA        equ     0x13
LK_COMGETDATA           equ     0x14
LK_COMONRTS             equ     0x15
LK_COMOFFRTS            equ     0x16
LK_COMSENDSTATUS        equ     0x17
LK_COMRECIVESTATUS      equ     0x18
LK_COMCREATEBUFDATA     equ     0x19
LK_COMGETBUFDATA        equ     0x1A
LK_COM_BUF_OK           equ     0x00
LK_LINK_STATUS          equ     0xB1
LK_NO_PEER_BIT          equ     2

LK_COM_CODE section code large

_lk_com_init:
        ld      a, LK_COMINIT
        jr      lk_system_call

_lk_com_send_start:
        ld      a, LK_COMSENDSTART
        jr      lk_system_call

_lk_com_recv_start:
        ld      a, LK_COMRECIVESTART
        jr      lk_system_call

_lk_com_rts_on:
        ld      a, LK_COMONRTS
        jr      lk_system_call

_lk_com_rts_off:
        ld      a, LK_COMOFFRTS
        jr      lk_system_call

_lk_com_send_status:
        ld      a, LK_COMSENDSTATUS
        jr      lk_system_call

_lk_com_recv_status:
        ld      a, LK_COMRECIVESTATUS
        jr      lk_system_call

_lk_com_create_data:
        ld      a, (xsp+4)
        ld      rb3, a
        ld      a, LK_COMCREATEDATA

; A: the call's number. Returns RWA3 in HL. It goes through the table, as these calls must: never
; SWI 1. Restoring SR undoes the EI 6 in COMOFFRTS, which would mask V-blank.
lk_system_call:
        push    sr
        push    xix
        push    xiy
        push    xiz
        sll     2, a
        ld      xix, LK_SYSTEM_CALLS
        ld      xix, (xix+a)
        ldf     3
        call    xix
        pop     xiz
        pop     xiy
        pop     xix
        pop     sr
        ld      hl, rwa3
        ret

_lk_com_get_data:
        ld      a, LK_COMGETDATA
        calr    lk_system_call
        cp      l, LK_COM_BUF_OK
        ret     nz
        ld      xde, (xsp+4)
        ld      a, rb3
        ld      (xde), a
        ret

_lk_com_send_block:
        ld      a, LK_COMCREATEBUFDATA
        jr      lk_move_block

_lk_com_get_block:
        ld      a, LK_COMGETBUFDATA

; A count of 0 never reaches the BIOS, where a loop might take it for 256.
lk_move_block:
        ld      l, (xsp+8)
        cp      l, 0
        ret     z
        ld      rb3, l
        ld      xde, (xsp+4)
        ld      xhl3, xde
        calr    lk_system_call
        ld      l, rb3
        ret

_lk_com_has_peer:
        bit     LK_NO_PEER_BIT, (LK_LINK_STATUS)
        scc     z, hl
        ret

        end
