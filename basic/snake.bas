# Snake, with a picture that never flickers. Runs in 1K, at 50 or 60 Hz.
#
# Steer with the arrows on 5, 6, 7 and 8; any of them starts a game. Each star
# makes the snake longer, and it speeds up as it grows. Keep clear of the walls
# and of yourself. SPACE ends the program.

10 RANDOMISE USR(16438)

# The code, from snake.asm. It lies after the last line, where LIST does not
# reach. Adding a line would move it, and break it.
#zx80:hidden DB FE 17 17 9F E6 18 C6 48 32 0F 42 21 3B 42 3A
#zx80:hidden 10 40 BD C0 0E 0D 36 09 23 79 FE 02 9F E6 09 06
#zx80:hidden 1E 77 23 10 FC 36 09 23 36 76 23 0D 20 E8 18 26
#zx80:hidden 2A 20 40 36 BD 3E 4B 32 18 42 0E 60 CD 9C 41 21
#zx80:hidden 18 42 35 0E FA C2 72 40 CD 9C 41 CD 82 41 78 FE
#zx80:hidden BD 0E 65 C2 7E 40 CD 9C 41 2A 0D 42 36 00 21 10
#zx80:hidden 43 22 20 40 22 22 40 36 8E 21 0F 00 22 12 42 0E
#zx80:hidden B1 CD 9C 41 3A 13 42 B7 0E FC 28 F5 21 00 04 22
#zx80:hidden 15 42 0E E0 CD 9C 41 3A 15 42 47 0F 0F 0F 0F E6
#zx80:hidden 0F C6 9C 6F 78 E6 0F C6 9C 67 22 21 42 3A 17 42
#zx80:hidden B8 0E A3 30 09 78 32 17 42 22 37 42 0E 80 CD 9C
#zx80:hidden 41 2A 1C 40 7C E6 01 67 11 31 FE 19 0E D9 38 EE
#zx80:hidden 11 E8 43 19 7E B7 0E AB 20 E4 36 14 22 0D 42 0E
#zx80:hidden 8F CD 9C 41 3A 15 42 C6 34 21 18 42 86 77 0E E1
#zx80:hidden 30 EF 36 00 21 13 42 3A 12 42 A6 0E A4 28 1A 47
#zx80:hidden FE 04 9F 5F EE 03 32 12 42 78 E6 0A C6 FF 7B 8F
#zx80:hidden C6 86 32 11 42 78 AE 0E 42 77 CD 9C 41 21 16 42
#zx80:hidden 35 0E FA F2 52 41 34 CD 82 41 0E 49 CD 9C 41 2A
#zx80:hidden 20 40 3A 11 42 77 CD 90 41 7E E6 EB C2 66 40 B6
#zx80:hidden 36 8E 22 20 40 0E 61 28 98 2A 15 42 7D 3C 27 6F
#zx80:hidden 7C C6 04 67 22 15 42 0E 16 C3 BA 40 2A 22 40 7E
#zx80:hidden 47 36 00 CD 90 41 22 22 40 C9 C6 85 5F 16 42 1A
#zx80:hidden 5F 17 9F 57 19 C9 79 1F 38 01 00 1F 30 02 06 00
#zx80:hidden 1F 30 02 D0 00 1F 30 03 32 00 00 E6 0F C6 2E 3D
#zx80:hidden 20 FD D3 FF 21 19 C2 ED 4B 0F 42 3E E8 CD B0 01
#zx80:hidden 3A 0F 42 3D 4F 04 2B 3E EB CD B0 01 2A 1C 40 54
#zx80:hidden 5D 29 29 19 23 22 1C 40 06 04 10 FE 7E 7E 21 14
#zx80:hidden 42 3E F7 DB FE 0F 0F 0F 47 3E EF DB FE A8 E6 1C
#zx80:hidden A8 0F F6 F0 46 77 2F A0 2B B6 77 3E 7F DB FE 1F
#zx80:hidden D8 E1 C9 FF 01 DF 21 00 00 00 0F 00 00 00 00 00
#zx80:hidden 00 00 00 76 80 B8 A8 B4 B7 AA 80 9C 9C 80 80 80
#zx80:hidden B0 AA BE B8 80 A1 A2 A3 A4 80 80 80 A7 AA B8 B9
#zx80:hidden 80 9C 9C
