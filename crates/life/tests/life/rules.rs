use zx80_life::{Error, Neighbourhood, Rule, Topology, Update};

#[test]
fn every_usual_spelling() {
    let bosco = "R5,C0,M1,S34..58,B34..45,NM";
    for (rule, spellings) in [
        (
            "B3/S23",
            &[
                "life",
                "Conway's Life",
                "b3s23",
                "23/3",
                "S23B3",
                "B3_S23",
                " B3 / S32 ",
                "B3 S2,3",
            ][..],
        ),
        ("B36/S23", &["HighLife", "high-life", "S23/B36"]),
        ("B2/S", &["Seeds", "B2S", "/2", "B2", "B2/", "S/B2"]),
        ("B/S", &["B/S", "/", "BS"]),
        ("B/S8", &["S8", "8/", "BS8"]),
        ("B1/S12", &["Sierpinski"]),
        ("B5678/S1234", &["Majority"]),
        ("B5678/S45678", &["Vote"]),
        ("B3678/S34678", &["Day & Night"]),
        ("B2/S34H", &["34/2H", "b2s34h"]),
        ("B1/SV", &["B1V", "/1v"]),
        (bosco, &["Bosco", "r5, c2, m1, s34..58, b34..45, nm"]),
        ("R5,C0,M0,S33..57,B34..45,NM", &["R5,C2,S33-57,B34-45"]),
    ] {
        for spelling in spellings {
            assert_eq!(
                spelling.parse::<Rule>().expect(spelling).to_string(),
                rule,
                "{spelling}"
            );
        }
    }
    for (name, _) in Rule::NAMES {
        assert_eq!(name.parse::<Rule>().unwrap().name(), Some(*name));
    }
    assert_eq!(
        Rule::new(&[3], &[3, 2], Neighbourhood::Moore),
        Ok(Rule::LIFE)
    );
}

#[test]
fn refusals_name_the_cause() {
    for (text, cause) in [
        ("345/3/6", "Generations"),
        ("B2/S/C3", "Generations"),
        ("R5,C3,M1,S34..58,B34..45,NM", "Generations"),
        ("B2-a/S12", "non-totalistic"),
        ("B2cek3i_S12cei", "non-totalistic"),
        (
            "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAA",
            "MAP",
        ),
        ("W30", "one-dimensional"),
        ("B4/S345L", "triangular"),
        ("R2,C2,S6-9,12,B7-8", "HROT"),
        ("R2,C0,M1,S1..2,B1..2,NH", "neighbourhoods"),
        ("WireWorld", "rule tables"),
        ("Banks-I", "rule tables"),
        ("B9/S23", "only 8 neighbours"),
        ("B5/S23V", "only 4 neighbours"),
        ("R501,C0,M1,S1..2,B1..2,NM", "from 1 to 500"),
        ("R1,C0,M0,S1..9,B1..2,NM", "only 8 cells"),
        ("R1,C0,M0,S3..2,B1..2,NM", "smaller end"),
        ("B3/B3", "like B3/S23"),
        ("23", "like B3/S23"),
        ("B3/Sé", "like B3/S23"),
        ("B3/S23:T8", "world apart"),
        ("", "like B3/S23"),
        ("\x1b[2J", "\\u{1b}"),
    ] {
        let message = text.parse::<Rule>().unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn worlds_and_orders_are_spelt_one_way() {
    for text in [
        "plane",
        "box:7x9",
        "torus:1x1",
        "wrap-x:64x3",
        "wrap-y:5x100000000",
    ] {
        assert_eq!(text.parse::<Topology>().unwrap().to_string(), text);
    }
    assert_eq!(
        "wrap-x:2x3".parse(),
        Ok(Topology::boxed(2, 3).with_wrapping(true, false))
    );
    for text in [
        "",
        "box",
        "box:7",
        "box:0x9",
        "box:-1x9",
        "sphere:3x3",
        "torus:99999999999x1",
    ] {
        assert!(
            matches!(text.parse::<Topology>(), Err(Error::BadTopology(_))),
            "{text}"
        );
    }
    for text in ["simultaneous", "sequential", "random"] {
        assert_eq!(text.parse::<Update>().unwrap().to_string(), text);
    }
    assert!(matches!(
        "often".parse::<Update>(),
        Err(Error::BadUpdate(_))
    ));
}
