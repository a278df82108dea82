# Life under any rule, from any start, in a box of 14 by 14 cells. Runs in 1K.
#
# SURVIVAL and BIRTH each take the numbers of neighbours that count, as digits:
# 23 and 3 for Conway's Life. Then give each live cell's ROW and COLUMN, from 1
# to 14, and row 0 to start. Any number shows the next generation.

# Each row is one number, with column 1 in its lowest bit. Row 15 stays empty.
10 DIM A(15)
20 LET G=0
30 LET Y=0
40 LET Z=0

# The rule is two sets of bits, S and B. S is moved up by one, because the
# count in line 480 takes in the cell itself.
50 PRINT "SURVIVAL?"
60 GO SUB 600
70 LET S=B*2
80 PRINT "BIRTH?"
90 GO SUB 600

# The start. A pair that is outside the box is left out.
100 PRINT "ROW? (1-14, 0 ENDS)"
110 INPUT R
120 IF R=0 THEN GO TO 200
130 PRINT "COLUMN?"
140 INPUT C
150 CLS
160 LET T=R>0 AND R<15 AND C>0 AND C<15
170 IF T THEN LET A(R)=A(R) OR 2**(C-1)
180 IF NOT T THEN PRINT "OUTSIDE"
190 GO TO 100

# Print the box. Code 20 is a star, and 0 a space.
200 CLS
210 FOR R=1 TO 14
220 LET X=A(R)
230 PRINT CHR$(20*(X AND 1));
240 LET X=X/2
250 IF X THEN GO TO 230
260 PRINT
270 NEXT R
280 PRINT "GENERATION ";G
290 INPUT C
300 CLS

# The next generation. U and M keep the old state of the row above and of this
# one, so that every cell changes at once.
310 LET G=G+1
320 LET M=0
330 FOR R=1 TO 14
340 LET U=M
350 LET M=A(R)
360 LET A(R)=0

# X, Y and Z count the live cells in three columns, side by side. Z's column is
# bit K, so the cell being decided is bit K/2.
400 FOR C=0 TO 14
410 LET K=2**C
420 LET X=Y
430 LET Y=Z
440 LET Z=((U AND K)+(M AND K)+(A(R+1) AND K))/K
460 LET T=B
470 IF M AND K/2 THEN LET T=S
480 IF T AND 2**(X+Y+Z) THEN LET A(R)=A(R)+K/2
490 NEXT C
500 NEXT R
510 GO TO 200

# Ask for digits, and set those bits of B. Anything but 0 to 8 is passed over.
600 INPUT A$
610 CLS
620 LET B=0
630 IF A$="" THEN RETURN
640 LET C=CODE(A$)-28
650 IF C>-1 AND C<9 THEN LET B=B OR 2**C
660 LET A$=TL$(A$)
670 GO TO 630
