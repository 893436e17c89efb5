//! Kumite's speed, as ratios to Python and to release 0.1.0 on the same machine in the same run.
//!
//!     cargo bench --features bench --bench speed            # everything
//!     cargo bench --features bench --bench speed -- rates   # one of: start, rates, memory, loading, odds
//!
//! The release is built from this repository's history, unless `KUMITE_RELEASE` names a build of it.
#![allow(clippy::disallowed_methods, clippy::print_stdout, reason = "a benchmark reads the clock and prints")]

mod common;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use common::{KUMITE, Result, is_wanted, measure, number, peak_memory, run};
use kumite::CountingAllocator;
use mimalloc::MiMalloc;
use serde_json::Value;

#[global_allocator]
static ALLOCATOR: CountingAllocator<MiMalloc> = CountingAllocator(MiMalloc);

type Part = fn(&Yardsticks) -> Result<()>;

const PARTS: [(&str, Part); 5] =
    [("start", start), ("rates", rates), ("memory", memory), ("loading", loading), ("odds", odds)];
const STARTS: usize = 41;
const RUNS: usize = 5;
const ICEPOOL: &str = "icepool==2.1.3";
const RELEASE_COMMIT: &str = "eabd4d4";
/// Each system, its matches a pair, and by how many times it should outrun the release.
const SYSTEMS: [(&str, u32, f64); 5] =
    [("arena", 20, 2.0), ("konquest", 60, 4.0), ("mcs", 60, 8.0), ("kingdom-come", 60, 6.0), ("forum-rpg", 60, 3.5)];

/// The programs that Kumite is measured against.
struct Yardsticks {
    python: String,
    release: PathBuf,
}

fn main() -> Result<()> {
    std::env::set_current_dir(env!("CARGO_MANIFEST_DIR"))?;
    // A version manager's shim would add its own start-up to Python's.
    let (python, _) = run(Command::new("python3").args(["-c", "import sys; print(sys.executable)"]))?;
    let release = std::env::var_os("KUMITE_RELEASE").map_or_else(build_release, |path| Ok(path.into()))?;
    let yardsticks = Yardsticks { python: python.trim().to_owned(), release };
    PARTS.iter().filter(|(name, _)| is_wanted(name)).try_for_each(|(_, part)| part(&yardsticks))
}

fn build_release() -> Result<PathBuf> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(RELEASE_COMMIT);
    if !folder.exists() {
        run(Command::new("git").args(["clone", "--no-checkout", "."]).arg(&folder))?;
    }
    run(Command::new("git").args(["checkout", RELEASE_COMMIT]).current_dir(&folder))?;
    let build = ["build", "--release", "--locked", "--target-dir", "target"];
    run(Command::new(env!("CARGO")).args(build).current_dir(&folder))?;
    Ok(folder.join("target/release/kumite"))
}

fn start(Yardsticks { python, release }: &Yardsticks) -> Result<()> {
    let play = |program: &Path| run(Command::new(program).args("play arena baraka goro --seed 1".split(' ')));
    let [bare, then, now] = medians(STARTS, || {
        Ok([run(Command::new(python).args(["-S", "-c", "pass"]))?.1, play(release)?.1, play(KUMITE.as_ref())?.1])
    })?;
    println!("bare Python start        {:>8.1} ms", bare * 1e3);
    println!(
        "Arena to first prompt    {:>8.1} ms  {:.2}x Python (goal: at most 3), {:.2}x the release (goal: at most 1)",
        now * 1e3,
        now / bare,
        now / then
    );
    Ok(())
}

/// Kumite's times are of the whole program, loading included.
fn rates(Yardsticks { python, release }: &Yardsticks) -> Result<()> {
    let rate = |program: &Path, arguments: &str, of: &str| -> Result<f64> {
        let (report, seconds) = measure(program, &format!("sim {arguments}"))?;
        Ok(number(&report[of])? / seconds)
    };
    let in_python = |of: &str| -> Result<f64> {
        let (report, _) = run(Command::new(python).args(["benches/sparring.py", "1000"]))?;
        number(&serde_json::from_str::<Value>(&report)?[format!("{of}_per_second")])
    };
    let sparring = "benches/sparring Striker Wall -n 10000 --bots random --threads 1";
    let [baseline, now] = medians(RUNS, || Ok([in_python("matches")?, rate(KUMITE.as_ref(), sparring, "matches")?]))?;
    println!("sparring      {now:>8.0} matches/s    {:.2}x Python's {baseline:.0} (goal: at least 5)", now / baseline);
    for (system, matches, goal) in SYSTEMS {
        let on = |threads: u32| format!("{system} --all-pairs -n {matches} --bots greedy --threads {threads}");
        let [baseline, then, now, both_cores] = medians(RUNS, || {
            let ours = |threads| rate(KUMITE.as_ref(), &on(threads), "decisions");
            Ok([in_python("decisions")?, rate(release, &on(1), "decisions")?, ours(1)?, ours(2)?])
        })?;
        println!(
            "{system:<13} {now:>8.0} decisions/s  {:.2}x the release (goal: at least {goal}), {:.2}x Python, {:.2}x on two threads",
            now / then,
            now / baseline,
            both_cores / now
        );
    }
    Ok(())
}

fn memory(Yardsticks { release, .. }: &Yardsticks) -> Result<()> {
    let peak = |program: &Path, matches: &str| {
        peak_memory(program, &format!("sim arena --all-pairs --threads 2 -n {matches}"))
    };
    let (then, few, many) = (peak(release, "20")?, peak(KUMITE.as_ref(), "20")?, peak(KUMITE.as_ref(), "200")?);
    println!("3,800 Arena matches      {few:>8.1} MiB          {:.2}x the release (goal: at most 1)", few / then);
    println!("38,000 Arena matches     {many:>8.1} MiB          {:.2}x (goal: flat, and under 100)", many / few);
    Ok(())
}

fn loading(_: &Yardsticks) -> Result<()> {
    let load = |fighters: usize| -> Result<[f64; 2]> {
        let start = Instant::now();
        let bytes = kumite::bench::load_fighters(fighters)?;
        Ok([start.elapsed().as_secs_f64() * 1e3, bytes as f64 / 1e6])
    };
    let [few, few_bytes, many, many_bytes] = medians(RUNS, || {
        let ([few, few_bytes], [many, many_bytes]) = (load(200)?, load(2000)?);
        Ok([few, few_bytes, many, many_bytes])
    })?;
    let (time, memory) = (many / few, many_bytes / few_bytes);
    println!("loading 200 fighters     {few:>8.0} ms, {few_bytes:.1} MB");
    println!("loading 2,000 fighters   {many:>8.0} ms, {many_bytes:.1} MB  {time:.1}x and {memory:.1}x (in line: 10)");
    Ok(())
}

/// Each side's time is its best of three, inside a program that is already running. Icepool stops explosions at
/// its usual depth, where Kumite goes on until its answer is exact.
fn odds(Yardsticks { python, .. }: &Yardsticks) -> Result<()> {
    let tools = Path::new(env!("CARGO_TARGET_TMPDIR")).join("icepool");
    run(Command::new(python).args(["-m", "venv"]).arg(&tools))?;
    run(Command::new(tools.join("bin/pip")).args(["install", ICEPOOL]))?;
    let (times, _) = run(Command::new(tools.join("bin/python")).args(["benches/icepool_odds.py", "times"]))?;
    let mut ratios = Vec::new();
    for (expression, theirs) in times.lines().filter_map(|line| line.split_once('\t')) {
        let mut ours = f64::MAX;
        for _ in 0..3 {
            let start = Instant::now();
            kumite::bench::odds(expression)?;
            ours = ours.min(start.elapsed().as_secs_f64());
        }
        ratios.push((theirs.parse::<f64>()? / ours, expression));
    }
    ratios.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (count, median) = (ratios.len(), ratios[ratios.len() / 2].0);
    println!(
        "odds of {count} expressions  {median:>7.1}x Icepool at the median (goal: at least 1 on each). The least:"
    );
    ratios.iter().take(5).for_each(|(ratio, expression)| println!("  {ratio:>6.1}x  {expression}"));
    Ok(())
}

/// The measurements take turns, so that a busy moment falls on them all alike.
fn medians<const N: usize>(runs: usize, measure: impl Fn() -> Result<[f64; N]>) -> Result<[f64; N]> {
    let mut samples = (0..runs).map(|_| measure()).collect::<Result<Vec<_>>>()?;
    Ok(std::array::from_fn(|at| {
        samples.sort_by(|a, b| a[at].total_cmp(&b[at]));
        samples[runs / 2][at]
    }))
}
