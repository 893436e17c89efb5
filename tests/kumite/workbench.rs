//! A scratch folder in which to run the program.

use std::path::{Path, PathBuf};

use serde_json::Value;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_kumite");

pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub struct Workbench(tempfile::TempDir);

#[derive(Debug, PartialEq)]
pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Workbench {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// Writes an Arena pack whose `body` starts on line 5.
    pub fn pack(&self, name: &str, body: &str) -> &Self {
        self.pack_for("arena", name, body)
    }

    /// Copies a file of the project in, under its own name.
    pub fn copy(&self, path: &str) -> &Self {
        self.write(path.rsplit('/').next().unwrap(), std::fs::read(in_project(path)).unwrap())
    }

    /// Copies in one of the small games whose values are known, as a folder of its name.
    pub fn with_game(name: &str) -> Self {
        let bench = Self::new();
        for file in ["game.kata", "turn.rhai"] {
            let text = std::fs::read(in_project(&format!("tests/examples/games/{name}/{file}"))).unwrap();
            bench.write(&format!("{name}/{file}"), text);
        }
        bench
    }

    /// Writes a pack for any system.
    pub fn pack_for(&self, system: &str, name: &str, body: &str) -> &Self {
        self.write(name, format!("pack \"{name}\" {{\n  format: 1\n  system: {system}\n}}\n{body}\n"))
    }

    /// How often the first side's bot wins in a simulation.
    pub fn rate(&self, simulation: &str) -> f64 {
        self.run(&format!("sim {simulation} --seed 1 --json")).json()["bots"][0]["win_rate"].as_f64().unwrap()
    }

    pub fn command(&self, arguments: &str) -> std::process::Command {
        let mut command = std::process::Command::new(PROGRAM);
        command.args(arguments.split_whitespace()).current_dir(self.path("")).env("KUMITE_HOME", self.path(".home"));
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE").env_remove("CLICOLOR");
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        self.feed(arguments, "")
    }

    /// Pipes lines to the REPL.
    pub fn type_in(&self, lines: impl AsRef<[u8]>) -> Ran {
        self.feed("", lines)
    }

    /// Runs a line that starts with `kumite`, quoted as for a shell.
    pub fn shell(&self, line: &str) -> Ran {
        Ran::of(self.shell_command(line), b"")
    }

    pub fn shell_command(&self, line: &str) -> std::process::Command {
        let mut command = self.command("");
        command.args(shlex::split(line.strip_prefix("kumite").unwrap()).unwrap());
        command
    }

    pub fn feed(&self, arguments: &str, input: impl AsRef<[u8]>) -> Ran {
        Ran::of(self.command(arguments), input.as_ref())
    }
}

impl Ran {
    fn of(command: std::process::Command, input: &[u8]) -> Self {
        let output = assert_cmd::Command::from_std(command).write_stdin(input).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }
}

/// Wrapping moves line breaks, so words are compared without them.
fn holds(text: &str, words: &str) -> bool {
    let flat = |text: &str| text.split_whitespace().filter(|word| *word != "│").collect::<Vec<_>>().join(" ");
    flat(text).contains(&flat(words))
}

impl Ran {
    #[track_caller]
    pub fn succeeds(self) -> Self {
        assert_eq!(self.code, Some(0), "{}\n{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn fails(self, words: &[&str]) -> Self {
        assert_eq!(self.code, Some(1), "{}\n{}", self.out, self.err);
        self.warns(words)
    }

    #[track_caller]
    pub fn warns(self, words: &[&str]) -> Self {
        words.iter().for_each(|words| assert!(holds(&self.err, words), "no `{words}` in:\n{}", self.err));
        self
    }

    #[track_caller]
    pub fn says(self, words: &[&str]) -> Self {
        words.iter().for_each(|words| assert!(holds(&self.out, words), "no `{words}` in:\n{}\n{}", self.out, self.err));
        self
    }

    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.succeeds().out).unwrap()
    }

    /// Each line that `state --json` printed.
    pub fn states(&self) -> Vec<Value> {
        self.out.lines().filter(|line| line.starts_with('{')).map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
