//! What the benchmarks that run the program share.

use std::error::Error;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::Value;

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

pub const KUMITE: &str = env!("CARGO_BIN_EXE_kumite");
/// What bots learn here is kept apart from the user's own.
pub const HOME: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/home");

/// Whether a part was asked for on the command line, or none was.
pub fn is_wanted(part: &str) -> bool {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    wanted.is_empty() || wanted.iter().any(|it| it == part)
}

/// In MiB. Python is borrowed for its view of a child's peak memory.
pub fn peak_memory(program: &Path, arguments: &str) -> Result<f64> {
    const PEAK: &str = "import resource, subprocess, sys\n\
        subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)\n\
        print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)";
    let units_a_mebibyte = if cfg!(target_os = "macos") { 1 << 20 } else { 1 << 10 };
    let (printed, _) = run(Command::new("python3").args(["-c", PEAK]).arg(program).args(arguments.split(' ')))?;
    Ok(printed.trim().parse::<f64>()? / f64::from(units_a_mebibyte))
}

/// What a command prints, and the seconds that it takes.
pub fn run(command: &mut Command) -> Result<(String, f64)> {
    let start = Instant::now();
    let output = command.env("KUMITE_HOME", HOME).stdin(Stdio::null()).output()?;
    let seconds = start.elapsed().as_secs_f64();
    if output.status.success() {
        Ok((String::from_utf8(output.stdout)?, seconds))
    } else {
        Err(format!("{command:?} failed").into())
    }
}

/// What a command such as `sim` reports with seed 1, and the seconds that it takes.
pub fn measure(program: &Path, arguments: &str) -> Result<(Value, f64)> {
    let (report, seconds) = run(Command::new(program).args(arguments.split(' ')).args(["--json", "--seed", "1"]))?;
    Ok((serde_json::from_str(&report)?, seconds))
}

pub fn number(value: &Value) -> Result<f64> {
    value.as_f64().ok_or_else(|| format!("{value} is not a number").into())
}
