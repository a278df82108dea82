//! 64K of RAM that notes every machine cycle.

use zx80_z80::{Bus, Fetch, Z80};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Fetch { refresh: u16, halted: bool },
    Acknowledge { refresh: u16 },
    Read,
    Write,
    Input,
    Output,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cycle {
    pub time: u64,
    pub kind: Kind,
    pub address: u16,
    pub value: u8,
}

#[derive(Clone)]
pub struct Probe {
    pub memory: Vec<u8>,
    pub cycles: Vec<Cycle>,
    /// What ports read; if `None`, the high byte of their address.
    pub port_value: Option<u8>,
    /// /INT is low from this time on.
    pub interrupt_from: u64,
    pub vector: u8,
    pub deadline: u64,
}

impl Probe {
    /// With `program` at address 0, and zeros after it.
    pub fn new(program: &[u8]) -> Self {
        let mut memory = vec![0; 0x10000];
        memory[..program.len()].copy_from_slice(program);
        Self {
            memory,
            cycles: Vec::new(),
            port_value: None,
            interrupt_from: u64::MAX,
            vector: 0xFF,
            deadline: 0,
        }
    }

    /// Takes one step by both of the core's routes, which must agree, and returns its T-states.
    pub fn step(&mut self, cpu: &mut Z80) -> u64 {
        let (mut other_cpu, mut other_bus) = (cpu.clone(), self.clone());
        let start = cpu.time;
        cpu.step(self);
        other_cpu.run(&mut other_bus);
        assert_eq!(
            (&*cpu, &self.cycles),
            (&other_cpu, &other_bus.cycles),
            "step and run differ"
        );
        cpu.time - start
    }

    pub fn word(&self, address: u16) -> u16 {
        u16::from_le_bytes(
            [0, 1].map(|offset| self.memory[usize::from(address.wrapping_add(offset))]),
        )
    }

    fn note(&mut self, time: u64, kind: Kind, address: u16, value: u8) -> u8 {
        self.cycles.push(Cycle {
            time,
            kind,
            address,
            value,
        });
        value
    }
}

impl Bus for Probe {
    fn read(&mut self, time: u64, address: u16) -> u8 {
        self.note(time, Kind::Read, address, self.memory[usize::from(address)])
    }

    fn write(&mut self, time: u64, address: u16, value: u8) {
        self.memory[usize::from(address)] = self.note(time, Kind::Write, address, value);
    }

    fn fetch(
        &mut self,
        Fetch {
            time,
            address,
            refresh,
            halted,
        }: Fetch,
    ) -> u8 {
        self.note(
            time,
            Kind::Fetch { refresh, halted },
            address,
            self.memory[usize::from(address)],
        )
    }

    fn input(&mut self, time: u64, port: u16) -> u8 {
        self.note(
            time,
            Kind::Input,
            port,
            self.port_value.unwrap_or((port >> 8) as u8),
        )
    }

    fn output(&mut self, time: u64, port: u16, value: u8) {
        self.note(time, Kind::Output, port, value);
    }

    fn interrupt_requested(&mut self, time: u64) -> bool {
        time >= self.interrupt_from
    }

    fn acknowledge(
        &mut self,
        Fetch {
            time,
            address,
            refresh,
            ..
        }: Fetch,
    ) -> u8 {
        self.note(time, Kind::Acknowledge { refresh }, address, self.vector)
    }

    fn deadline(&self) -> u64 {
        self.deadline
    }
}
