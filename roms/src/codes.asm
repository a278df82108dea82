; The ZX80's character set, its tokens and its reports. None of it is ASCII.

; 00-3F are the characters, and 80-BF the same in white on black.
SPACE           equ $00
QUOTE           equ $01         ; also ends every string in memory
POUND           equ $0C
DOLLAR          equ $0D
COLON           equ $0E
QUESTION_MARK   equ $0F
LEFT_BRACKET    equ $10
RIGHT_BRACKET   equ $11
MINUS_SIGN      equ $12
PLUS_SIGN       equ $13
ASTERISK        equ $14
SLASH           equ $15
EQUALS_SIGN     equ $16
GREATER_SIGN    equ $17
LESS_SIGN       equ $18
SEMICOLON       equ $19
COMMA           equ $1A
FULL_STOP       equ $1B
DIGIT_0         equ $1C
LETTER_A        equ $26
DIGIT           equ DIGIT_0 - '0'       ; DIGIT+'7' is the code of 7
LETTER          equ LETTER_A - 'A'      ; LETTER+'Q' is the code of Q
LETTERS         equ 26
NAME_CODES      equ 10 + LETTERS        ; what a name is made of, from DIGIT_0
CHARACTERS      equ $40
INVERSE         equ $80

CURSOR          equ INVERSE + LETTER + 'K'      ; stands for the cursor in the edit line
L_CURSOR        equ INVERSE + LETTER + 'L'
FAULT_MARKER    equ INVERSE + LETTER + 'S'
LINE_MARKER     equ INVERSE + GREATER_SIGN

; No code with bit 6 set has a shape: in the display file the processor would execute it.
SHAPELESS_BIT   equ 6
KEY_UP          equ $70
KEY_DOWN        equ $71
KEY_LEFT        equ $72
KEY_RIGHT       equ $73
KEY_HOME        equ $74
KEY_EDIT        equ $75
NL              equ $76         ; NEWLINE, which is also the instruction HALT
KEY_RUBOUT      equ $77

; Tokens. The punctuation keys give these, not the characters above, even inside a string.
FIRST_TOKEN     equ $D4
T_THEN          equ $D5
T_TO            equ $D6
T_SEMICOLON     equ $D7
T_COMMA         equ $D8
T_CLOSE         equ $D9
T_OPEN          equ $DA
T_NOT           equ $DB
T_MINUS         equ $DC         ; the first of the binary operators
T_PLUS          equ $DD
T_TIMES         equ $DE
T_DIVIDE        equ $DF
T_AND           equ $E0
T_OR            equ $E1
T_POWER         equ $E2
T_EQUALS        equ $E3
T_GREATER       equ $E4
T_LESS          equ $E5
FIRST_KEYWORD   equ $E6         ; keywords follow the order of the letter keys that give them
T_IF            equ $FA

; Reports, as ERR_NR holds them: one less than the code on the screen.
NO_ERROR        equ $FF
NOT_A_LOOP      equ 1 - 1
NOT_FOUND       equ 2 - 1
BAD_SUBSCRIPT   equ 3 - 1
NO_ROOM         equ 4 - 1
SCREEN_FULL     equ 5 - 1
OVERFLOW        equ 6 - 1
NO_GO_SUB       equ 7 - 1
DIRECT_INPUT    equ 8 - 1
STOPPED         equ 9 - 1
