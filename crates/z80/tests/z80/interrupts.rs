//! /INT, /NMI and HALT, which no outside set tries.

use zx80_z80::{InterruptMode, Z80, flags};

use crate::probe::{Kind, Probe};

const NOP: u8 = 0x00;
const HALT: u8 = 0x76;
const DI: u8 = 0xF3;
const EI: u8 = 0xFB;

/// A processor with interrupts enabled, and /INT held low.
fn interrupted(mode: InterruptMode, program: &[u8]) -> (Z80, Probe) {
    let mut cpu = Z80::default();
    let registers = &mut cpu.registers;
    (registers.im, registers.iff1, registers.iff2) = (mode, true, true);
    (registers.sp, registers.i) = (0x8000, 0x12);
    (
        cpu,
        Probe {
            interrupt_from: 0,
            ..Probe::new(program)
        },
    )
}

fn cycles(bus: &Probe) -> Vec<(u64, Kind, u16)> {
    bus.cycles
        .iter()
        .map(|cycle| (cycle.time, cycle.kind, cycle.address))
        .collect()
}

fn fetch(refresh: u16) -> Kind {
    Kind::Fetch {
        refresh,
        halted: false,
    }
}

#[test]
fn mode_1_calls_0038_in_13_t_states() {
    let (mut cpu, mut bus) = interrupted(InterruptMode::One, &[NOP]);
    bus.vector = 0xC7;
    assert_eq!(bus.step(&mut cpu), 4 + 13);
    assert_eq!(
        cycles(&bus),
        [
            (0, fetch(0x1200), 0),
            (4, Kind::Acknowledge { refresh: 0x1201 }, 1),
            (11, Kind::Write, 0x7FFF),
            (14, Kind::Write, 0x7FFE),
        ]
    );
    let registers = cpu.registers;
    assert_eq!(
        (registers.pc, registers.memptr, registers.r),
        (0x38, 0x38, 2)
    );
    assert_eq!((registers.sp, bus.word(registers.sp)), (0x7FFE, 1));
    assert!(!registers.iff1 && !registers.iff2);
}

#[test]
fn mode_2_calls_through_the_table_in_19_t_states_even_at_an_odd_address() {
    let (mut cpu, mut bus) = interrupted(InterruptMode::Two, &[NOP]);
    bus.memory[0x12FF..0x1301].copy_from_slice(&[0x56, 0x34]);
    assert_eq!(bus.step(&mut cpu), 4 + 19);
    assert_eq!(
        cycles(&bus)[4..],
        [(17, Kind::Read, 0x12FF), (20, Kind::Read, 0x1300)]
    );
    assert_eq!(
        (cpu.registers.pc, cpu.registers.memptr, bus.word(0x7FFE)),
        (0x3456, 0x3456, 1)
    );
}

#[test]
fn mode_0_executes_the_byte_on_the_bus_two_t_states_slower() {
    let (mut cpu, mut bus) = interrupted(InterruptMode::Zero, &[NOP]);
    bus.vector = 0xD7; // RST 10h
    assert_eq!(bus.step(&mut cpu), 4 + 13);
    assert_eq!(
        (cpu.registers.pc, cpu.registers.r, bus.word(0x7FFE)),
        (0x10, 2, 1)
    );

    let (mut cpu, mut bus) = interrupted(InterruptMode::Zero, &[NOP]);
    bus.vector = 0x3C; // INC A
    assert_eq!(bus.step(&mut cpu), 4 + 6);
    assert_eq!(
        (cpu.registers.pc, cpu.registers.a, cpu.registers.sp),
        (1, 0, 0x8000)
    );
}

#[test]
fn di_shuts_interrupts_out_at_once_and_ei_lets_them_in_an_instruction_later() {
    let (mut cpu, mut bus) = interrupted(InterruptMode::One, &[DI, NOP, EI, EI, EI, NOP]);
    for pc in [1, 2, 3, 4, 5, 0x38] {
        bus.step(&mut cpu);
        assert_eq!(cpu.registers.pc, pc);
    }
    assert_eq!(bus.word(0x7FFE), 6);
}

#[test]
fn a_halted_processor_fetches_and_refreshes_until_it_is_interrupted() {
    let (mut cpu, mut bus) = interrupted(InterruptMode::One, &[HALT, 0x3C]);
    cpu.registers.r = 0xFE;
    bus.interrupt_from = 12;
    bus.deadline = 12;
    cpu.run(&mut bus);
    let halted = |refresh| Kind::Fetch {
        refresh,
        halted: true,
    };
    assert_eq!(
        cycles(&bus)[..4],
        [
            (0, fetch(0x12FE), 0),
            (4, halted(0x12FF), 1),
            (8, halted(0x1280), 1),
            (12, Kind::Acknowledge { refresh: 0x1281 }, 1),
        ]
    );
    assert!(!cpu.halted);
    assert_eq!(
        (cpu.registers.a, cpu.registers.pc, bus.word(0x7FFE)),
        (0xFF, 0x38, 1)
    );
}

#[test]
fn halt_with_interrupts_disabled_is_for_ever() {
    let (mut cpu, mut bus) = interrupted(InterruptMode::One, &[DI, HALT]);
    bus.deadline = 1000;
    cpu.run(&mut bus);
    assert!(cpu.halted);
    assert_eq!(
        (cpu.time, cpu.registers.pc, cpu.registers.r),
        (1000, 2, 250 % 128)
    );
}

#[test]
fn a_block_instruction_is_interrupted_between_rounds() {
    let (mut cpu, mut bus) = interrupted(InterruptMode::One, &[NOP, 0xED, 0xB0]);
    (cpu.registers.bc, cpu.registers.de) = (10, 0x4000);
    bus.interrupt_from = 30;
    bus.deadline = 30;
    cpu.run(&mut bus);
    assert_eq!(
        (cpu.time, cpu.registers.bc, bus.word(0x7FFE)),
        (4 + 2 * 21 + 13, 8, 1)
    );
}

#[test]
fn an_interrupt_just_after_ld_a_i_or_ld_a_r_spoils_the_parity_flag() {
    for opcode in [0x57, 0x5F] {
        for (interrupt_from, parity) in [(9, 0), (10, flags::PV)] {
            let (mut cpu, mut bus) = interrupted(InterruptMode::One, &[0xED, opcode, NOP]);
            (bus.interrupt_from, bus.deadline) = (interrupt_from, 10);
            cpu.run(&mut bus);
            assert_eq!(
                (cpu.registers.pc, cpu.registers.f & flags::PV),
                (0x38, parity)
            );
        }
    }
}

#[test]
fn an_interrupt_clears_q() {
    let (mut cpu, mut bus) = interrupted(InterruptMode::One, &[0xB7]); // OR A
    bus.step(&mut cpu);
    assert_eq!((cpu.registers.f, cpu.registers.q), (0xAC, 0));
}

#[test]
fn nmi_calls_0066_in_11_t_states_and_retn_restores_interrupts() {
    let (mut cpu, mut bus) = interrupted(InterruptMode::One, &[NOP]);
    bus.memory[0x66..0x68].copy_from_slice(&[0xED, 0x45]);
    cpu.nmi = true;
    assert_eq!(bus.step(&mut cpu), 11);
    assert_eq!(
        cycles(&bus),
        [
            (0, fetch(0x1200), 0),
            (5, Kind::Write, 0x7FFF),
            (8, Kind::Write, 0x7FFE)
        ]
    );
    assert_eq!(
        (cpu.registers.pc, cpu.registers.iff1, cpu.registers.iff2),
        (0x66, false, true)
    );
    assert!(!cpu.nmi);

    // The interrupt that has been waiting comes an instruction after RETN.
    bus.step(&mut cpu);
    assert_eq!((cpu.registers.pc, cpu.registers.iff1), (0, true));
    bus.step(&mut cpu);
    assert_eq!((cpu.registers.pc, bus.word(0x7FFE)), (0x38, 1));
}

#[test]
fn nmi_wakes_a_processor_halted_with_interrupts_disabled() {
    let (mut cpu, mut bus) = interrupted(InterruptMode::One, &[DI, HALT]);
    for _ in 0..3 {
        bus.step(&mut cpu);
    }
    cpu.nmi = true;
    bus.step(&mut cpu);
    assert_eq!(
        (cpu.halted, cpu.registers.pc, bus.word(0x7FFE)),
        (false, 0x66, 2)
    );
    assert!(!cpu.registers.iff2);
}

#[test]
fn neither_interrupt_comes_between_prefixes() {
    let program = [0xDD, 0xFD, 0xDD, 0x23, NOP];
    let (mut cpu, mut bus) = interrupted(InterruptMode::One, &program);
    bus.deadline = 13;
    cpu.run(&mut bus);
    assert_eq!((cpu.registers.pc, bus.word(0x7FFE)), (0x38, 4));

    for mode in [InterruptMode::Zero, InterruptMode::One] {
        let (mut cpu, mut bus) = interrupted(mode, &program);
        bus.step(&mut cpu);
        cpu.nmi = true;
        bus.deadline = 19;
        cpu.run(&mut bus);
        assert_eq!(
            (cpu.registers.pc, cpu.registers.ix, bus.word(0x7FFE)),
            (0x66, 0, 4)
        );
    }
}
