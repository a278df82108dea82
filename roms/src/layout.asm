; Where everything is: the ports, the system variables and the rest of RAM.
;
;   4000h   system variables
;   4028h   program: for each line its number (high byte first), its text, NL
;   VARS    variables, then 80h
;   E_LINE  edit line
;   D_FILE  display file: NL, then each row as up to 32 codes and NL
;   DF_END  free
;   SP      machine stack, then the GO SUB stack, then the end marker at the top of RAM
;
; There are no gaps, so whatever grows moves everything above it, up to DF_END.

ROM_SIZE        equ $2000
INTERPRETER     equ $1000
RAM             equ $4000
EXECUTED_BIT    equ 7           ; of H: A15, which turns fetching a code into drawing it

; Reading the keyboard also takes the sync line low, and writing to any port lets it rise again.
; That one line is the television's vertical sync and the cassette output.
KEYBOARD        equ $FE         ; a 0 in the high byte of the address selects a half-row
SYNC            equ $FF
SHIFT_ROW       equ $FE
BREAK_ROW       equ $7F         ; BREAK, the space key, is its bit 0
NO_ROW          equ $FF

ERR_NR          equ $4000       ; report code - 1
FLAGS           equ $4001
PPC             equ $4002       ; the line being run
P_PTR           equ $4004       ; where the cursor is
E_PPC           equ $4006       ; the current line of the listing
VARS            equ $4008
E_LINE          equ $400A
D_FILE          equ $400C
DF_EA           equ $400E       ; where the next printed code goes; the lower screen
DF_END          equ $4010
DF_SZ           equ $4012       ; rows in the lower screen, with the blank one
S_TOP           equ $4013       ; the listing starts at the first line not below this
X_PTR           equ $4015       ; the first fault in the edit line, or 0
OLDPPC          equ $4017       ; where CONTINUE goes
FLAGX           equ $4019
T_ADDR          equ $401A
SEED            equ $401C
FRAMES          equ $401E
DEST            equ $4020       ; the name being assigned to
RESULT          equ $4022
COLUMN          equ $4024       ; 33 less the characters on this row; 0 after a newline
ROWS            equ $4025       ; 23 less the number of this row
CH_ADD          equ $4026       ; during USR: the text still to be run
PROGRAM         equ $4028

; Some have a second use while the machine waits for a key,
DEBOUNCE        equ RESULT
BORDER          equ RESULT + 1  ; scan lines above the text
KEY_WORD        equ CH_ADD
; a third in the editor,
LISTED          equ T_ADDR      ; the line being listed
CHECKER_SP      equ CH_ADD      ; where the syntax check began on the stack
; and a fourth in a running program (see jumps.asm).
RECENT_1        equ T_ADDR
RECENT_2        equ P_PTR
RECENT_3        equ RESULT
RECENT_4        equ CH_ADD

; Offsets from IY.
O_ERR_NR        equ low ERR_NR
O_FLAGS         equ low FLAGS
O_DF_SZ         equ low DF_SZ
O_FLAGX         equ low FLAGX
O_DEBOUNCE      equ low DEBOUNCE
O_BORDER        equ low BORDER

; Bits of FLAGS.
SPACED          equ 0           ; the next word token needs no space before it
EFFECTS         equ 1           ; this statement has used RND, USR, CHR$, STR$ or a risky POKE
KEYWORDS        equ 2           ; editing: the cursor is K
DIRECT          equ 2           ; running: the statement is in the edit line
OWED_MASK       equ %00111000   ; how many CHR$ results are owed room (see temporaries.asm)
OWED_ONE        equ %00001000
ORDERED         equ 6           ; the program's lines are known to be in order
SURVEYED        equ 7           ; ORDERED has been settled for this run

; Bits of FLAGX. They mean nothing outside the editor, since programs use the byte as they please.
ANSWERING       equ 5           ; the edit line is the answer to an INPUT
WANTS_NUMBER    equ 6

SCREEN_ROWS     equ 24
NEW_ROW         equ 33          ; COLUMN on an empty row
TAB_WIDTH       equ 8
LAST_LINE       equ 9999
END_OF_PROGRAM  equ $40         ; a line whose first byte is this or more is no line
DIRECT_LINE     equ -2          ; PPC in a direct command
END_MARKER      equ $3F         ; high byte of the word above the GO SUB stack

; The first byte of a variable is one of these plus the code of its first letter.
LONG_NAME       equ $20         ; the other characters (80h added to the last), value
NUMBER_NAME     equ $40         ; value
STRING_NAME     equ $60         ; characters, QUOTE
ARRAY_NAME      equ $80         ; highest subscript (one byte), values
LOOP_NAME       equ $C0         ; value, limit, line to go back to
LETTER_MASK     equ %00011111   ; the part of that byte which tells the letter
LOOP_BIT        equ 7           ; what LOOP_NAME has and NUMBER_NAME has not
LAST_OF_NAME    equ 7           ; the bit that is set in a long name's last character
VARIABLES_END   equ $80

; Margins. Taking n bytes is refused when DF_END + n + ROWS + margin would reach the GO SUB stack.
; ROWS keeps room for the NLs that will complete the display, and the margin is for the machine
; stack. The figures are the original machine's, so that the same programs fit.
VARIABLE_MARGIN equ 29
REPLACE_MARGIN  equ 31          ; a string whose old value is still there
LOOP_MARGIN     equ 29
GO_SUB_MARGIN   equ 25
INPUT_MARGIN    equ 25
LINE_MARGIN     equ 25
STRING_FN_MARGIN equ 35         ; CHR$ and STR$, as a whole item of PRINT
NEWLINE_MARGIN  equ 27
TEXT_MARGIN     equ 29          ; a token needs 2 more
NUMBER_MARGIN   equ 35
LISTING_MARGIN  equ 29
EDITING_MARGIN  equ 25
; The least that the machine can live with.
PICTURE_STACK   equ 8
REPORT_MARGIN   equ PICTURE_STACK
GROWTH_MARGIN   equ 12          ; a number becoming a FOR variable
EDITOR_NEEDS    equ 1 + SCREEN_ROWS + PICTURE_STACK     ; above D_FILE
