//! A private X display with one window on it, worked by real key and mouse events.
//!
//! It needs Xvfb, xdotool and ImageMagick; setxkbmap for layouts, and xclip for the clipboard.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use tempfile::NamedTempFile;

/// Long enough for a busy computer. Nothing waits for it unless the test is failing.
const PATIENCE: Duration = Duration::from_secs(40);

/// Fields are dropped in order, so the server goes last.
pub struct Desktop {
    program: Option<Process>,
    clipboard: Option<Process>,
    _server: Process,
    display: String,
    window: String,
    messages: NamedTempFile,
}

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        // It may have ended already.
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// A window's pixels, as `0xRRGGBB`.
#[derive(Clone, PartialEq, Eq)]
pub struct Screenshot {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<u32>,
}

impl Screenshot {
    pub fn pixel(&self, x: usize, y: usize) -> u32 {
        self.pixels[y * self.width + x]
    }
}

impl Desktop {
    /// Starts `program`, and gives its window the keyboard.
    pub fn open(program: Command) -> Self {
        Self::open_with_layout("us", program)
    }

    pub fn open_with_layout(layout: &str, mut program: Command) -> Self {
        let server = Command::new("Xvfb")
            .args("-displayfd 1 -screen 0 1600x1200x24 -nolisten tcp -noreset".split(' '))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn();
        let mut server = Process(server.expect("cannot start Xvfb"));
        let mut number = String::new();
        let mut announcement = BufReader::new(server.0.stdout.take().unwrap());
        announcement.read_line(&mut number).unwrap();
        assert!(!number.trim().is_empty(), "Xvfb gave no display");
        let mut desktop = Self {
            program: None,
            clipboard: None,
            _server: server,
            display: format!(":{}", number.trim()),
            window: String::new(),
            messages: NamedTempFile::new().unwrap(),
        };
        // The keyboard that xdotool types on has a layout of its own until it is first used.
        desktop.xdotool(&["key", "shift"]);
        desktop.run("setxkbmap", &[layout]);
        program
            .env("DISPLAY", &desktop.display)
            .env_remove("WAYLAND_DISPLAY")
            .env_remove("XDG_RUNTIME_DIR")
            .stderr(File::create(desktop.messages.path()).unwrap());
        desktop.program = Some(Process(program.spawn().unwrap()));
        desktop.window = desktop.wait_for("a window", || {
            let search = ["search", "--onlyvisible", "--name", "."];
            let found = desktop.command("xdotool", &search).output().unwrap();
            let found = String::from_utf8(found.stdout).unwrap();
            found.lines().next().map(str::to_owned)
        });
        desktop.xdotool(&["windowfocus", "--sync", &desktop.window]);
        desktop
    }

    fn command(&self, tool: &str, args: &[&str]) -> Command {
        let mut command = Command::new(tool);
        command.args(args).env("DISPLAY", &self.display);
        command.env("LC_ALL", "C.UTF-8");
        command
    }

    fn run(&self, tool: &str, args: &[&str]) -> Vec<u8> {
        let output = self.command(tool, args).output();
        let output = output.unwrap_or_else(|error| panic!("cannot run {tool}: {error}"));
        assert!(output.status.success(), "{output:?}\n{}", self.messages());
        output.stdout
    }

    pub fn xdotool(&self, args: &[&str]) -> String {
        String::from_utf8(self.run("xdotool", args)).unwrap()
    }

    /// Taps keys named as xdotool names them, such as `"F1 ctrl+v Return"`.
    pub fn press(&self, keys: &str) {
        let args: Vec<_> = ["key"].into_iter().chain(keys.split(' ')).collect();
        self.xdotool(&args);
    }

    /// Types far faster than a person.
    pub fn type_text(&self, text: &str) {
        self.xdotool(&["type", "--delay", "4", text]);
    }

    pub fn move_pointer(&self, x: usize, y: usize) {
        let (x, y) = (x.to_string(), y.to_string());
        self.xdotool(&["mousemove", "--window", &self.window, &x, &y]);
    }

    /// The button is down for no time at all, as with a tap on a touchpad.
    pub fn click(&self, x: usize, y: usize) {
        self.move_pointer(x, y);
        self.xdotool(&["click", "--delay", "0", "1"]);
    }

    /// Gives the keyboard to the background.
    pub fn unfocus(&self) {
        let root = self.xdotool(&["search", "--maxdepth", "0", "--name", ""]);
        self.xdotool(&["windowfocus", root.trim()]);
    }

    pub fn resize(&self, width: usize, height: usize) {
        let (width, height) = (width.to_string(), height.to_string());
        // What is off the screen cannot be photographed.
        self.xdotool(&["windowmove", &self.window, "0", "0"]);
        self.xdotool(&["windowsize", "--sync", &self.window, &width, &height]);
    }

    pub fn set_clipboard(&mut self, text: &str) {
        let mut xclip = self.command("xclip", &["-selection", "clipboard", "-quiet"]);
        let xclip = xclip.stdin(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut xclip = Process(xclip.expect("cannot run xclip"));
        let mut input = xclip.0.stdin.take().unwrap();
        input.write_all(text.as_bytes()).unwrap();
        drop(input);
        self.clipboard = Some(xclip);
        self.wait_until("the clipboard", || self.clipboard() == text);
    }

    pub fn clipboard(&self) -> String {
        let mut xclip = self.command("xclip", &["-selection", "clipboard", "-out"]);
        String::from_utf8(xclip.output().unwrap().stdout).unwrap()
    }

    pub fn title(&self) -> String {
        self.xdotool(&["getwindowname", &self.window]).trim().into()
    }

    pub fn screenshot(&self) -> Screenshot {
        let args = ["-silent", "-window", &self.window, "-depth", "8", "ppm:-"];
        let file = self.run("import", &args);
        let parts: Vec<_> = file.splitn(5, u8::is_ascii_whitespace).collect();
        let number = |part| str::from_utf8(part).unwrap().parse().unwrap();
        let colour = |rgb: &[u8]| u32::from_be_bytes([0, rgb[0], rgb[1], rgb[2]]);
        Screenshot {
            width: number(parts[1]),
            height: number(parts[2]),
            pixels: parts[4].chunks_exact(3).map(colour).collect(),
        }
    }

    /// What the program has written to standard error.
    pub fn messages(&self) -> String {
        fs::read_to_string(self.messages.path()).unwrap()
    }

    /// Tries `look` until it finds something, and fails the test if it never does.
    #[track_caller]
    pub fn wait_for<T>(&self, what: &str, mut look: impl FnMut() -> Option<T>) -> T {
        let start = Instant::now();
        while start.elapsed() < PATIENCE {
            if let Some(found) = look() {
                return found;
            }
            thread::sleep(Duration::from_millis(50));
        }
        panic!("gave up waiting for {what}\n{}", self.messages());
    }

    #[track_caller]
    pub fn wait_until(&self, what: &str, mut condition: impl FnMut() -> bool) {
        self.wait_for(what, || condition().then_some(()));
    }

    /// Waits for the program to end, and gives its exit status.
    pub fn exit_status(mut self) -> Option<i32> {
        let mut program = self.program.take().unwrap();
        let status = self.wait_for("the program to end", || program.0.try_wait().unwrap());
        status.code()
    }
}
