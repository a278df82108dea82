10 REM \3E\00\C9
20 PRINT "%H%I▞";A$;B(1)
#zx80:hidden 76 C9
#zx80:variables 86 2D 2E 01  # A$
#zx80:variables A7 01 00 00 07 00  # B(1)
#zx80:variables 80
