# The Mandelbrot set, with whole numbers only. Runs in 1K. There is no picture
# until it has finished, which takes half a minute or more.
#
# Numbers are in ninetieths, so 180 stands for 2. That is the finest scale at
# which its square stays under 32767.

10 FOR R=-9 TO 9
20 FOR C=-18 TO 6

# Square X+iY and add the point, until that is more than 2 from the origin.
30 LET X=0
40 LET Y=0
50 FOR N=0 TO 15
60 IF ABS(X)>180 OR ABS(Y)>180 THEN GO TO 130
70 LET P=X*X/90
80 LET Q=Y*Y/90
90 IF P+Q>360 THEN GO TO 130
100 LET Y=X*Y/45+R*10
110 LET X=P-Q+C*10
120 NEXT N

# The longer it stayed, the darker: space, full stop, star, grey, black.
130 LET G=0
140 IF N>3 THEN LET G=27
150 IF N>5 THEN LET G=20
160 IF N>8 THEN LET G=9
170 IF N>15 THEN LET G=128
180 PRINT CHR$(G);
190 NEXT C
200 PRINT
210 NEXT R
