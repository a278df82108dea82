; The functions. They have no tokens and are spelt out, but in a line that has passed the syntax
; check the first letter and the dollar are enough to tell which is meant.
;
; A routine named fn_ is entered with its argument in HL and DE after the closing bracket, and goes
; on to `operator` or `after_string` with its result. Others are in strings.asm and random.asm.

; Evaluates a function: string_function if its name ends in a dollar, else function. Jumped to.
; In:        C = its first letter; DE at its dollar or bracket; the last value on the stack
string_function:
        inc de
        ld a,c
        ld bc,fn_chr
        cp LETTER + 'C'
        jr z,function.call
        ld bc,fn_tl
        cp LETTER + 'T'
        jr z,function.call
        ld bc,fn_str
        jr function.call
function:
        ld a,c
        ld bc,fn_rnd
        cp LETTER + 'R'
        jr z,.call
        ld bc,fn_peek
        cp LETTER + 'P'
        jr z,.call
        ld bc,fn_code
        cp LETTER + 'C'
        jr z,.call
        ld bc,fn_usr
        cp LETTER + 'U'
        jr z,.call
        ld bc,fn_abs
.call:
        pop hl
        inc de
        rst can_nest
        jp nc,brackets_too_deep
        push bc
        call expression
        inc de
        ret                     ; to the function, with its argument in HL

; ABS(n). That of -32768 is itself.
fn_abs:
        bit 7,h
        call nz,negate
        jp operator

; PEEK(n). A program may look at the interpreter, so first bring up to date what that keeps lazily.
fn_peek:
        call pay_for_characters
        ld a,h
        cp high RAM
        jr nz,fn_code
        ld a,l
        and ~((RESULT ^ CH_ADD) | 1) & $FF      ; either byte of either of those two
        cp low RESULT
        call z,publish_state

; CODE(s), which is PEEK of the string's address.
fn_code:
        ld l,(hl)
        ld h,0
        jp operator

; Puts the last value and the place in the text where the system variables say that they are.
; Stack:     0
publish_state:
        ld (RESULT),hl
        ld (CH_ADD),de
        jp assume_nothing

; USR(n). The code may change any register, and anything in memory.
fn_usr:
        call pay_for_characters
        call publish_state
        exx
        ld bc,0                 ; two published games count on this
        exx
        push hl                 ; SP as on the original machine
        push hl
        push hl
        call .code
        pop bc
        pop bc
        pop bc
        ld de,(CH_ADD)
        jp operator
.code:
        jp (hl)
