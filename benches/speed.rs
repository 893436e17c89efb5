//! Kumite's speed, as ratios to Python on the same machine in the same run, and its bots' strength.
//!
//!     cargo bench --features bench              # everything
//!     cargo bench --features bench -- rates     # one of: start, rates, memory, loading, strength
#![allow(clippy::disallowed_methods, clippy::print_stdout, reason = "a benchmark reads the clock and prints")]

use std::error::Error;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::Instant;

use kumite::CountingAllocator;
use mimalloc::MiMalloc;
use serde_json::Value;

#[global_allocator]
static ALLOCATOR: CountingAllocator<MiMalloc> = CountingAllocator(MiMalloc);

type Result<T> = std::result::Result<T, Box<dyn Error>>;
/// It is given the path of Python.
type Part = fn(&str) -> Result<()>;

const KUMITE: &str = env!("CARGO_BIN_EXE_kumite");
const PARTS: [(&str, Part); 5] =
    [("start", start), ("rates", rates), ("memory", memory), ("loading", loading), ("strength", strength)];
const STARTS: usize = 41;
const RUNS: usize = 5;

fn main() -> Result<()> {
    std::env::set_current_dir(env!("CARGO_MANIFEST_DIR"))?;
    // A version manager's shim would add its own start-up to Python's.
    let (python, _) = run(Command::new("python3").args(["-c", "import sys; print(sys.executable)"]))?;
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let mut parts = PARTS.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|it| it == name));
    parts.try_for_each(|(_, part)| part(python.trim()))
}

fn start(python: &str) -> Result<()> {
    let [bare, kumite] = medians(STARTS, || {
        let play = "play arena baraka goro --seed 1".split(' ');
        Ok([run(Command::new(python).args(["-S", "-c", "pass"]))?.1, run(Command::new(KUMITE).args(play))?.1])
    })?;
    println!("bare Python start        {:>8.1} ms", bare * 1e3);
    println!("Arena to first prompt    {:>8.1} ms           {:.2}x (goal: at most 3)", kumite * 1e3, kumite / bare);
    Ok(())
}

/// Kumite's times are of the whole program, loading included.
fn rates(python: &str) -> Result<()> {
    let rate = |arguments: &str, of: &str| -> Result<f64> {
        let (report, seconds) = sim(arguments)?;
        Ok(number(&report[of])? / seconds)
    };
    let [matches, decisions, sparring, random, greedy, both_cores] = medians(RUNS, || {
        let baseline: Value =
            serde_json::from_str(&run(Command::new(python).args(["benches/sparring.py", "2000"]))?.0)?;
        Ok([
            number(&baseline["matches_per_second"])?,
            number(&baseline["decisions_per_second"])?,
            rate("benches/sparring Striker Wall -n 6000 --bots random --threads 1", "matches")?,
            rate("arena --all-pairs -n 12 --bots random --threads 1", "decisions")?,
            rate("arena --all-pairs -n 20 --bots greedy --threads 1", "decisions")?,
            rate("arena --all-pairs -n 20 --bots greedy --threads 2", "decisions")?,
        ])
    })?;
    println!("sparring.py              {matches:>8.0} matches/s, {decisions:.0} decisions/s");
    println!("sparring                 {sparring:>8.0} matches/s    {:.2}x (goal: at least 3)", sparring / matches);
    println!("Arena, random bots       {random:>8.0} decisions/s  {:.2}x (goal: at least 1)", random / decisions);
    println!("Arena, greedy bots       {greedy:>8.0} decisions/s  {:.2}x (goal: at least 0.5)", greedy / decisions);
    println!(
        "the same on two threads  {both_cores:>8.0} decisions/s  {:.2}x one (goal: at least 1.7)",
        both_cores / greedy
    );
    Ok(())
}

/// Python is borrowed for its view of a child's peak memory.
fn memory(python: &str) -> Result<()> {
    const PEAK: &str = "import resource, subprocess, sys\n\
        subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)\n\
        print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)";
    let peak = |matches: &str| -> Result<f64> {
        let sim = ["-c", PEAK, KUMITE, "sim", "arena", "--all-pairs", "--threads", "2", "-n", matches];
        let units_a_mebibyte = if cfg!(target_os = "macos") { 1 << 20 } else { 1 << 10 };
        Ok(run(Command::new(python).args(sim))?.0.trim().parse::<f64>()? / f64::from(units_a_mebibyte))
    };
    let (few, many) = (peak("20")?, peak("200")?);
    println!("3,800 Arena matches      {few:>8.1} MiB");
    println!("38,000 Arena matches     {many:>8.1} MiB          {:.2}x (goal: flat, and under 100)", many / few);
    Ok(())
}

fn loading(_: &str) -> Result<()> {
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

fn strength(_: &str) -> Result<()> {
    for (bots, matches, goal) in [("greedy,random", 100, 90), ("search,greedy", 6, 60)] {
        let (report, _) = sim(&format!("arena --mirrors -n {matches} --bots {bots}"))?;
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

fn sim(arguments: &str) -> Result<(Value, f64)> {
    let (report, seconds) =
        run(Command::new(KUMITE).args(["sim", "--json", "--seed", "1"]).args(arguments.split(' ')))?;
    Ok((serde_json::from_str(&report)?, seconds))
}

fn number(value: &Value) -> Result<f64> {
    value.as_f64().ok_or_else(|| format!("{value} is not a number").into())
}
