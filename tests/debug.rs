//! `zx80 debug`, driven by scripts.

mod basic;
mod machine_code;
mod scripts;

use crate::support::{Outcome, Sandbox, with_machine_code};

const SQUARES: &str = "\
10 INPUT N
20 FOR I=1 TO N
30 GO SUB 100
40 NEXT I
50 STOP
100 LET S=I*I
110 PRINT S
120 RETURN
";

/// A program in a scratch folder, and the options to debug it with.
struct Subject {
    sandbox: Sandbox,
    args: Vec<&'static str>,
}

impl Subject {
    fn new(name: &'static str, contents: impl AsRef<[u8]>) -> Self {
        let sandbox = Sandbox::new();
        sandbox.write(name, contents);
        let args = vec!["debug", name];
        Self { sandbox, args }
    }

    fn listing(text: &str) -> Self {
        Self::new("program.bas", text)
    }

    /// The code is at 4080h, and line 2 prints its result.
    fn code(assembly: &str) -> Self {
        let image = with_machine_code(assembly, "PRINT USR(CODE)");
        Self::new("program.o", image.bytes())
    }

    fn with(mut self, options: &[&'static str]) -> Self {
        self.args.extend(options);
        self
    }

    fn outcome(&self, script: impl AsRef<[u8]>) -> Outcome {
        self.sandbox.zx80_with_input(&self.args, script)
    }

    /// What each command printed. None may fail.
    #[track_caller]
    fn replies(&self, commands: &[&str]) -> Vec<String> {
        let transcript = self.outcome(commands.join("\n")).success();
        let exchanges = transcript.split("(zx80) ").skip(1);
        let replies: Vec<_> = exchanges
            .map(|exchange| exchange.split_once('\n').unwrap().1.trim_end().to_owned())
            .collect();
        assert_eq!(replies.len(), commands.len(), "{transcript}");
        replies
    }

    /// Requires each command's reply to be as given, where `...` at either end stands for any text.
    #[track_caller]
    fn expect(&self, exchanges: &[(&str, &str)]) {
        let commands: Vec<_> = exchanges.iter().map(|exchange| exchange.0).collect();
        let replies = self.replies(&commands);
        for (index, (&(command, expected), reply)) in exchanges.iter().zip(&replies).enumerate() {
            let wanted = expected.trim_start_matches("...").trim_end_matches("...");
            let agrees = match (expected.starts_with("..."), expected.ends_with("...")) {
                (true, true) => reply.contains(wanted),
                (true, false) => reply.ends_with(wanted),
                (false, true) => reply.starts_with(wanted),
                (false, false) => reply == wanted,
            };
            assert!(
                agrees,
                "command {index}, `{command}`, gave\n{reply}\nand not\n{expected}"
            );
        }
    }
}
