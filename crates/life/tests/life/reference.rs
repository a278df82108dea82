//! The engine against a plain cell-by-cell version, on random rules, sizes and soups.

use fastrand::Rng;
use zx80_life::{Cells, Rect, Topology, Update, World};

/// A rule as this file understands it, sharing nothing with the engine but its spelling.
struct PlainRule {
    spelling: String,
    radius: i64,
    offsets: Vec<(i64, i64)>,
    birth: Vec<usize>,
    survival: Vec<usize>,
}

fn offsets(radius: i64, counts: impl Fn(i64, i64) -> bool) -> Vec<(i64, i64)> {
    let square = (-radius..=radius).flat_map(|dy| (-radius..=radius).map(move |dx| (dx, dy)));
    square.filter(|&(dx, dy)| counts(dx, dy)).collect()
}

fn near_rule(random: &mut Rng, least_birth: usize) -> PlainRule {
    let suffix = random.choice(["", "", "V", "H"]).unwrap();
    let offsets = offsets(1, |dx, dy| match suffix {
        "V" => dx.abs() + dy.abs() == 1,
        "H" => dx != -dy,
        _ => (dx, dy) != (0, 0),
    });
    let mut counts = |least| {
        (least..=offsets.len())
            .filter(|_| random.u8(..5) < 2)
            .collect::<Vec<_>>()
    };
    let (mut birth, mut survival) = (counts(least_birth), counts(0));
    if suffix.is_empty() && random.bool() {
        (birth, survival) = (vec![3], vec![2, 3]);
    }
    let digits = |counts: &[usize]| counts.iter().map(usize::to_string).collect::<String>();
    let spelling = format!("B{}/S{}{suffix}", digits(&birth), digits(&survival));
    PlainRule {
        spelling,
        radius: 1,
        offsets,
        birth,
        survival,
    }
}

fn wide_rule(random: &mut Rng, radius: i64, least_birth: usize) -> PlainRule {
    let (shape, middle) = (random.choice(['M', 'N', 'C']).unwrap(), random.u8(..2));
    let offsets = offsets(radius, |dx, dy| match shape {
        _ if (dx, dy) == (0, 0) => middle == 1,
        'N' => dx.abs() + dy.abs() <= radius,
        'C' => (dx as f64).hypot(dy as f64) < radius as f64 + 0.5,
        _ => true,
    });
    let size = offsets.len();
    let mut range = |least| {
        let first = random.usize(least..=size / 2);
        (first, random.usize(first..=size * 2 / 3))
    };
    let ((b0, b1), (s0, s1)) = (range(least_birth), range(0));
    let spelling = format!("R{radius},C0,M{middle},S{s0}..{s1},B{b0}..{b1},N{shape}");
    PlainRule {
        spelling,
        radius,
        offsets,
        birth: (b0..=b1).collect(),
        survival: (s0..=s1).collect(),
    }
}

/// One generation of `area`, outside which all is dead unless it wraps.
fn plain_step(
    cells: &Cells,
    rule: &PlainRule,
    area: Rect,
    wraps: (bool, bool),
    in_place: bool,
) -> Cells {
    let (width, height) = (area.width as i64, area.height as i64);
    let index = |x: i64, y: i64| {
        let x = if wraps.0 { x.rem_euclid(width) } else { x };
        let y = if wraps.1 { y.rem_euclid(height) } else { y };
        ((0..width).contains(&x) && (0..height).contains(&y)).then_some((y * width + x) as usize)
    };
    let mut grid = vec![false; (width * height) as usize];
    for (x, y) in cells.iter() {
        grid[index(x - area.x, y - area.y).unwrap()] = true;
    }
    let mut next = Vec::new();
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        let neighbours = rule
            .offsets
            .iter()
            .filter_map(|(dx, dy)| index(x + dx, y + dy));
        let count = neighbours.filter(|&at| grid[at]).count();
        let cell = &mut grid[index(x, y).unwrap()];
        let lives = if *cell { &rule.survival } else { &rule.birth }
            .binary_search(&count)
            .is_ok();
        if in_place {
            *cell = lives;
        }
        next.extend(lives.then_some((area.x + x, area.y + y)));
    }
    next.into_iter().collect()
}

/// Runs both versions in these strides, toggling a cell between strides.
fn compare(
    random: &mut Rng,
    rule: &PlainRule,
    topology: Topology,
    update: Update,
    soup: Rect,
    strides: &[u64],
) {
    let context = format!(
        "{} in {topology}, {update}, from {soup:?} by {strides:?}",
        rule.spelling
    );
    let mut cells = Cells::random(soup, 0.1 + 0.6 * random.f64(), random.u64(..)).unwrap();
    let mut world = World::new(rule.spelling.parse().unwrap(), topology).unwrap();
    world.set_update(update).unwrap();
    world.set_cells(&cells).unwrap();
    for &stride in strides {
        world.set_vector_limit(random.choice([128, 256, 512]).unwrap());
        world.advance(stride).unwrap();
        for _ in 0..stride {
            let (live, r) = (cells.bounds().unwrap_or(soup), rule.radius);
            let reach = Rect::new(
                live.x - r,
                live.y - r,
                live.width + 2 * r as u64,
                live.height + 2 * r as u64,
            );
            let area = topology.area().unwrap_or(reach);
            cells = plain_step(
                &cells,
                rule,
                area,
                topology.wrapping(),
                update == Update::Sequential,
            );
        }
        assert!(world.cells() == cells, "{context}");
        assert_eq!(world.population(), cells.iter().count() as u64, "{context}");
        assert_eq!(world.bounds(), cells.bounds(), "{context}");

        let (x, y) = (
            random.i64(soup.x..soup.right()),
            random.i64(soup.y..soup.bottom()),
        );
        let view = Rect::new(x - 20, y - 20, random.u64(..150), random.u64(..70));
        let seen = cells.iter().filter(|&(x, y)| view.contains(x, y));
        assert!(world.cells_in(view).iter().eq(seen), "{context}");

        let alive = cells.contains(x, y);
        assert_eq!(world.get(x, y), alive, "{context}");
        world.set(x, y, !alive).unwrap();
        cells = cells
            .iter()
            .filter(|&cell| cell != (x, y))
            .chain((!alive).then_some((x, y)))
            .collect();
    }
}

fn compare_bounded(
    random: &mut Rng,
    rule: &PlainRule,
    size: (u32, u32),
    update: Update,
    strides: &[u64],
) {
    let topology = Topology::boxed(size.0, size.1).with_wrapping(random.bool(), random.bool());
    compare(
        random,
        rule,
        topology,
        update,
        topology.area().unwrap(),
        strides,
    );
}

/// A length that is often tiny, or near a multiple of 64.
fn side(random: &mut Rng, most: u32) -> u32 {
    match random.u8(..3) {
        0 => random.u32(1..10),
        1 => (random.u32(1..=most).next_multiple_of(64) + random.u32(..3) - 1).min(most),
        _ => random.u32(1..=most),
    }
}

fn soup_anywhere(random: &mut Rng, most: u64) -> Rect {
    Rect::new(
        random.i64(-600..600),
        random.i64(-600..600),
        random.u64(1..most),
        random.u64(1..most),
    )
}

#[test]
fn bounded_worlds() {
    let random = &mut Rng::with_seed(1);
    for _ in 0..300 {
        let (rule, size) = (near_rule(random, 0), (side(random, 260), side(random, 40)));
        compare_bounded(random, &rule, size, Update::Simultaneous, &[1, 4, 1]);
    }
}

#[test]
fn worlds_wide_enough_to_run_several_generations_a_pass() {
    let random = &mut Rng::with_seed(2);
    for _ in 0..40 {
        let width =
            64 * random.u32(32..280) + random.choice([0, 0, 1, 2, 3, 31, 61, 62, 63]).unwrap();
        let (rule, size) = (near_rule(random, 0), (width, random.u32(1..4)));
        compare_bounded(random, &rule, size, Update::Simultaneous, &[11]);
    }
}

#[test]
fn the_plane() {
    let random = &mut Rng::with_seed(3);
    for _ in 0..60 {
        let (rule, soup) = (near_rule(random, 1), soup_anywhere(random, 70));
        compare(
            random,
            &rule,
            Topology::Plane,
            Update::Simultaneous,
            soup,
            &[1, 1, 19, 8, 8, 3],
        );
    }
}

#[test]
fn larger_than_life() {
    let random = &mut Rng::with_seed(4);
    for _ in 0..60 {
        let radius = random.i64(1..8);
        let (rule, size) = (
            wide_rule(random, radius, 0),
            (side(random, 130), side(random, 30)),
        );
        compare_bounded(random, &rule, size, Update::Simultaneous, &[1, 2]);
        let (rule, soup) = (wide_rule(random, radius, 1), soup_anywhere(random, 30));
        compare(
            random,
            &rule,
            Topology::Plane,
            Update::Simultaneous,
            soup,
            &[1, 2],
        );
    }
}

#[test]
fn larger_than_life_across_blocks_and_at_large_radius() {
    let random = &mut Rng::with_seed(5);
    for (radius, size) in [
        (2, (1100, 20)),
        (2, (20, 1100)),
        (40, (50, 40)),
        (70, (21, 30)),
        (200, (7, 6)),
    ] {
        for update in [
            Update::Simultaneous,
            Update::Simultaneous,
            Update::Sequential,
        ] {
            let rule = wide_rule(random, radius, 0);
            compare_bounded(random, &rule, size, update, &[1]);
        }
    }
}

#[test]
fn sequential_update() {
    let random = &mut Rng::with_seed(6);
    for round in 0..200 {
        let rule = if round % 4 == 0 {
            wide_rule(random, 1 + round % 5, 0)
        } else {
            near_rule(random, 0)
        };
        let size = (side(random, 130), side(random, 20));
        compare_bounded(random, &rule, size, Update::Sequential, &[1, 3]);
    }
}

#[test]
fn threads_change_nothing() {
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(3)
        .build()
        .unwrap();
    for (rule, topology) in [
        ("Life", "torus:8191x2001"),
        ("HighLife", "box:4100x4100"),
        ("B2/S34H", "wrap-x:1000x15000"),
        ("Life", "plane"),
        ("Bosco", "wrap-y:1300x700"),
    ] {
        let topology: Topology = topology.parse().unwrap();
        let area = topology
            .area()
            .unwrap_or(Rect::new(-1200, -1200, 2400, 2400));
        let mut shared = World::new(rule.parse().unwrap(), topology).unwrap();
        shared
            .set_cells(&Cells::random(area, 0.5, 7).unwrap())
            .unwrap();
        let mut alone = shared.clone();
        alone.set_parallel(false);
        pool.install(|| shared.advance(21)).unwrap();
        alone.advance(21).unwrap();
        assert!(alone.population() > 0);
        assert!(shared.cells() == alone.cells(), "{rule} in {topology}");
    }
}
