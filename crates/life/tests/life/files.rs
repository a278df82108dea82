use std::io::Write;

use flate2::{Compression, write::GzEncoder};
use zx80_life::{Cells, Error, Pattern, Rect, Topology, World};

const GLIDER: &str = "bo$2bo$3o!";

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn shape(file: impl AsRef<[u8]>) -> String {
    let file = file.as_ref();
    let pattern = Pattern::parse(file);
    pattern
        .unwrap_or_else(|error| panic!("{}: {error}", file.escape_ascii()))
        .cells()
        .rle()
}

const GLIDERS: &[&str] = &[
    "#N Glider\n#C x = 1, and b$o!\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n",
    "#CXRLE Pos=-1,-1 Gen=7\nx = 3, y = 3, rule = R1,C0,M0,S2..3,B3..3,NM:T9,9\nbo$2bo$3o!\n",
    "\n\n  X=3 Y=3 Rule = life\n  bo$ 2bo$\n#C aside\n3o\n!\n",
    "bo$2bo$3o!",
    "!Name: Glider, 1970\n!\n.O.\n..O\nOOO\n",
    " *\n  *\n***\n",
    "\n\n    *  \n     *\t\n   ***\n\n",
    "\u{A0}*\n\u{A0}\u{A0}*\n***",
    "#Life 1.05\n#D Glider\n#N\n#P -1 -1\n.*.\n..*\n#P -1 1\n***\n",
    "#Life 1.06\n0 -1\n1\t0\n-1 1\n0 1\n1 1\n1 1\n",
    "(0,1) (1,2)\n(2, 0), (2,1); 2,2\n",
    "\"0\",\"1\"\n1,2\n2,0\n2,1\n2,2\n",
    "Row,Column\n0,1\n1,2\n2,0\n2,1\n2,2\n",
    "row;col\n0;1\n1;2\n2;0\n2;1\n2;2\n",
    "(0 1) (1 2)\n(2\t0) (2 1) (2 2)\n",
];

#[test]
fn every_format_however_it_was_saved() {
    for text in GLIDERS {
        let utf16 = format!("\u{FEFF}{text}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        for file in [
            text.as_bytes().to_vec(),
            text.replace('\n', "\r\n").into_bytes(),
            text.replace('\n', "\r").into_bytes(),
            text.replace('\n', "  \n").into_bytes(),
            format!("\u{FEFF}{text}").into_bytes(),
            utf16,
        ] {
            assert_eq!(shape(&file), GLIDER, "{}", file.escape_ascii());
            assert_eq!(shape(gzip(&file)), GLIDER);
        }
    }
    assert_eq!(shape(b"#C G\xE9rard\nbo$2bo$3o!"), GLIDER);
}

#[test]
fn bad_files_get_a_message_that_names_the_cause() {
    for (file, cause) in [
        (&b""[..], "no pattern"),
        (b"#C only a comment\n", "no pattern"),
        (b"[M2] (golly 2.0)\n", "Macrocell"),
        (b"#MCell 4.20\n#GAME Life\n", "MCell"),
        (b"PK\x03\x04", "ZIP"),
        (b"\x1F\x8B\x08 and no more", "gzip"),
        (b"x = 3, y = 3\nbo$\n2bB$3o!", "line 3: two-state RLE"),
        (b"x = three, y = 3\no!", "line 1: expected a header"),
        (b"x = 1, y = 1, rule = 345/3/6\nA!", "Generations"),
        (b"x = 1, y = 1, rule = Life:K4*,4\no!", "Klein"),
        (b"x = 1, y = 1, rule = Life:T0,68\no!", "tubes"),
        (b"x = 1, y = 1, rule = Life:T30+7,20\no!", "shifted"),
        (b"#CXRLE Pos=1\no!", "line 1: expected #CXRLE"),
        (b"99999999999999999999999o!", "within"),
        (b"999999999999o!", "memory limit"),
        (b"**\n\t*\n", "line 2: a picture"),
        (b"*\n*\x1B\n", "'\\u{1b}'"),
        (b"##.\n.##\n", "# starts a comment"),
        (b"#Life 1.06\n1 2\n3\n", "line 3: expected pairs"),
        (b"#Life 1.05\n#P 9223372036854775807 0\n**", "within"),
        (b"1 2\n3 4\n", "row and column"),
        (b"1 2 3\n", "line 1: the RLE ends in a count"),
        (b"x,y\n1,2\n", "line 1: expected pairs"),
        (b"(1,2) (3) (4)", "expected pairs"),
    ] {
        let message = Pattern::parse(file).unwrap_err().to_string();
        assert!(
            message.contains(cause),
            "{}: {message}",
            file.escape_ascii()
        );
    }
}

#[test]
fn a_decompression_bomb_is_refused() {
    let bomb = gzip(&vec![b'b'; 1 << 20]).repeat(5000);
    assert_eq!(Pattern::parse(&bomb), Err(Error::FileTooLarge));
}

#[test]
fn golly_measures_a_bounded_world_from_its_middle() {
    let corner = |file: &str| {
        let bounds = World::from_pattern(&Pattern::parse(file.as_bytes()).unwrap())
            .unwrap()
            .bounds();
        bounds.map(|bounds| (bounds.x, bounds.y))
    };
    assert_eq!(
        corner("#CXRLE Pos=-3,-4\nx = 1, y = 1, rule = B3/S23:P7,9\no!"),
        Some((0, 0))
    );
    assert_eq!(
        corner("x = 7, y = 9, rule = B3/S23:P7,9\n$2bo!"),
        Some((2, 1))
    );
    assert_eq!(corner("x = 0, y = 0, rule = B3/S23:T8\n8o!"), Some((0, 4)));
}

#[test]
fn what_is_written_reads_back() {
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..200 {
        let bounded = Topology::boxed(random.u32(1..300), random.u32(1..20));
        let mut area = bounded.area().unwrap();
        let mut topology = bounded.with_wrapping(random.bool(), random.bool());
        if round % 3 == 0 {
            (topology, area.x, area.y) = (
                Topology::Plane,
                random.i64(-999..999),
                random.i64(-999..999),
            );
        }
        let rule = random
            .choice(["Life", "B2/S34H", "B1/SV", "Bosco"])
            .unwrap();
        let density = random.choice([0.0, 0.002, 0.5, 0.99, 1.0]).unwrap();
        let cells = Cells::random(area, density, round).unwrap();
        let mut world = World::new(rule.parse().unwrap(), topology).unwrap();
        world.set_cells(&cells).unwrap();
        world.set_generation(round % 4 * 1000);

        let file = world.rle_file();
        assert!(
            file.lines()
                .skip_while(|line| !line.starts_with('x'))
                .skip(1)
                .all(|line| line.len() <= 70)
        );
        let back = World::from_pattern(&Pattern::parse(file.as_bytes()).unwrap()).unwrap();
        let all = |world: &World| {
            (
                world.rule(),
                world.topology(),
                world.generation(),
                world.cells(),
            )
        };
        assert_eq!(all(&back), all(&world));
        assert_eq!(shape(cells.rle()), cells.rle());
        if !cells.is_empty() {
            assert_eq!(shape(cells.picture().unwrap()), cells.rle());
        }
    }
}

#[test]
fn a_picture_can_show_any_rectangle() {
    let glider = Pattern::named("glider").unwrap();
    assert_eq!(
        glider.cells().picture_of(Rect::new(-1, -1, 3, 5)).unwrap(),
        "\n  *\n\n **\n\n"
    );
    assert_eq!(Cells::default().picture().unwrap(), "");
}

#[test]
fn every_listed_name_is_a_pattern() {
    for (name, _) in Pattern::names() {
        assert!(
            !Pattern::named(&name.to_uppercase())
                .unwrap()
                .cells()
                .is_empty()
        );
    }
    for name in ["", "gilder", "row-0", "row-99999999999"] {
        assert_eq!(Pattern::named(name), Err(Error::UnknownName(name.into())));
    }
}

/// `FUZZ_ROUNDS` in the environment makes it run for longer.
#[test]
fn damaged_files_never_panic_or_leak_control_characters() {
    let rounds = std::env::var("FUZZ_ROUNDS").map_or(20_000, |rounds| rounds.parse().unwrap());
    let splices = [
        "\n",
        "\r",
        "#",
        "!",
        "$",
        ":",
        ",",
        "-",
        "=",
        "é",
        "İ",
        "\x1B",
        "\0",
        "0",
        "500",
        "/",
        "..",
        "#P ",
        "#R ",
        "#r ",
        "9223372036854775807",
        "-9223372036854775808",
        "18446744073709551615",
        "999999999999999",
    ];
    let mut random = fastrand::Rng::with_seed(2);
    let mut opened = 0;
    for _ in 0..rounds {
        let mut file = random.choice(GLIDERS).unwrap().as_bytes().to_vec();
        for _ in 0..random.u8(1..5) {
            let start = random.usize(..=file.len());
            let end = (start + random.usize(..3)).min(file.len());
            let other = random.choice(GLIDERS).unwrap().as_bytes();
            let splice = match random.bool() {
                true => random.choice(splices).unwrap().as_bytes(),
                false => &other[random.usize(..other.len() - 8)..][..random.usize(..8)],
            };
            file.splice(start..end, splice.iter().copied());
        }
        let result = Pattern::parse(&file).and_then(|pattern| {
            let area = pattern
                .topology()
                .and_then(Topology::area)
                .unwrap_or_default();
            if area.width * area.height > 10_000 || pattern.cells().population() > 10_000 {
                return Ok(());
            }
            let mut world = World::from_pattern(&pattern)?;
            let copy = World::from_pattern(&Pattern::parse(world.rle_file().as_bytes())?)?;
            assert_eq!(copy.cells(), world.cells(), "{}", file.escape_ascii());
            opened += 1;
            world.advance(1)
        });
        if let Err(error) = result {
            assert!(
                !error.to_string().contains(char::is_control),
                "{}",
                file.escape_ascii()
            );
        }
    }
    assert!(opened > rounds / 20);
}
