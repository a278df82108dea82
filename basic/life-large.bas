# Conway's Life in a box of 64 by 44 cells. Runs in 1K.
#
# Any number shows the next generation. The screen is the only copy of the
# world: each character is four cells. To stop, answer Q.

# A random start. Codes 2 to 8 are the graphics with one or two black quarters.
10 FOR I=1 TO 704
20 PRINT CHR$(RND(7)+1);
30 NEXT I

# The machine code makes one generation, and returns a number that leads to 600.
600 INPUT I
610 GO TO USR(16478)

# The code, from life-large.asm. It lies after the last line, where LIST does
# not reach. Changing the length of any line would move it, and break it.
#zx80:hidden FD CB 0F 4E C8 2A 0C 40 06 16 C5 E5 23 7E D6 76
#zx80:hidden 28 19 CD CF 40 0F 0F 0F 0F 05 28 0F 4F 11 21 00
#zx80:hidden 19 E6 30 B6 77 CD CF 40 E6 0C B1 21 00 FF 45 D9
#zx80:hidden 6F 0F 67 79 07 AC E6 AA AC 67 E5 50 06 09 7A 51
#zx80:hidden 4C 07 07 67 D9 4F AD 6F A1 4F AC 67 A1 A8 47 D9
#zx80:hidden 10 EC 79 0F 0F C1 D9 B5 A4 A0 E6 0F C6 DF 5F 1A
#zx80:hidden E1 CB 76 20 01 77 23 C1 CB 76 28 9E 10 9C 26 01
#zx80:hidden C9 11 DE 40 1C 1A AE E6 CF 20 F9 1A AE 83 D6 DF
#zx80:hidden C9 00 07 06 03 05 82 08 84 04 88 02 85 83 86 87
#zx80:hidden 80
