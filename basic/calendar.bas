# Any month of the Gregorian calendar, up to the year 9999. Runs in 1K.

10 PRINT "YEAR? (1-9999)"
20 INPUT Y
30 CLS
40 IF Y<1 OR Y>9999 THEN GO TO 10
50 PRINT "MONTH? (1-12)"
60 INPUT M
70 CLS
80 IF M<1 OR M>12 THEN GO TO 50

# A month is as long as the gap between its first day and the next month's.
# After February the count starts a new year, which drops four more weeks.
100 PRINT ,M;"/";Y
110 GO SUB 500
120 LET F=D
130 LET M=M+1
140 GO SUB 500
150 LET L=28+D-F
160 IF M=3 THEN LET L=L+28

# W is the weekday, with Monday as 0. There is no MOD, and * binds tighter than
# /, so the brackets are needed.
200 PRINT
210 PRINT " MO TU WE TH FR SA SU"
220 LET W=F-7*(F/7)
230 FOR D=1-W TO L
240 IF D<1 THEN PRINT " ";
250 IF D<10 THEN PRINT " ";
260 PRINT " ";
270 IF D>0 THEN PRINT D;
280 IF D+W=7*((D+W)/7) THEN PRINT
290 NEXT D
300 STOP

# D counts the days up to the first of month M, less whole weeks: 52 for each
# year and 4 for each month. Years start in March here, so that a leap day comes
# last. True is -1.
500 LET A=Y+(M<3)
510 LET B=M-3-12*(M<3)
520 LET D=A+A/4-A/100+A/400+(13*B+2)/5+2
530 RETURN
