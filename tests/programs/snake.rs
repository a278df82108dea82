//! `snake.bas`, played from the picture. Every frame of every test must be exactly as long as the
//! others, whatever the game did in it.

use std::collections::BTreeSet;

use zx80_machine::{CLOCK_HZ, Frame, FrameRate, Key, Keys};
use zx80_programs::SNAKE;
use zx80_runner::{Report, Runner, State};

use super::{PATIENCE, load, run};

/// The column and the row, from the top left of the scores.
type Place = (usize, usize);

const TOP_ROW: usize = 5;
const CENTRE: Place = (15, 7);
const FOOD: u8 = 0x14;
const HEAD: u8 = 0x8E;
const DEAD: u8 = 0xBD;
const BODY: [u8; 4] = [0x84, 0x85, 0x86, 0x87];
const INVERSE_0: u8 = 0x9C;
const LINE: u64 = 207;

const LEFT: Key = Key::Digit5;
const DOWN: Key = Key::Digit6;
const UP: Key = Key::Digit7;
const RIGHT: Key = Key::Digit8;

struct Game {
    zx80: Runner,
    steady: Frame,
}

impl Game {
    fn start(loaded: &Runner, seed: u16) -> Self {
        let mut zx80 = run(loaded, seed);
        assert!(zx80.run_till(CLOCK_HZ, |zx80| zx80.state() == State::FlickerFree));
        zx80.run_until(zx80.now() + CLOCK_HZ / 2);
        let steady = zx80.machine().last_frame();
        Self { zx80, steady }
    }

    fn new() -> Self {
        Self::start(&load(SNAKE, FrameRate::Hz50), 0)
    }

    fn frame(&mut self, keys: impl Into<Keys>) {
        let syncs = self.zx80.machine().vertical_syncs();
        self.zx80.hold(keys.into());
        self.zx80.advance(u64::MAX);
        let machine = self.zx80.machine();
        assert_eq!(machine.vertical_syncs(), syncs + 1);
        assert_eq!(machine.last_frame(), self.steady, "{:#?}", self.zx80.text());
        assert!(machine.television().picture().is_locked());
    }

    /// Holds keys until something is so, and returns how many frames that took.
    fn until(&mut self, keys: impl Into<Keys> + Copy, done: impl Fn(&Self) -> bool) -> usize {
        let frames = (1..2000).find(|_| {
            self.frame(keys);
            done(self)
        });
        frames.unwrap_or_else(|| panic!("stuck at {:#?}", self.zx80.text()))
    }

    /// Holds keys until the head has moved or crashed.
    fn step(&mut self, keys: impl Into<Keys> + Copy) -> usize {
        let before = self.head();
        self.until(keys, |game| game.head() != before)
    }

    fn places(&self, codes: &[u8]) -> Vec<Place> {
        let rows = self.zx80.rows();
        (1..14)
            .flat_map(|y| (0..32).map(move |x| (x, y)))
            .filter(|&(x, y)| codes.contains(&rows[TOP_ROW + y][x]))
            .collect()
    }

    fn head(&self) -> Option<Place> {
        self.places(&[HEAD]).pop()
    }

    /// The score and the best score.
    fn scores(&self) -> [u8; 2] {
        let row = self.zx80.rows()[TOP_ROW];
        [7, 29].map(|x| (row[x] - INVERSE_0) * 10 + row[x + 1] - INVERSE_0)
    }

    /// Follows a closed path through the whole field, which can never cross itself.
    fn tour_until(&mut self, done: impl Fn(&Self) -> bool) {
        for _ in 0..40_000 {
            if done(self) {
                return;
            }
            self.step(match self.head().expect("the snake crashed") {
                (1, 1) => RIGHT,
                (1, _) => UP,
                (30, y) if y % 2 == 1 => DOWN,
                (2, y) if y % 2 == 0 && y < 12 => DOWN,
                (_, y) if y % 2 == 1 => RIGHT,
                _ => LEFT,
            });
        }
        panic!("the tour led nowhere");
    }

    fn wait_for_a_new_game(&mut self) {
        self.until(Keys::NONE, |game| game.head() == Some(CENTRE));
        assert_eq!(self.places(&[FOOD, DEAD]), []);
        assert_eq!(self.places(&BODY), []);
    }
}

#[test]
fn the_signal_is_a_regular_one_at_both_rates() {
    for (rate, lines) in [(FrameRate::Hz50, 310), (FrameRate::Hz60, 262)] {
        let mut game = Game::start(&load(SNAKE, rate), 0);
        let mut machine = game.zx80.machine().clone();
        machine.record_sync(true);
        machine.run_for(2 * game.steady.period);
        let edges = machine.take_sync_edges();
        let falls: Vec<_> = edges.iter().filter(|edge| !edge.high).collect();
        let gaps = falls.windows(2).map(|pair| pair[1].time - pair[0].time);
        // Vertical sync takes the place of six line syncs.
        assert_eq!(BTreeSet::from_iter(gaps), [LINE, 7 * LINE].into());
        assert_eq!(game.steady.period, lines * LINE);
        game.tour_until(|game| game.scores() == [2, 2]);
    }
}

#[test]
fn each_arrow_starts_it_that_way_and_walls_kill() {
    let mut game = Game::new();
    for (key, end) in [
        (LEFT, (1, 7)),
        (DOWN, (15, 12)),
        (UP, (15, 1)),
        (RIGHT, (30, 7)),
    ] {
        for _ in 0..100 {
            game.frame(Key::A);
        }
        assert_eq!(game.head(), Some(CENTRE));
        // A host's arrow keys come with SHIFT.
        game.frame(Keys::from(key).with(Key::Shift));
        game.until(Keys::NONE, |game| game.places(&[DEAD]) == [end]);
        game.wait_for_a_new_game();
    }
}

#[test]
fn it_cannot_reverse_but_can_make_a_quick_u_turn() {
    let mut game = Game::new();
    game.step(RIGHT);
    game.step(LEFT);
    assert_eq!(game.head(), Some((17, 7)));
    game.frame(UP);
    game.frame(LEFT);
    for expected in [(17, 6), (16, 6), (15, 6)] {
        game.step(Keys::NONE);
        assert_eq!(game.head(), Some(expected));
    }
}

#[test]
fn biting_itself_ends_the_game_and_the_best_score_stays() {
    let mut game = Game::new();
    game.tour_until(|game| game.scores() == [3, 3]);
    game.tour_until(|game| game.head() == Some((20, 3)));
    let scores = game.scores();
    for key in [DOWN, LEFT, UP] {
        game.step(key);
    }
    assert_eq!(game.places(&[DEAD]), [(19, 4)]);
    game.wait_for_a_new_game();
    assert_eq!(game.scores(), scores);
    game.step(RIGHT);
    assert_eq!(game.scores(), [0, scores[1]]);
    game.tour_until(|game| game.scores() == [1, scores[1]]);
}

#[test]
fn it_grows_and_speeds_up_until_it_fills_the_field() {
    let mut game = Game::new();
    let mut paces = Vec::new();
    for score in [1, 12, 30, 70] {
        game.tour_until(|game| game.scores() == [score, score]);
        let length = game.places(&BODY).len();
        assert!(length <= 4 * usize::from(score + 1) && length + 12 > 4 * usize::from(score));
        let mut straight_on = Game {
            zx80: game.zx80.clone(),
            ..game
        };
        straight_on.tour_until(|game| game.head() == Some((3, 1)));
        paces.push([(); 4].map(|()| straight_on.step(RIGHT)).into_iter().min());
    }
    assert!(paces.is_sorted_by(|slower, faster| slower > faster));
    game.tour_until(|game| game.scores()[0] >= 88);
}

#[test]
fn random_keys_never_upset_the_picture_or_the_walls() {
    let mut game = Game::start(&load(SNAKE, FrameRate::Hz60), 4321);
    let walls = game.places(&[0x09]);
    assert_eq!(walls.len(), 2 * 12 + 32);
    let mut random = fastrand::Rng::with_seed(80);
    let mut crashed = 0;
    for _ in 0..1500 {
        let keys = [LEFT, DOWN, UP, RIGHT, Key::Shift, Key::Digit9]
            .into_iter()
            .filter(|_| random.u8(..4) == 0)
            .fold(Keys::NONE, Keys::with);
        for _ in 0..random.u8(1..12) {
            game.frame(keys);
        }
        assert_eq!(game.places(&[0x09]), walls);
        assert!(game.places(&[FOOD]).len() <= 1 && game.places(&[HEAD, DEAD]).len() <= 1);
        crashed += game.places(&[DEAD]).len();
    }
    assert!(crashed > 0);
}

#[test]
fn space_returns_to_basic_and_it_runs_again() {
    let mut game = Game::new();
    game.tour_until(|game| game.scores() == [1, 1]);
    let mut zx80 = game.zx80;
    zx80.hold(Key::Space.into());
    zx80.run_until(zx80.now() + CLOCK_HZ / 10);
    zx80.hold(Keys::NONE);
    let finished = State::Report(Report { code: 0, line: 10 });
    assert_eq!(zx80.wait(PATIENCE), finished);

    let mut again = Game::start(&zx80, 1);
    again.tour_until(|game| game.scores() == [2, 2]);
}
