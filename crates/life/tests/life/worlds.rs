use zx80_life::{Cells, Error, Pattern, Rect, Rule, Topology, Update, World};

use crate::world;

const GLIDER: &str = "bo$2bo$3o!";

#[test]
fn a_pattern_that_does_not_fit_is_refused_and_changes_nothing() {
    let mut world = world("Life", "torus:7x9", GLIDER, (4, 6));
    let before = world.cells();
    let glider = Pattern::named("glider").unwrap();
    for at in [(5, 0), (0, 7), (-1, 0), (i64::MAX, i64::MIN)] {
        assert!(matches!(
            world.place(&glider, Some(at)),
            Err(Error::DoesNotFit { .. })
        ));
    }
    assert!(matches!(
        world.place(&Pattern::named("row-8").unwrap(), None),
        Err(Error::DoesNotFit { .. })
    ));
    assert!(matches!(
        world.set(7, 0, true),
        Err(Error::DoesNotFit { .. })
    ));
    assert!(matches!(
        world.set_topology(Topology::boxed(6, 9)),
        Err(Error::DoesNotFit { .. })
    ));
    assert_eq!(
        (world.cells(), world.topology()),
        (before, Topology::torus(7, 9))
    );
    assert!(!world.get(-1, 0) && !world.get(i64::MAX, i64::MAX));
}

#[test]
fn pairs_keep_their_places_and_other_patterns_are_centred() {
    let placed = |pattern: Pattern| {
        let mut world = World::new(Rule::LIFE, Topology::boxed(7, 9)).unwrap();
        world
            .place(&pattern, None)
            .map(|()| world.cells().iter().collect::<Vec<_>>())
    };
    assert_eq!(
        placed(Pattern::from_pairs([(8, 1), (0, 6)]).unwrap()),
        Ok(vec![(6, 0), (1, 8)])
    );
    assert!(placed(Pattern::from_pairs([(1, 8)]).unwrap()).is_err());
    assert_eq!(
        placed(Pattern::named("blinker").unwrap()),
        Ok(vec![(2, 4), (3, 4), (4, 4)])
    );
    assert_eq!(
        placed(Pattern::parse(b"#CXRLE Pos=-50,7\n20$20bo!").unwrap()),
        Ok(vec![(3, 4)])
    );
}

#[test]
fn settings_change_under_a_running_world() {
    let mut world = world("Life", "box:8x8", GLIDER, (3, 3));
    world.advance(4).unwrap();
    let before = world.cells();
    world.set_rule("Bosco".parse().unwrap()).unwrap();
    world.set_update(Update::Sequential).unwrap();
    world
        .set_topology(world.topology().with_wrapping(true, true))
        .unwrap();
    world.set_rule(Rule::LIFE).unwrap();
    world.set_update(Update::Simultaneous).unwrap();
    world.advance(32).unwrap();
    assert_eq!((world.cells(), world.generation()), (before, 36));
}

#[test]
fn the_plane_refuses_what_it_cannot_do() {
    let mut world = world("Life", "plane", GLIDER, (0, 0));
    for rule in ["B03/S23", "R2,C0,M0,S1..2,B0..3,NM"] {
        assert!(matches!(
            world.set_rule(rule.parse().unwrap()),
            Err(Error::FillsThePlane(_))
        ));
    }
    assert_eq!(
        world.set_update(Update::Sequential),
        Err(Error::EndlessSweep)
    );
    assert_eq!(world.set(i64::MIN, 0, true), Err(Error::TooFar));
    assert_eq!(
        Pattern::from_pairs([(i64::MIN, i64::MAX), (0, 0)]),
        Err(Error::TooFar)
    );
    assert_eq!(
        world
            .cells_in(Rect::new(i64::MIN, i64::MIN, u64::MAX, u64::MAX))
            .rle(),
        GLIDER
    );
}

#[test]
fn memory_follows_the_live_area() {
    let mut world = world("Life", "plane", GLIDER, (-1 << 40, 1 << 40));
    world.set_memory_limit(20_000);
    world
        .place(
            &Pattern::named("glider").unwrap(),
            Some((1 << 40, -1 << 40)),
        )
        .unwrap();
    world.advance(400_000).unwrap();
    let side = (1 << 41) + 3;
    assert_eq!(
        world.bounds(),
        Some(Rect::new(
            100_000 - (1 << 40),
            100_000 - (1 << 40),
            side,
            side
        ))
    );
    assert!(matches!(
        world.cells().picture(),
        Err(Error::PictureTooLarge { .. })
    ));
}

#[test]
fn growth_past_the_memory_limit_stops_at_a_whole_generation() {
    for rule in ["Sierpinski", "R3,C0,M0,S1..9,B1..4,NC"] {
        let mut limited = world(rule, "plane", "o!", (0, 0));
        let mut free = limited.clone();
        limited.set_memory_limit(100_000);
        assert_eq!(
            limited.advance(1_000_000),
            Err(Error::MemoryLimit { limit: 100_000 })
        );
        assert!(limited.generation() > 10);
        free.advance(limited.generation()).unwrap();
        assert!(limited.cells() == free.cells());
    }
}

#[test]
fn vast_worlds_are_refused_at_once() {
    for rule in ["Life", "Bosco"] {
        let vast = World::new(
            rule.parse().unwrap(),
            Topology::torus(Topology::MAX_SIDE, Topology::MAX_SIDE),
        );
        assert!(matches!(vast, Err(Error::MemoryLimit { .. })));
    }
    assert!(matches!(
        World::new(Rule::LIFE, Topology::boxed(0, 1)),
        Err(Error::BadTopology(_))
    ));
    let soup = Cells::random(Rect::new(0, 0, 1 << 30, 1 << 30), 0.5, 0);
    assert!(matches!(soup, Err(Error::MemoryLimit { .. })));
}

#[test]
fn a_pattern_at_rest_costs_nothing_to_advance() {
    let mut world = world("Life", "plane", "3o!", (0, 0));
    world.advance(u64::MAX).unwrap();
    assert_eq!(world.cells().rle(), "o$o$o!");
}

#[test]
fn soups_have_their_density_and_follow_their_seed() {
    let area = Rect::new(-77, 5, 1000, 200);
    let soup = |density, seed| Cells::random(area, density, seed);
    for density in [0.01, 0.3, 0.5, 0.875] {
        let cells = soup(density, 1).unwrap();
        assert!((cells.population() as f64 / 200_000.0 - density).abs() < 0.004);
        assert_eq!(cells.bounds(), Some(area));
        assert!(soup(density, 1).unwrap() == cells && soup(density, 2).unwrap() != cells);
    }
    assert_eq!(soup(0.0, 1).unwrap().population(), 0);
    assert_eq!(soup(1.0, 1).unwrap().population(), 200_000);
    for density in [-0.1, 1.1, f64::NAN] {
        assert_eq!(soup(density, 1), Err(Error::BadDensity));
    }
}

#[test]
fn a_random_order_depends_only_on_the_seed_and_the_generation() {
    let run = |seed, strides: &[u64]| {
        let mut world = World::new(Rule::LIFE, Topology::torus(30, 30)).unwrap();
        world
            .set_cells(&Cells::random(Rect::new(0, 0, 30, 30), 0.4, 0).unwrap())
            .unwrap();
        world.set_update(Update::Random { seed }).unwrap();
        strides
            .iter()
            .for_each(|&stride| world.advance(stride).unwrap());
        world.cells()
    };
    assert_eq!(run(1, &[6]), run(1, &[1, 2, 3]));
    assert_ne!(run(1, &[6]), run(2, &[6]));
}
