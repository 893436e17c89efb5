//! How well the bots play, how often `judge` is right, and what `judge` and `tune` cost.
//!
//!     cargo bench --features bench --bench strength             # everything
//!     cargo bench --features bench --bench strength -- mirrors  # one of: cost, mirrors, solved, waits, verdicts, roster
#![allow(clippy::disallowed_methods, clippy::print_stdout, reason = "a benchmark reads the clock and prints")]

mod common;

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::Instant;

use common::{HOME, KUMITE, Result, is_wanted, measure, number, peak_memory};
use serde_json::Value;

type Part = fn() -> Result<()>;

const PARTS: [(&str, Part); 6] = [
    ("cost", cost),
    ("mirrors", mirrors),
    ("solved", solved),
    ("waits", all_waits),
    ("verdicts", verdicts),
    ("roster", roster),
];
const RIVALS: [&str; 6] = ["maimer", "jailer", "sniper", "executioner", "churner", "turtle"];

fn main() -> Result<()> {
    std::env::set_current_dir(env!("CARGO_MANIFEST_DIR"))?;
    PARTS.iter().filter(|(name, _)| is_wanted(name)).try_for_each(|(_, part)| part())
}

fn kumite(arguments: &str) -> Result<(Value, f64)> {
    measure(KUMITE.as_ref(), arguments)
}

/// Each run but the first starts from a cache that holds only Arena itself.
fn cost() -> Result<()> {
    let learned = format!("{HOME}/learned");
    drop(std::fs::remove_dir_all(&learned));
    let (_, learning) = kumite("sim arena jax goro -n 1 --bots learned")?;
    let arena = std::fs::read_dir(&learned)?.next().ok_or("nothing was cached")??.path();
    let forget = || -> Result<()> {
        let files = std::fs::read_dir(&learned)?.flatten().map(|file| file.path());
        Ok(files.filter(|file| *file != arena).try_for_each(std::fs::remove_file)?)
    };
    let (_, sim) = kumite("sim arena --all-pairs -n 100")?;
    println!("learning Arena  {learning:.0} s;  sim --all-pairs -n 100  {sim:.1} s");
    for (label, name) in [("fair", "tanner"), ("broken", "schemer")] {
        let subject = format!("arena {name} --with benches/verdicts/{label}/{name}.kata");
        let start = Instant::now();
        let peak = peak_memory(KUMITE.as_ref(), &format!("judge {subject} --seed 1"))?;
        let judge = start.elapsed().as_secs_f64();
        forget()?;
        let (report, tune) = kumite(&format!("tune {subject}"))?;
        forget()?;
        println!(
            "judge {name}  {judge:.0} s, {:.1}x sim (goal: at most 10), {peak:.0} MiB (goal: under 300)",
            judge / sim
        );
        println!(
            "tune {name}  {tune:.0} s, {:.1}x judge (goal: at most 3); reached: {}",
            tune / judge,
            report["reached"]
        );
    }
    Ok(())
}

fn mirror(system: &str, bots: &str, matches: u32) -> Result<()> {
    let (report, _) = kumite(&format!("sim {system} --mirrors -n {matches} --bots {bots}"))?;
    let share = |side: usize, key: &str| number(&report["bots"][side][key]).map(|share| 100.0 * share);
    let (rate, low, high, lost) = (share(0, "win_rate")?, share(0, "low")?, share(0, "high")?, share(1, "win_rate")?);
    println!("{system} {bots}  wins {rate:.1}% ({low:.1} to {high:.1}) and loses {lost:.1}% of {}", report["matches"]);
    Ok(())
}

fn mirrors() -> Result<()> {
    for (bots, matches) in
        [("greedy,random", 100), ("learned,greedy", 200), ("exploit,learned", 200), ("search,greedy", 2)]
    {
        mirror("arena", bots, matches)?;
    }
    mirror("arena", "expert:60,learned", 10)?;
    RIVALS.iter().try_for_each(|rival| mirror("arena --with benches/rivals.kata", &format!("learned,{rival}"), 50))?;
    ["konquest", "mcs", "kingdom-come", "forum-rpg"].iter().try_for_each(|system| mirror(system, "learned,greedy", 400))
}

/// Each game's file works out its value, and the worst foe is among these.
fn solved() -> Result<()> {
    let games: [(&str, f64, &[&str]); 4] = [
        (
            "hands left right",
            50.0,
            &["stubborn --set hand=Fist", "stubborn --set hand=Claw", "stubborn --set hand=Palm"],
        ),
        ("bluff hare fox", 58.3, &["bold", "greedy"]),
        ("siege mason raider", 83.8, &["pusher --set push_at=2", "pusher --set push_at=5", "greedy"]),
        ("coins ant bee", 100.0, &["exact"]),
    ];
    for (game, value, foes) in games {
        let rate = |foe| {
            number(
                &kumite(&format!("sim tests/examples/games/{game} -n 40000 --bots learned,{foe}"))?.0["bots"][0]["win_rate"],
            )
        };
        let worst = foes.iter().map(rate).collect::<Result<Vec<_>>>()?.into_iter().fold(1.0, f64::min);
        println!("{game}  {:.1}% against the worst foe, of an exact {value}%", 100.0 * worst);
    }
    Ok(())
}

fn all_waits() -> Result<()> {
    for bot in ["search", "expert"] {
        let mut all = waits(bot, "baraka goro")?;
        all.sort_by(f64::total_cmp);
        let (median, longest) = (all[all.len() / 2], all[all.len() - 1]);
        println!("a decision by {bot}  {median:.2} s, at most {longest:.2} of {} (goal: about 1)", all.len());
    }
    Ok(())
}

/// How long the prompt takes over each decision of one match.
fn waits(bot: &str, sides: &str) -> Result<Vec<f64>> {
    let mut prompt =
        Command::new(KUMITE).env("KUMITE_HOME", HOME).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (mut keys, screen) = prompt.stdin.take().zip(prompt.stdout.take()).ok_or("no pipes")?;
    let mut states = BufReader::new(screen).lines().map_while(|line| line.ok()).filter(|line| line.starts_with('{'));
    let (mut line, mut waits) = (format!("start arena {sides} --bots {bot},{bot} --seed 1"), Vec::new());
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

/// One in `tricky` has a hidden plan that is strong but can be answered. A fighter in `fair` may be weak, or depend on play, but must not be called too strong.
fn verdicts() -> Result<()> {
    for label in ["broken", "tricky", "fair"] {
        let mut files: Vec<_> =
            std::fs::read_dir(format!("benches/verdicts/{label}"))?.flatten().map(|it| it.path()).collect();
        files.sort();
        for file in files {
            let (text, name) = (std::fs::read_to_string(&file)?, file.file_stem().unwrap_or_default().display());
            let system = text.lines().find_map(|line| line.trim().strip_prefix("system: ")).ok_or("no system")?;
            let judged = &kumite(&format!("judge {system} {name} --with {}", file.display()))?.0["fighters"][0];
            let verdict = judged["verdict"].as_str().unwrap_or_default();
            let is_right = match label {
                "broken" => verdict == label,
                "tricky" => verdict == "depends on play",
                _ => !["broken", "too strong"].contains(&verdict),
            };
            println!("{} {system} {name}: {verdict}. {}", if is_right { "right" } else { "WRONG" }, judged["plan"][0]);
        }
    }
    Ok(())
}

fn roster() -> Result<()> {
    let (report, seconds) = kumite("tune arena --bots greedy")?;
    let [reached, steps, matches] = ["reached", "steps", "matches"].map(|key| &report[key]);
    println!(
        "tune arena --bots greedy  reached: {reached}, {steps} steps (goal: 55), {matches} matches (goal: 250000), {seconds:.0} s"
    );
    Ok(())
}
