# A new maze each time, with exactly one way from the top to the bottom. Runs in 1K.
#
# This is Eller's method, which needs to remember only the row that it is on.
# Rooms of that row which are already connected form a ring, in order from left
# to right: R(C) is the next room in C's ring, and L(C) the one before.

10 RANDOMISE
20 DIM L(22)
30 DIM R(22)

# The top wall, with the way in. Each room starts in a ring of its own.
40 PRINT "▗▗";
50 FOR C=1 TO 22
60 LET L(C)=C
70 LET R(C)=C
80 IF C>1 THEN PRINT "▄";
90 NEXT C

# A room is one graphic, G, which has its right wall and its bottom wall.
100 FOR Y=1 TO 14
110 PRINT
120 PRINT CHR$(130);
130 FOR C=1 TO 22
140 LET G=130

# Perhaps open the right wall, but never if that would make a loop. In the last
# row, a room that is alone has no other way left.
150 IF R(C)=C+1 OR C=22 THEN GO TO 220
160 IF RND(2)=1 AND NOT (R(C)=C AND Y=14) THEN GO TO 220
170 LET G=7
180 LET R(L(C+1))=R(C)
190 LET L(R(C))=L(C+1)
200 LET R(C)=C+1
210 LET L(C+1)=C

# Perhaps close the bottom wall, but never on the last room of a ring. So the
# very last room stays open, and is the way out.
220 IF R(C)=C OR RND(3)=1 AND Y<14 THEN GO TO 280
230 LET G=3-129*(G>7)
240 LET L(R(C))=L(C)
250 LET R(L(C))=R(C)
260 LET L(C)=C
270 LET R(C)=C

280 PRINT CHR$(G);
290 NEXT C
300 NEXT Y
