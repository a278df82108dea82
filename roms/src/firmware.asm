; The top of the firmware. Nothing is here yet.

        org 0
start:  halt
