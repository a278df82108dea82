//! All that the debugger remembers between commands.

use std::io::{self, BufWriter};
use std::path::Path;

use anyhow::Result;
use zx80_machine::Machine;
use zx80_runner::Runner;

use super::Args;
use super::addresses::Names;
use super::expression::Expression;
use super::lines::LineFinder;
use super::motion::{Goal, Position, Trace};
use super::points::Points;
use crate::files::input::{self, Program};
use crate::files::snapshot::Snapshot;
use crate::keys::Script;

pub struct Session {
    pub args: Args,
    pub out: BufWriter<anstream::AutoStream<io::Stdout>>,
    pub names: Names,
    pub points: Points,
    pub displays: Vec<Expression>,
    pub trace: Trace,
    /// What an empty line does at the prompt.
    pub repeat: String,
    pub has_quit: bool,
    pub run: Run,
    /// What was read from the file.
    program: Option<Program>,
}

/// What `restart` begins afresh.
pub struct Run {
    pub runner: Runner,
    pub lines: LineFinder,
    pub position: Position,
    /// What is left of the last `press`.
    pub keys: Script,
    /// Where the machine was going when it stopped to wait.
    pub unfinished: Goal,
    /// Whether a numbered line has been typed.
    pub is_edited: bool,
    /// When the machine was last set going.
    pub resumed: u64,
    /// When `time` was last asked.
    pub timed: Option<u64>,
}

impl Session {
    pub fn new(args: Args) -> Result<Self> {
        let program = read(&args)?;
        let run = Run::new(&args, program.as_ref())?;
        Ok(Self {
            out: BufWriter::new(anstream::stdout()),
            names: Names::new(run.runner.machine().rom()),
            points: Points::default(),
            displays: Vec::new(),
            trace: Trace::Off,
            repeat: String::new(),
            has_quit: false,
            run,
            program,
            args,
        })
    }

    pub fn machine(&self) -> &Machine {
        self.run.runner.machine()
    }

    pub fn parse(&self, text: &str) -> Result<Expression> {
        Expression::parse(text, &self.names, self.machine())
    }

    pub fn address(&self, text: &str) -> Result<u16> {
        self.parse(text)?.address(self.machine())
    }

    /// Switches on and loads again. The file may have been edited, but a pipe cannot be read twice.
    pub fn restart(&mut self) -> Result<()> {
        let is_pipe = |file: &Path| file.exists() && !file.is_file();
        if !self.args.file.as_deref().is_some_and(is_pipe) {
            self.program = read(&self.args)?;
        }
        self.run = Run::new(&self.args, self.program.as_ref())?;
        self.names = Names::new(self.machine().rom());
        self.points.look(self.run.runner.machine());
        Ok(())
    }
}

fn read(args: &Args) -> Result<Option<Program>> {
    let file = args.file.as_deref().filter(|_| snapshot(args).is_none());
    file.map(|file| input::load(file, args.machine.program))
        .transpose()
}

fn snapshot(args: &Args) -> Option<&Path> {
    (args.file.as_deref()).filter(|file| Snapshot::is_named_as_one(file))
}

impl Run {
    fn new(args: &Args, program: Option<&Program>) -> Result<Self> {
        let (runner, position) = match snapshot(args) {
            Some(file) => (
                Runner::new(Snapshot::read(file)?.machine),
                Position::Instruction,
            ),
            None => (
                args.machine.launch_program(program.cloned(), true)?.runner,
                Position::Start,
            ),
        };
        Ok(Self {
            lines: LineFinder::default(),
            position,
            keys: Script::default(),
            unfinished: Goal::Wait,
            resumed: runner.now(),
            is_edited: false,
            timed: None,
            runner,
        })
    }
}
