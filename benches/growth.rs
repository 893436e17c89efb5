//! How time and memory grow with the input: each job at one size and at ten times that, in one run.
//!
//!     cargo bench --features bench --bench growth             # everything
//!     cargo bench --features bench --bench growth -- import   # one of: save, import, turns, turn, fighters, changes
#![allow(clippy::disallowed_methods, clippy::print_stdout, reason = "a benchmark writes files and prints")]

use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::Command;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const RUNS: usize = 3;
const GOAL: f64 = 10.0;

/// Python is borrowed for its view of a child's processor time and peak memory.
const MEASURE: &str = "import resource, subprocess, sys\n\
    code = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL).returncode\n\
    used = resource.getrusage(resource.RUSAGE_CHILDREN)\n\
    print(used.ru_utime + used.ru_stime, used.ru_maxrss)\n\
    sys.exit(code)";

const HEADER: &str = "pack \"Growth\" {\n  format: 1\n  system: arena\n}\n";

/// Nobody attacks, and each turn adds a status that lasts long, though within the limit of 500 held at once.
const SCARS: &str = r#"
status "Scar" {
  stacks: yes
  lasts: 200
}

rule "Scars" {
  on turn_start(me) { me.gain("Scar"); }
  replace attack_phase(me) { 0 }
}
"#;

/// One turn of many questions, each after a line of the log.
const LONG_TURN: &str = r#"
option "poses" {
  type: number
  default: 1
}

rule "Pose" {
  replace next_turn() {
    let me = next_fighter();
    for i in 0..option("poses") {
      say("{} holds the pose, and the crowd counts {}.", me, i);
      me.confirm("Go on?", true);
    }
    tie("draw");
  }
}
"#;

struct Job {
    name: &'static str,
    unit: &'static str,
    size: usize,
    /// For a size: the arguments, and the text that is both the file `input.kata` and standard input.
    prepare: fn(usize) -> (String, String),
}

const PLAY: &str = "play arena goro jax --seed 1";

const JOBS: [Job; 6] = [
    Job {
        name: "save",
        unit: "answers, each saved",
        size: 100,
        prepare: |n| (format!("{PLAY} --bots human,human --set turn_limit=5000 --save s.json"), "pass\n".repeat(n)),
    },
    Job {
        name: "import",
        unit: "rows",
        size: 2000,
        prepare: |n| {
            let rows = lines(n, |at| format!("F{at},Poke,1P,1 Dam"));
            ("import arena input.kata".into(), format!("fighter,name,cost,effect\n{rows}"))
        },
    },
    Job {
        name: "turns",
        unit: "turns",
        size: 400,
        prepare: |n| {
            (format!("{PLAY} --bots greedy,greedy --with input.kata --set turn_limit={n}"), [HEADER, SCARS].concat())
        },
    },
    Job {
        name: "turn",
        unit: "questions in a turn",
        size: 190,
        prepare: |n| {
            (format!("{PLAY} --bots greedy,greedy --with input.kata --set poses={n}"), [HEADER, LONG_TURN].concat())
        },
    },
    Job {
        name: "fighters",
        unit: "fighters of 9 moves",
        size: 500,
        prepare: |n| ("list arena suit --with input.kata".into(), [HEADER, &fighters(n)].concat()),
    },
    Job {
        name: "changes",
        unit: "changed fighters",
        size: 500,
        prepare: |n| {
            let changes = lines(n, |at| format!("change technique \"Guest {at}/Move 1\" {{ cost: 2K }}"));
            ("list arena suit --with input.kata".into(), [HEADER, &fighters(n), &changes].concat())
        },
    },
];

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (1..=count).map(|at| line(at) + "\n").collect()
}

fn fighters(count: usize) -> String {
    let moves = lines(9, |at| format!("Move {at} | 1F + {at}P | {at} Dam + Stun (Energy Ranged)"));
    lines(count, |at| format!("fighter \"Guest {at}\" {{\ntable technique {{\nname | cost | effect\n{moves}}}\n}}"))
}

fn main() -> Result<()> {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    println!("Processor time and peak memory of the whole program. The goal is at most about {GOAL} times.");
    for job in JOBS.iter().filter(|job| wanted.is_empty() || wanted.iter().any(|it| it == job.name)) {
        // The sizes take turns, so that a busy moment falls on both alike.
        let runs = (0..RUNS).map(|_| Ok([measure(job, job.size)?, measure(job, 10 * job.size)?].concat()));
        let mut runs = runs.collect::<Result<Vec<Vec<f64>>>>()?;
        let [time, memory, more_time, more_memory] = std::array::from_fn(|at| {
            runs.sort_by(|a, b| a[at].total_cmp(&b[at]));
            runs[RUNS / 2][at]
        });
        println!("{}: {} and {} {}", job.name, job.size, 10 * job.size, job.unit);
        println!("  time    {time:>8.2} s    {more_time:>8.2} s    {:>5.1}x", more_time / time);
        println!("  memory  {memory:>8.1} MiB  {more_memory:>8.1} MiB  {:>5.1}x", more_memory / memory);
    }
    Ok(())
}

/// The seconds and the mebibytes that a job takes, in a folder of its own.
fn measure(job: &Job, size: usize) -> Result<[f64; 2]> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("growth");
    let (arguments, input) = (job.prepare)(size);
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir_all(&folder)?;
    fs::write(folder.join("input.kata"), input)?;
    let output = Command::new("python3")
        .args(["-S", "-c", MEASURE, env!("CARGO_BIN_EXE_kumite")])
        .args(arguments.split(' '))
        .current_dir(&folder)
        .env("KUMITE_HOME", &folder)
        .stdin(fs::File::open(folder.join("input.kata"))?)
        .output()?;
    if !output.status.success() {
        return Err(format!("`kumite {arguments}` failed: {}", String::from_utf8_lossy(&output.stderr)).into());
    }
    let printed = String::from_utf8(output.stdout)?;
    let (seconds, peak) = printed.trim().split_once(' ').ok_or("nothing was measured")?;
    let units_a_mebibyte = if cfg!(target_os = "macos") { 1 << 20 } else { 1 << 10 };
    Ok([seconds.parse()?, peak.parse::<f64>()? / f64::from(units_a_mebibyte)])
}
