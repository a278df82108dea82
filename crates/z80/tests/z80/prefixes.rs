//! Prefixes that mean nothing, and long runs, which the one-instruction sets leave out.

use zx80_z80::{Prefix, Registers, Z80};

use crate::probe::Probe;

fn run(program: &[u8], t_states: u64) -> Z80 {
    let mut cpu = Z80::default();
    cpu.run(&mut Probe {
        deadline: t_states,
        ..Probe::new(program)
    });
    cpu
}

#[test]
fn the_last_index_prefix_wins() {
    let cpu = run(&[0xDD, 0xDD, 0xFD, 0x21, 0x34, 0x12], 13);
    assert_eq!((cpu.time, cpu.registers.r), (22, 4));
    assert_eq!(
        (cpu.registers.hl, cpu.registers.ix, cpu.registers.iy),
        (0xFFFF, 0xFFFF, 0x1234)
    );
}

#[test]
fn ed_ignores_an_index_prefix() {
    let cpu = run(&[0xDD, 0xED, 0x6B, 0x00, 0x00], 1); // LD HL,(0)
    assert_eq!(
        (cpu.time, cpu.registers.hl, cpu.registers.ix),
        (24, 0xEDDD, 0xFFFF)
    );
}

#[test]
fn undefined_ed_opcodes_do_nothing_for_8_t_states() {
    let is_defined = |opcode: &u8| matches!(opcode, 0x40..=0x7F) || opcode & 0xE4 == 0xA0;
    for opcode in (0..=255).filter(|opcode| !is_defined(opcode)) {
        let cpu = run(&[0xED, opcode], 1);
        assert_eq!(
            (cpu.time, cpu.registers),
            (
                8,
                Registers {
                    pc: 2,
                    r: 2,
                    ..Registers::default()
                }
            )
        );
    }
}

#[test]
fn an_endless_chain_of_prefixes_still_meets_the_deadline() {
    let cpu = run(&[0xFD; 0x10000], 1_000_000);
    assert_eq!((cpu.time, cpu.prefix), (1_000_000, Some(Prefix::Iy)));
}

#[test]
fn a_run_is_the_same_as_its_steps() {
    for seed in 0..200 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut bus = Probe::new(&[]);
        random.fill(&mut bus.memory);
        (bus.interrupt_from, bus.vector, bus.deadline) =
            (random.u64(..5000), random.u8(..), 20_000);
        let (mut run, mut stepped, mut stepped_bus) = (Z80::default(), Z80::default(), bus.clone());
        run.run(&mut bus);
        while stepped.time < bus.deadline {
            stepped.step(&mut stepped_bus);
        }
        assert_eq!(run, stepped, "seed {seed}");
        assert!(bus.cycles == stepped_bus.cycles, "seed {seed}");
    }
}
