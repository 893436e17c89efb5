//! Kumite's speed as ratios to Python on the same machine in the same run.
//!
//!     cargo bench --features bench

#![allow(clippy::disallowed_methods, clippy::print_stdout, reason = "a benchmark reads the clock and prints")]

use std::error::Error;
use std::process::{Command, Stdio};
use std::time::Instant;

use kumite::CountingAllocator;
use mimalloc::MiMalloc;

#[global_allocator]
static ALLOCATOR: CountingAllocator<MiMalloc> = CountingAllocator(MiMalloc);

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const STARTS: usize = 41;
const RUNS: usize = 5;

fn main() -> Result<()> {
    // A version manager's shim would add its own start-up to Python's, and so would site packages.
    let python = output(Command::new("python3").args(["-c", "import sys; print(sys.executable)"]))?;
    let python = python.trim();

    let [bare, kumite] = medians(STARTS, || {
        let play = ["play", "arena", "baraka", "goro", "--seed", "1"];
        Ok([
            seconds(Command::new(python).args(["-S", "-c", "pass"]))?,
            seconds(Command::new(env!("CARGO_BIN_EXE_kumite")).args(play))?,
        ])
    })?;
    println!("bare Python start       {:>8.1} ms", bare * 1e3);
    println!("Arena to first prompt   {:>8.1} ms   {:.2}x Python (goal: at most 3)", kumite * 1e3, kumite / bare);

    let [baseline, random, greedy] =
        medians(RUNS, || Ok([baseline_rate(python)?, arena_rate("random")?, arena_rate("greedy")?]))?;
    println!("sparring.py             {baseline:>8.0} decisions/s");
    println!("Arena, random bots      {random:>8.0} decisions/s   {:.2}x (goal: at least 1)", random / baseline);
    println!("Arena, greedy bots      {greedy:>8.0} decisions/s   {:.2}x (goal: at least 0.5)", greedy / baseline);

    let [few, few_bytes, many, many_bytes] = medians(RUNS, || {
        let ([few, few_bytes], [many, many_bytes]) = (loading(200)?, loading(2000)?);
        Ok([few, few_bytes, many, many_bytes])
    })?;
    println!("loading 200 fighters    {:>8.0} ms {:>6.1} MB", few * 1e3, few_bytes / 1e6);
    let (time, memory) = (many / few, many_bytes / few_bytes);
    println!(
        "loading 2,000 fighters  {:>8.0} ms {:>6.1} MB   {time:.1}x and {memory:.1}x (in line: 10)",
        many * 1e3,
        many_bytes / 1e6
    );
    Ok(())
}

/// Seconds, and bytes held.
fn loading(fighters: usize) -> Result<[f64; 2]> {
    let start = Instant::now();
    let bytes = kumite::bench::load_fighters(fighters)?;
    Ok([start.elapsed().as_secs_f64(), bytes as f64])
}

/// The measurements take turns, so that a busy moment falls on them all alike.
fn medians<const N: usize>(runs: usize, measure: impl Fn() -> Result<[f64; N]>) -> Result<[f64; N]> {
    let mut samples = (0..runs).map(|_| measure()).collect::<Result<Vec<_>>>()?;
    Ok(std::array::from_fn(|at| {
        samples.sort_by(|a, b| a[at].total_cmp(&b[at]));
        samples[runs / 2][at]
    }))
}

fn output(command: &mut Command) -> Result<String> {
    let output = command.stdin(Stdio::null()).output()?;
    if output.status.success() {
        Ok(String::from_utf8(output.stdout)?)
    } else {
        Err(format!("{command:?} failed").into())
    }
}

fn seconds(command: &mut Command) -> Result<f64> {
    let start = Instant::now();
    output(command)?;
    Ok(start.elapsed().as_secs_f64())
}

fn baseline_rate(python: &str) -> Result<f64> {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/sparring.py");
    let report: serde_json::Value = serde_json::from_str(&output(Command::new(python).args([script, "1500"]))?)?;
    report["decisions_per_second"].as_f64().ok_or_else(|| "the baseline gave no rate".into())
}

fn arena_rate(bot: &str) -> Result<f64> {
    let start = Instant::now();
    let decisions = kumite::bench::play_all_pairs("arena", bot, 4)?;
    Ok(decisions as f64 / start.elapsed().as_secs_f64())
}
