use std::collections::HashMap;

use zx80_life::{Cells, Fate, Pattern, Rect, Rule, Topology, Update, World};

use crate::world;

fn named(name: &str) -> World {
    World::from_pattern(&Pattern::named(name).unwrap()).unwrap()
}

fn fate(name: &str, limit: u64) -> String {
    named(name).fate(limit).unwrap().to_string()
}

#[test]
fn the_named_patterns_meet_their_known_fates() {
    for (name, expected) in [
        (
            "worked-example",
            "still life from generation 2 with 6 cells",
        ),
        ("experiment-3", "still life from generation 3 with 6 cells"),
        ("beehive", "still life from generation 0 with 6 cells"),
        (
            "row of three",
            "oscillator of period 2 from generation 0 with 3 cells",
        ),
        (
            "T tetromino",
            "oscillator of period 2 from generation 9 with 12 cells",
        ),
        (
            "traffic-lights",
            "oscillator of period 2 from generation 0 with 12 cells",
        ),
        ("latin-cross", "dies at generation 5"),
        ("cheshire-cat", "still life from generation 7 with 4 cells"),
        (
            "row-10",
            "oscillator of period 15 from generation 2 with 18 cells",
        ),
        ("single-cell", "dies at generation 1"),
        ("diehard", "dies at generation 130"),
        (
            "glider",
            "spaceship of velocity (1,1)c/4 from generation 0 with 5 cells",
        ),
        (
            "lwss",
            "spaceship of velocity (2,0)c/4 from generation 0 with 9 cells",
        ),
        (
            "r-pentomino",
            "settles at generation 1103 with 116 cells, 6 gliders escaping",
        ),
        (
            "acorn",
            "settles at generation 5206 with 633 cells, 13 gliders escaping",
        ),
        (
            "lidka",
            "settles at generation 29055 with 1625 cells, 28 gliders escaping",
        ),
    ] {
        assert_eq!(fate(name, 40_000), expected, "{name}");
    }
    for length in 1..=20u64 {
        let generation = length.div_ceil(2);
        assert_eq!(
            named(&format!("diagonal-{length}")).fate(100),
            Ok(Fate::Dies { generation })
        );
    }
}

#[test]
fn a_fate_is_found_at_the_limit_and_not_before() {
    assert_eq!(fate("diehard", 130), "dies at generation 130");
    assert_eq!(
        fate("diehard", 129),
        "undecided at generation 129 with 2 cells"
    );
    assert_eq!(
        fate("r-pentomino", 1102),
        "undecided at generation 1102 with 118 cells"
    );
    assert!(fate("r-pentomino", 1103).starts_with("settles at generation 1103"));
    assert!(fate("row-10", 2).starts_with("oscillator of period 15"));
    assert!(fate("glider", 0).starts_with("spaceship"));
    assert_eq!(fate("grin", 0), "undecided at generation 0 with 4 cells");
    assert_eq!(
        fate("block", u64::MAX),
        "still life from generation 0 with 4 cells"
    );
}

#[test]
fn endless_growth_is_undecided() {
    assert_eq!(
        fate("gosper-gun", 300),
        "undecided at generation 300 with 86 cells"
    );
    assert!(fate("replicator", 500).starts_with("undecided"));
}

#[test]
fn a_glider_on_course_for_a_distant_block_has_not_escaped() {
    let mut world = named("glider");
    world
        .place(&Pattern::named("block").unwrap(), Some((1000, 1000)))
        .unwrap();
    assert!(matches!(world.fate(3000), Ok(Fate::Undecided { .. })));
    assert!((3980..4200).contains(&world.fate(10_000).unwrap().generation()));
}

#[test]
fn ships_that_will_cross_are_told_from_ships_that_will_collide() {
    let ships = |at| {
        let mut world = named("glider");
        world
            .place(&Pattern::named("lwss").unwrap(), Some(at))
            .unwrap();
        world.fate(500).unwrap()
    };
    let parting = Fate::Settles {
        generation: 0,
        population: 14,
        period: 1,
        gliders: 1,
        other_ships: 1,
    };
    assert_eq!(ships((-900, 1000)), parting);
    assert!(matches!(ships((-1000, 1000)), Fate::Undecided { .. }));
}

#[test]
fn other_rules_and_worlds() {
    let glider = "bo$2bo$3o!";
    let lap = Fate::Oscillator {
        generation: 0,
        population: 5,
        period: 252,
    };
    assert_eq!(
        world("Life", "torus:7x9", glider, (0, 0)).fate(1000),
        Ok(lap)
    );
    let flashing = Fate::Oscillator {
        generation: 0,
        population: 0,
        period: 2,
    };
    assert_eq!(world("B0/S", "box:4x3", "!", (0, 0)).fate(10), Ok(flashing));
    assert_eq!(
        world("Life", "plane", "!", (0, 0)).fate(10),
        Ok(Fate::Dies { generation: 0 })
    );

    let mut column = world("Life", "box:7x9", "o$o$o!", (3, 3));
    column.set_update(Update::Sequential).unwrap();
    column.set_generation(40);
    assert_eq!(column.fate(10), Ok(Fate::Dies { generation: 41 }));
}

#[test]
fn under_random_update_only_stillness_is_proved() {
    let mut endings = [0; 3];
    for seed in 0..300 {
        let mut world = world("Life", "torus:21x21", "3o!", (9, 10));
        world.set_update(Update::Random { seed }).unwrap();
        let fate = world.fate(50).unwrap();
        world.advance(fate.generation()).unwrap();
        let then = world.cells();
        assert_eq!(then.population(), fate.population());
        world.advance(1).unwrap();
        match fate {
            Fate::Dies { .. } => endings[0] += 1,
            Fate::StillLife { .. } => endings[1] += 1,
            Fate::Undecided { .. } => endings[2] += 1,
            other => panic!("{other}"),
        }
        assert_eq!(
            world.cells() == then,
            !matches!(fate, Fate::Undecided { .. })
        );
    }
    // Thousands of trials by plain counting give 61%, 35% and 4%.
    assert!(
        matches!(endings, [160..=205, 85..=125, 3..=25]),
        "{endings:?}"
    );
}

#[test]
fn cycles_agree_with_remembering_every_generation() {
    for seed in 0..200 {
        let mut world = World::new(Rule::LIFE, Topology::torus(6 + seed % 5, 9)).unwrap();
        let area = world.topology().area().unwrap();
        world
            .set_cells(&Cells::random(area, 0.4, seed.into()).unwrap())
            .unwrap();
        let fate = world.fate(5000).unwrap();

        let mut seen = HashMap::new();
        let first = loop {
            match seen.insert(world.cells(), world.generation()) {
                Some(first) => break first,
                None => world.advance(1).unwrap(),
            }
        };
        let period = if let Fate::Oscillator { period, .. } = fate {
            period
        } else {
            1
        };
        assert_eq!(
            (fate.generation(), period),
            (first, world.generation() - first),
            "{fate}"
        );
    }
}

#[test]
fn soups_that_settle_stay_settled() {
    let mut settled = 0;
    for seed in 0..60 {
        let mut world = World::new(Rule::LIFE, Topology::Plane).unwrap();
        world
            .set_cells(&Cells::random(Rect::new(0, 0, 16, 16), 0.5, seed).unwrap())
            .unwrap();
        let fate = world.fate(50_000).unwrap();
        assert!(!matches!(fate, Fate::Undecided { .. }), "seed {seed}");
        if let Fate::Settles {
            generation,
            population,
            period,
            gliders,
            other_ships: 0,
        } = fate
        {
            world.advance(generation + period * 40_000).unwrap();
            assert_eq!(world.population(), population, "seed {seed}");
            let ash = world.cells_in(Rect::new(-5000, -5000, 10_000, 10_000));
            assert_eq!(ash.population() + 5 * gliders, population, "seed {seed}");
            settled += 1;
        }
    }
    assert!(settled > 20);
}

#[test]
fn a_spark_that_leaves_no_trace_still_dates_the_settling() {
    let mut sparks = 0;
    for name in ["block", "blinker", "beehive", "traffic-lights", "row-10"] {
        for ship in ["glider", "lwss"] {
            for y in -15..60 {
                let (mut moving, mut staying) = (named(ship), named(name));
                staying.advance(20).unwrap();
                let obstacle = Pattern::from_cells(&staying.cells()).unwrap();
                staying.set_cells(&Cells::default()).unwrap();
                staying.place(&obstacle, Some((30, y))).unwrap();
                let mut both = moving.clone();
                both.place(&obstacle, Some((30, y))).unwrap();
                let fate = both.fate(1000).unwrap();

                let mut undisturbed_since = 0;
                for generation in 0..300 {
                    if both.cells() != moving.cells().union(&staying.cells()) {
                        undisturbed_since = generation + 1;
                    }
                    for world in [&mut both, &mut moving, &mut staying] {
                        world.advance(1).unwrap();
                    }
                }
                if undisturbed_since < 300 {
                    assert!(
                        matches!(fate, Fate::Settles { .. }),
                        "{ship}, {name}, {y}: {fate}"
                    );
                    assert_eq!(fate.generation(), undisturbed_since, "{ship}, {name}, {y}");
                    sparks += u32::from(undisturbed_since > 0);
                }
            }
        }
    }
    assert!(sparks > 0);
}

#[test]
fn a_period_that_no_stride_divides_is_still_the_shortest() {
    // These become a pentadecathlon and a pulsar, which repeat together every 15 generations.
    let mut world = named("row-10");
    world
        .place(&Pattern::parse(b"5ob5o!").unwrap(), Some((0, 100)))
        .unwrap();
    for limit in [40, 100, 10_000] {
        assert!(
            matches!(world.fate(limit), Ok(Fate::Oscillator { period: 15, .. })),
            "{limit}"
        );
    }
}
