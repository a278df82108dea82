use super::*;
use crate::support::with_machine_code;

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn very_fast_typing_all_arrives() {
    let sandbox = Sandbox::new();
    let desktop = open(&sandbox, &[]);
    desktop.type_text("100o\"Aa  (+-*/=<>,.;:?$)\";11x");
    desktop.press("BackSpace alt+b 4 Return");
    wait_for_row(&desktop, 0, " 100>PRINT \"AA  (+-*/=<>,.;:?$)\"");
    wait_for_row(&desktop, 1, ";11 OR 4");
}

/// Keys are given by their X key codes, which are places, so it is the layout that gives the text.
#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and setxkbmap"]
fn french_german_and_russian_keys_give_what_is_on_them() {
    // 50 is Shift, 10 to 19 are the top row, 24 starts the next, and 36 is Enter.
    let french = "50+10 50+19 32 12 24 25 47 12 59 50+11 50+21 50+11 36";
    let german = "10 19 32 50+11 38 29 58 50+11 50+59 11 35 11 36";
    let russian = "10 19 32 50+11 38 52 58 50+11 50+13 11 50+21 11 36";
    for (layout, keys) in [("fr", french), ("de", german), ("ru", russian)] {
        let sandbox = Sandbox::new();
        let desktop = Desktop::open_with_layout(layout, sandbox.command(&[]));
        desktop.press(keys);
        wait_for_row(&desktop, 0, "  10>PRINT \"AZM\";2+2");
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn the_real_positions_and_spelt_keywords_are_a_key_away() {
    let sandbox = Sandbox::new();
    let desktop = open(&sandbox, &[]);
    desktop.press("F4 1 o shift+y shift+period shift+q shift+y Return F4 F3");
    desktop.type_text("2 if 1 then go to 1\n");
    wait_for_row(&desktop, 1, "   2>IF 1 THEN GO TO 1");
    wait_for_row(&desktop, 0, "   1 PRINT \",▌\"");
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn the_pictured_keyboard_can_be_clicked() {
    let sandbox = Sandbox::new();
    let desktop = open(&sandbox, &[]);
    desktop.press("F2");
    desktop.wait_until("the keyboard", || {
        row_at(&desktop.screenshot(), (0, -86), 2, 23) == "K"
    });
    let (o, six, times, seven, newline) =
        ((635, 468), (400, 427), (730, 458), (470, 427), (720, 520));
    for (x, y) in [o, six, times, seven, newline] {
        desktop.click(x, y);
    }
    desktop.wait_until("42", || {
        row_at(&desktop.screenshot(), (0, -86), 2, 0) == "42"
    });
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and xclip"]
fn a_listing_is_pasted_and_copied() {
    let sandbox = Sandbox::new();
    let mut desktop = open(&sandbox, &[]);
    desktop.set_clipboard("20 print \"£\";a\r\n10 let a=6*7\r\nrun\r\n");
    desktop.press("ctrl+v");
    wait_for_row(&desktop, 0, "£42");
    desktop.press("ctrl+c");
    let listing = "10 LET A=6*7\n20 PRINT \"£\";A\n";
    desktop.wait_until("the copy", || desktop.clipboard() == listing);
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn held_keys_stay_down_together_until_the_focus_is_lost() {
    // It waits for 1 and 5 to be down together for a second, and then for all keys to be up.
    let program = "
start:  ld bc,0
held:   ld a,0F7h
        in a,(0FEh)
        and 31
        cp 0Eh
        jr nz,start
        dec bc
        ld a,b
        or c
        jr nz,held
loose:  xor a
        in a,(0FEh)
        cpl
        and 31
        jr nz,loose
        ret";
    let sandbox = Sandbox::new();
    sandbox.write(
        "keys.o",
        with_machine_code(program, "PRINT USR(CODE)").bytes(),
    );
    let desktop = open(&sandbox, &["keys.o"]);
    desktop.wait_until("the start", || desktop.title().contains("computing"));
    desktop.xdotool(&["keydown", "1", "keydown", "5"]);
    let seconds = || {
        desktop
            .title()
            .split(' ')
            .find_map(|word| word.parse::<u32>().ok())
    };
    let pressed = seconds().unwrap();
    desktop.wait_until("time to pass", || seconds().unwrap() > pressed + 2);
    desktop.unfocus();
    desktop.wait_until("the keys to rise", || {
        !desktop.title().contains("computing")
    });
}
