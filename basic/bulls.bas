# Bulls and Cows: find the ZX80's four digits in ten guesses. Runs in 1K.
#
# A bull is a right digit in the right place, and a cow a right digit in the
# wrong place. Seven guesses are always enough, if they are good ones.

# The secret is S. P(D) is the place of digit D in it, or 0 if it has none.
10 RANDOMISE
20 DIM P(9)
30 LET S=0
40 FOR I=1 TO 4
50 LET D=RND(9)
60 IF P(D) THEN GO TO 50
70 LET P(D)=I
80 LET S=S*10+D
90 NEXT I

100 PRINT "FIND 4 DIFFERENT DIGITS, 1-9"
110 PRINT
120 PRINT "GUESS","BULLS","COWS"
130 FOR T=1 TO 10

# A guess that is not four different digits is asked for again, and costs
# nothing. U has a bit for each digit that may no longer be used, 0 among them.
140 INPUT G
150 IF G<1000 OR G>9999 THEN GO TO 140
160 LET U=1
170 LET B=0
180 LET C=0
190 FOR I=1 TO 4
200 LET D=G/10**(4-I)
210 LET D=D-10*(D/10)
220 IF U AND 2**D THEN GO TO 140
230 LET U=U+2**D

# True is -1, so subtracting a test counts it.
240 LET B=B-(P(D)=I)
250 LET C=C-(P(D)>0)
260 NEXT I
270 PRINT G,B,C-B
280 IF B=4 THEN GO TO 320
290 NEXT T

300 PRINT "IT WAS ";S
310 STOP
320 PRINT "FOUND IN ";T
