; Jumps.
;
; A jump goes to the first line in memory whose number is not below the target. Walking there from
; the start costs 21 T a byte, and would be most of the time that a long program takes. So the first
; jump of a run surveys the program, and if its lines are in order, as typed lines always are, then:
; - a line is found by halving the stretch of memory that it can be in;
; - the last four lines found are remembered, and tried first.
; A program can put itself out of order, with POKE or machine code. After anything that might have
; done so, the rest of the run walks.

; Jumps to line HL.
jump:
        call leave_line
.anywhere:
        call locate_line
        ex de,hl
        jp run_line

; The same for NEXT and RETURN, whose target is one more than the number of a line. That line is
; the one to remember, as the target itself seldom exists.
jump_back:
        call leave_line
        bit ORDERED,(iy+O_FLAGS)
        jr z,jump.anywhere
        ld a,d
        or e
        jr z,jump.anywhere
        dec de
        call locate_line.in_order
        call z,next_line
        ex de,hl
        jp run_line

; Ends a statement that jumps. If it has failed, or no line could have the number, the report
; comes now and shows the target.
; In:        HL = the target
; Out:       DE = the target
; Destroys:  BC, HL
; Stack:     10
leave_line:
        ld (PPC),hl
        ex de,hl
        ld bc,(ERR_NR)          ; and FLAGS
        inc c
        jr nz,.stop
        ld a,d
        cp END_OF_PROGRAM
        jr nc,.stop
        ld a,b
        and 1 << EFFECTS | 1 << DIRECT
        ret z
        jp tidy_up
.stop:
        pop bc
        jp report

; Finds the first line numbered DE or more.
; In:        DE < 4000h
; Out:       HL = that line, or the end of the program; Z if its number is DE
; Destroys:  BC and the alternate registers
; Stack:     4
locate_line:
        ld a,(FLAGS)
        add a,a
        jp m,.in_order
        assert ORDERED == 6 && SURVEYED == 7
        jp c,find_line
        ld a,d
        or e
        jp z,find_line          ; RUN: the program may never jump again
        call survey
        jr locate_line

.in_order:                      ; each memory is the address of a line number's low byte
        ld a,e
        ld hl,(RECENT_1)
        cp (hl)
        jr z,.check_1
.try_2:
        ld hl,(RECENT_2)
        cp (hl)
        jr z,.check_2
.try_3:
        ld hl,(RECENT_3)
        cp (hl)
        jr z,.check_3
.try_4:
        ld hl,(RECENT_4)
        cp (hl)
        jr nz,.search
        dec hl
        ld a,(hl)
        cp d
        ret z
.search:
        call bisect
        ret nz
        ld bc,(RECENT_3)
        ld (RECENT_4),bc
        ld bc,(RECENT_2)
        ld (RECENT_3),bc
        ld bc,(RECENT_1)
        ld (RECENT_2),bc
        inc hl
        ld (RECENT_1),hl
        dec hl
        ret
.check_1:
        dec hl
        ld a,(hl)
        cp d
        ret z
        ld a,e
        jr .try_2
.check_2:
        dec hl
        ld a,(hl)
        cp d
        ret z
        ld a,e
        jr .try_3
.check_3:
        dec hl
        ld a,(hl)
        cp d
        ret z
        ld a,e
        jr .try_4

; Finds a line in an ordered program, as find_line does.
;
; DE' is a line that is not past the one sought, and BC' an address that probably is. From halfway
; between, the next NL ends a line, whose successor shows which half to keep. That NL may really be
; the low byte of a line number, such as 118. But then a keyword follows it, which passes for a high
; number: BC' comes down too far, and the walk from DE' that ends the search is merely longer.
; Destroys:  BC and the alternate registers
; Stack:     2
SHORT_WALK      equ 24
bisect:
        exx
        ld de,PROGRAM
        ld bc,(VARS)
.halve:
        ld h,b
        ld l,c
        or a
        sbc hl,de
        jr c,.walk
        srl h
        rr l
        ld a,l
        cp SHORT_WALK / 2
        ld a,h
        sbc a,0
        jr c,.walk
        add hl,de
        push hl
        exx
        pop hl
        push hl
        ld a,NL
        ld b,a
        cpir
        ld a,(hl)
        cp d
        jr nz,.differs
        inc hl
        ld a,(hl)
        dec hl
        cp e
        jr z,.found
.differs:
        jr nc,.lower_half
        ex (sp),hl
        exx
        pop de
        jp .halve
.lower_half:
        exx
        pop bc
        jp .halve
.found:
        pop bc
        ret
.walk:
        push de
        exx
        pop hl
        jp find_line.from

; Sets SURVEYED, and ORDERED too if bisect can be trusted: the numbers rise, none looks like an NL
; followed by a line, and the last line ends at VARS.
; Destroys:  BC, HL
; Stack:     4
survey:
        set SURVEYED,(iy+O_FLAGS)
        push de
        ld hl,PROGRAM
        ld de,0                 ; the least that the next number may be
.next_line:
        ld a,(hl)
        cp END_OF_PROGRAM
        jr nc,.ended
        ld b,a
        inc hl
        ld c,(hl)
        inc hl
        ld a,c
        sub e
        ld a,b
        sbc a,d
        jr c,.done
        ld d,b
        ld e,c
        inc de
        ld a,NL
        cp c
        jr nz,.pass
        ld a,(hl)
        cp FIRST_KEYWORD
        jr c,.done
        ld a,NL
.pass:
        ld b,a
        cpir
        jp .next_line
.ended:
        ld de,(VARS)
        sbc hl,de
        jr nz,.done
        set ORDERED,(iy+O_FLAGS)
        call forget_jumps
.done:
        pop de
        ret

; Forgets the lines last found, whose cells the editor uses for other things.
; Destroys:  HL
; Stack:     0
forget_jumps:
        ld hl,.no_line + 1
        ld (RECENT_1),hl
        ld (RECENT_2),hl
        ld (RECENT_3),hl
        ld (RECENT_4),hl
        ret
.no_line:
        dw $FFFF

; Stops trusting the order of the program after a POKE to HL, unless that was plainly harmless:
; between the variables and the stack, or to SEED, FRAMES, DEST or the print position.
; Destroys:  BC, HL
; Stack:     0
note_poke:
        ld a,h
        cp high RAM
        jr nz,.elsewhere
        ld a,l
        sub low SEED
        cp RESULT - SEED
        ret c
        sub COLUMN - SEED
        cp 2
        ret c
.elsewhere:
        ld bc,(VARS)
        scf
        sbc hl,bc
        jr c,assume_nothing
        add hl,bc
        sbc hl,sp               ; RAM repeats, so a higher address may be the program again
        ret c

; Notes that the program may have changed anything. The statement will end by emptying the edit
; line, as every one does on the original: so raising D_FILE deletes the top of the screen.
; Stack:     0
assume_nothing:
        set EFFECTS,(iy+O_FLAGS)
        set SURVEYED,(iy+O_FLAGS)
        res ORDERED,(iy+O_FLAGS)
        ret
