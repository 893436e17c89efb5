//! Kumite's speed, as ratios to Python and to release 0.1.0 on the same machine in the same run, and
//! its bots' strength.
//!
//!     cargo bench --features bench --bench speed            # everything
//!     cargo bench --features bench --bench speed -- rates   # one of: start, rates, memory, loading, strength
//!
//! The release is built from this repository's history, unless `KUMITE_RELEASE` names a build of it.
#![allow(clippy::disallowed_methods, clippy::print_stdout, reason = "a benchmark reads the clock and prints")]

use std::error::Error;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use kumite::CountingAllocator;
use mimalloc::MiMalloc;
use serde_json::Value;

#[global_allocator]
static ALLOCATOR: CountingAllocator<MiMalloc> = CountingAllocator(MiMalloc);

type Result<T> = std::result::Result<T, Box<dyn Error>>;
type Part = fn(&Yardsticks) -> Result<()>;

const KUMITE: &str = env!("CARGO_BIN_EXE_kumite");
const PARTS: [(&str, Part); 5] =
    [("start", start), ("rates", rates), ("memory", memory), ("loading", loading), ("strength", strength)];
const STARTS: usize = 41;
const RUNS: usize = 5;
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
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let mut parts = PARTS.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|it| it == name));
    parts.try_for_each(|(_, part)| part(&yardsticks))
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
        let (report, seconds) = sim(program, arguments)?;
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

/// Python is borrowed for its view of a child's peak memory.
fn memory(Yardsticks { python, release }: &Yardsticks) -> Result<()> {
    const PEAK: &str = "import resource, subprocess, sys\n\
        subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)\n\
        print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)";
    let peak = |program: &Path, matches: &str| -> Result<f64> {
        let sim = ["sim", "arena", "--all-pairs", "--threads", "2", "-n", matches];
        let units_a_mebibyte = if cfg!(target_os = "macos") { 1 << 20 } else { 1 << 10 };
        let (printed, _) = run(Command::new(python).args(["-c", PEAK]).arg(program).args(sim))?;
        Ok(printed.trim().parse::<f64>()? / f64::from(units_a_mebibyte))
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

fn strength(_: &Yardsticks) -> Result<()> {
    for (bots, matches, goal) in [("greedy,random", 100, 90), ("search,greedy", 6, 60)] {
        let (report, _) = sim(KUMITE.as_ref(), &format!("arena --mirrors -n {matches} --bots {bots}"))?;
        let share = |key: &str| number(&report["bots"][0][key]).map(|share| 100.0 * share);
        let (rate, low, high, played) = (share("win_rate")?, share("low")?, share("high")?, &report["matches"]);
        println!("{bots} mirrors    {rate:>8.1} % ({low:.1} to {high:.1}) of {played} (goal: at least {goal})");
    }
    let mut waits = Vec::new();
    for sides in ["baraka goro", "shang-tsung sub-zero", "kitana shao-kahn"] {
        waits.extend(search_waits(sides)?);
    }
    waits.sort_by(f64::total_cmp);
    let (median, longest) = (waits[waits.len() / 2], waits[waits.len() - 1]);
    println!("a decision by search     {median:>8.2} s, at most {longest:.2} of {} (goal: about 1)", waits.len());
    Ok(())
}

/// How long the prompt takes over each decision of one match.
fn search_waits(sides: &str) -> Result<Vec<f64>> {
    let mut prompt = Command::new(KUMITE).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (mut keys, screen) = prompt.stdin.take().zip(prompt.stdout.take()).ok_or("no pipes")?;
    let mut states = BufReader::new(screen).lines().map_while(|line| line.ok()).filter(|line| line.starts_with('{'));
    let (mut line, mut waits) = (format!("start arena {sides} --bots search,search --seed 1"), Vec::new());
    loop {
        let start = Instant::now();
        writeln!(keys, "{line}\nstate --json")?;
        let state: Value = serde_json::from_str(&states.next().ok_or("the prompt has gone")?)?;
        waits.extend((line == "auto 1").then(|| start.elapsed().as_secs_f64()));
        if state["pending"].is_null() {
            drop(keys);
            prompt.wait()?;
            return Ok(waits);
        }
        line = "auto 1".into();
    }
}

/// The measurements take turns, so that a busy moment falls on them all alike.
fn medians<const N: usize>(runs: usize, measure: impl Fn() -> Result<[f64; N]>) -> Result<[f64; N]> {
    let mut samples = (0..runs).map(|_| measure()).collect::<Result<Vec<_>>>()?;
    Ok(std::array::from_fn(|at| {
        samples.sort_by(|a, b| a[at].total_cmp(&b[at]));
        samples[runs / 2][at]
    }))
}

/// What a command prints, and the seconds that it takes.
fn run(command: &mut Command) -> Result<(String, f64)> {
    let start = Instant::now();
    let output = command.stdin(Stdio::null()).output()?;
    let seconds = start.elapsed().as_secs_f64();
    if output.status.success() {
        Ok((String::from_utf8(output.stdout)?, seconds))
    } else {
        Err(format!("{command:?} failed").into())
    }
}

fn sim(program: &Path, arguments: &str) -> Result<(Value, f64)> {
    let (report, seconds) =
        run(Command::new(program).args(["sim", "--json", "--seed", "1"]).args(arguments.split(' ')))?;
    Ok((serde_json::from_str(&report)?, seconds))
}

fn number(value: &Value) -> Result<f64> {
    value.as_f64().ok_or_else(|| format!("{value} is not a number").into())
}
