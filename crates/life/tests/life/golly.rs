//! Golly's pattern collection and `bgolly`, from Debian's `golly` package.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use zx80_life::{Cells, Error, Fate, Pattern, Rect, Topology, World};

/// `GOLLY_PATTERNS` in the environment names another place.
fn collection() -> PathBuf {
    std::env::var_os("GOLLY_PATTERNS").map_or("/usr/share/golly/Patterns".into(), PathBuf::from)
}

fn open(path: &Path) -> Result<World, Error> {
    World::from_pattern(&Pattern::parse(&fs::read(path).unwrap())?)
}

/// Each two-state file's path, rule and population.
fn listed() -> Vec<(&'static str, &'static str, u64)> {
    let row = |line: &'static str| {
        let fields: Vec<_> = line.split('\t').collect();
        (fields[0], fields[2], fields[3].parse().unwrap())
    };
    include_str!("../data/golly-patterns.tsv")
        .lines()
        .skip(1)
        .map(row)
        .collect()
}

#[test]
#[ignore = "needs golly"]
fn the_two_state_collection_opens() {
    let mut refused = Vec::new();
    assert_eq!(listed().len(), 172);
    for (file, rule, population) in listed() {
        match open(&collection().join(file)) {
            Ok(world) => {
                let rule = rule
                    .split(':')
                    .next()
                    .filter(|&rule| rule != "-")
                    .unwrap_or("Life");
                assert_eq!(
                    (world.population(), world.rule()),
                    (population, rule.parse().unwrap()),
                    "{file}"
                );
            }
            Err(error) => refused.push(format!("{file}: {error}")),
        }
    }
    assert_eq!(refused.len(), 2, "{refused:#?}");
    assert!(
        refused[0].contains("p168-knightship.rle: B0 rules"),
        "{refused:#?}"
    );
    assert!(
        refused[1].contains("pulsars-in-tube.rle: endless tubes"),
        "{refused:#?}"
    );
}

#[test]
#[ignore = "needs golly"]
fn the_rest_of_the_collection_is_refused_by_name() {
    let (mut folders, mut refused) = (vec![collection()], 0);
    let listed = listed();
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder).unwrap() {
            let path = entry.unwrap().path();
            if path.is_dir() {
                folders.push(path);
            } else if !listed.iter().any(|(file, ..)| path.ends_with(file)) {
                let message = open(&path).expect_err(path.to_str().unwrap()).to_string();
                let is_script = path.extension().is_some_and(|extension| extension == "lua");
                assert!(
                    is_script || message.contains("are not supported"),
                    "{path:?}: {message}"
                );
                refused += 1;
            }
        }
    }
    assert!(refused > 170);
}

/// Has `bgolly` run the file, and returns the shape that it ends with.
fn bgolly(file: &Path, is_larger_than_life: bool, generations: u64) -> String {
    let folder = tempfile::tempdir().unwrap();
    let result = folder.path().join("result.rle");
    let output = Command::new("bgolly")
        .args([
            "-q",
            "-q",
            "-a",
            if is_larger_than_life {
                "Larger than Life"
            } else {
                "QuickLife"
            },
        ])
        .args(["-m", &generations.to_string(), "-o"])
        .args([&result, file])
        .output()
        .unwrap();
    assert!(output.status.success(), "{file:?}: {output:?}");
    Pattern::parse(&fs::read(result).unwrap())
        .unwrap()
        .cells()
        .rle()
}

#[test]
#[ignore = "needs golly"]
fn bgolly_continues_what_we_write() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("written.rle");
    for rule in [
        "Life",
        "HighLife",
        "B2/S34H",
        "B13/S012V",
        "R2,C0,M1,S7..12,B6..8,NM",
        "R3,C0,M0,S9..15,B10..15,NC",
    ] {
        for topology in ["plane", "box:41x30", "torus:40x31"] {
            let topology: Topology = topology.parse().unwrap();
            let mut world = World::new(rule.parse().unwrap(), topology).unwrap();
            world
                .set_cells(&Cells::random(Rect::new(1, 0, 37, 27), 0.5, 3).unwrap())
                .unwrap();
            world.advance(2).unwrap();
            fs::write(&file, world.rle_file()).unwrap();
            world.advance(18).unwrap();
            assert!(world.population() > 0, "{rule} in {topology}");
            assert_eq!(
                bgolly(&file, world.rule().radius() > 1, 20),
                world.cells().rle(),
                "{rule} in {topology}"
            );
        }
    }
}

#[test]
#[ignore = "needs golly"]
fn the_collection_runs_as_in_bgolly() {
    for (file, ..) in listed() {
        let path = collection().join(file);
        let Ok(mut world) = open(&path) else {
            continue;
        };
        let generations = if world.rule().radius() > 10 { 3 } else { 100 };
        world.advance(generations).unwrap();
        let expected = bgolly(&path, world.rule().radius() > 1, world.generation());
        assert!(world.cells().rle() == expected, "{file}");
    }
}

#[test]
#[ignore = "needs golly"]
fn the_collection_meets_the_fates_that_its_files_describe() {
    let fate = |file: &str| {
        open(&collection().join(file))
            .unwrap()
            .fate(30_000)
            .unwrap()
    };
    assert_eq!(fate("Life/Methuselahs/rabbits.lif").generation(), 17_331);
    assert_eq!(fate("Life/Methuselahs/blom.rle").generation(), 23_314);
    assert_eq!(
        fate("Life/Miscellaneous/die658.rle"),
        Fate::Dies { generation: 658 }
    );
    assert!(matches!(
        fate("Life/Oscillators/p138.rle"),
        Fate::Oscillator { period: 138, .. }
    ));
    assert!(matches!(
        fate("Larger-than-Life/SlowShip.rle"),
        Fate::Spaceship { .. }
    ));
}
