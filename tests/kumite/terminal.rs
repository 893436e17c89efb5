//! The REPL through a real pseudo-terminal.

use rexpect::session::{Options, PtySession, spawn_with_options};

use crate::workbench::{PROGRAM, Workbench};

const PROMPT: &str = "kumite> ";

struct Terminal(PtySession);

impl Terminal {
    fn open(bench: &Workbench, arguments: &str, colour: bool) -> Self {
        let mut command = bench.command(arguments);
        command.env("TERM", "xterm").envs((!colour).then_some(("NO_COLOR", "1")));
        Self::of(command)
    }

    fn of(command: std::process::Command) -> Self {
        Self(spawn_with_options(command, Options::new().timeout_ms(Some(120_000))).unwrap())
    }

    /// Waits for the words, and returns what came before them.
    fn sees(&mut self, words: &str) -> String {
        self.0.exp_string(words).unwrap()
    }

    fn press(&mut self, keys: &str) -> &mut Self {
        self.0.send(keys).unwrap();
        self.0.flush().unwrap();
        self
    }

    fn at_prompt(&mut self, keys: &str) -> &mut Self {
        self.sees(PROMPT);
        self.press(keys)
    }

    fn leave(mut self) {
        self.at_prompt("\u{4}").0.exp_eof().unwrap();
    }
}

/// Opens the prompt, and requires `restore` to bring back this rule.
pub fn restores(bench: &Workbench, rule: &str) {
    let mut terminal = Terminal::open(bench, "", false);
    terminal.at_prompt("restore\r").sees(rule);
    terminal.leave();
}

#[test]
fn a_first_start_shows_what_to_type_and_tab_completes_from_the_rules() {
    let bench = Workbench::new();
    let mut terminal = Terminal::open(&bench, "", false);
    terminal.sees("start arena baraka goro");
    terminal.at_prompt("star\t are\t bara\t shao k\t --seed 1 --dice heads\r").sees("Baraka against Shao Kahn");
    terminal.at_prompt("set finish\t = 5\r").sees("House rule 1 is added");
    terminal.at_prompt("set dizzy = vi\t\r").sees("House rule 2 is added");
    terminal.at_prompt("change technique \"Blade F\t { cost: none }\r").sees("House rule 3 is added");
    terminal
        .at_prompt("change fighter \"Kano\" { rule: when you are hit, the foe gains Inj\t }\r")
        .sees("House rule 4 is added");
    let rest = terminal.at_prompt("blade fu\t\r").sees("Baraka attacks with Blade Fury");
    assert!(!rest.contains("\u{1b}[1m") && !rest.contains("\u{1b}[2m"), "NO_COLOR is respected");
    terminal.leave();
}

#[test]
fn commands_are_highlighted_and_hinted_at() {
    let bench = Workbench::new();
    let mut terminal = Terminal::open(&bench, "", true);
    terminal.at_prompt("why-not").sees("\u{1b}[1mwhy-not\u{1b}[0m\u{1b}[2m MOVE");
    terminal.press("\u{3}").sees("Ctrl-D leaves");
    terminal.leave();
}

#[test]
fn an_open_brace_runs_over_lines_and_unsaved_rules_and_history_come_back() {
    let bench = Workbench::new();
    let mut terminal = Terminal::open(&bench, "", false);
    terminal
        .at_prompt("rule \"Chant\" {\ron turn_start(me) {\rsay(\"}{} chants\", me);\r}\r}\r")
        .sees("House rule 1 is added");
    terminal.at_prompt("roll 6d1\r").sees("6d1: 6");
    terminal.leave();

    let mut terminal = Terminal::open(&bench, "", false);
    terminal.sees("You left unsaved house rules for arena: Chant.");
    terminal.at_prompt("\u{1b}[A\r").sees("6d1: 6");
    terminal.at_prompt("restore\r").sees("house rules is back");
    terminal.at_prompt("start arena goro jax --seed 1 --dice heads\r").sees("}Goro chants");
    terminal.at_prompt("export chant\r").sees("Wrote chant.kata");
    terminal.leave();

    let mut terminal = Terminal::open(&bench, "", false);
    assert!(!terminal.sees(PROMPT).contains("unsaved"));
}

#[test]
fn ctrl_c_stops_a_running_script_and_keeps_the_match() {
    let bench = Workbench::new();
    // Each turn stays within the sandbox's limits, but together they would take many minutes.
    let slow =
        "set turn_limit = 5000\nrule \"Slow\" {\n  replace attack_phase(me) { for i in 0..400000 { i + 1; } 0 }\n}";
    let mut terminal =
        Terminal::open(bench.pack("slow.kata", slow), "play arena goro jax --with slow.kata --seed 1", false);
    terminal.at_prompt("give goro hits = 7\r").sees("7/25");
    terminal.at_prompt("auto all\r").sees("\n");
    // The terminal turns the key into a signal only once the editor has let go of it.
    std::thread::sleep(std::time::Duration::from_millis(500));
    terminal.press("\u{3}").sees("Stopped. The match is kept");
    terminal.at_prompt("state\r").sees("7/25");
    terminal.leave();
}

#[test]
fn one_person_with_a_team_keeps_the_keyboard() {
    let bench = Workbench::new();
    let mut terminal = Terminal::open(&bench, "play konquest kano+baraka goro --seed 1", false);
    assert!(!terminal.at_prompt("wait\r").sees("Baraka: Declare").contains("Pass the keyboard"));
    terminal.leave();
}

#[test]
fn one_person_can_play_every_side() {
    let bench = Workbench::new();
    let mut terminal = Terminal::open(&bench, "play forum-rpg aldric goblin --bots human,human --seed 1", false);
    terminal.sees("type `solo`");
    terminal.at_prompt("solo\r").sees("Your act");
    terminal.at_prompt("dice ask\r").sees("You are asked");
    terminal.at_prompt("sword\r").sees("Roll a d20 for Aldric");
    let screen = terminal.at_prompt("\r").sees("Goblin: Your act");
    assert!(!screen.contains("\u{1b}[2J") && !screen.contains("Pass the keyboard"));
    terminal.leave();
}

#[test]
fn two_people_share_the_keyboard_without_seeing_each_other_s_cards() {
    let bench = Workbench::new();
    let mut terminal = Terminal::open(&bench, "play arena goro jax --bots human,human --dice heads --seed 1", false);
    terminal.sees("Pass the keyboard to Goro");
    terminal.at_prompt("\r").sees("Goro's hand");
    terminal.at_prompt("pass\r").sees("Tactical phase");
    let screen = terminal.at_prompt("none\r").sees("Pass the keyboard to Jax");
    assert!(screen.contains("\u{1b}[2J") && !screen.contains("Jax's hand"));
    for (peek, reply) in
        [("state\r", "deck"), ("hint\r", "Enter first"), ("moves\r", "Enter first"), ("1\r", "Enter first")]
    {
        assert!(!terminal.at_prompt(peek).sees(reply).contains("'s hand"));
    }
    assert!(!bench.read(".home/history").contains("none"), "the history keeps no answers");
    assert!(!terminal.at_prompt("\r").sees("Jax's hand").contains("Goro's hand"));
    terminal.leave();
}

#[test]
fn ctrl_c_ends_a_simulation_with_the_results_so_far() {
    let bench = Workbench::new();
    let mut terminal = Terminal::open(&bench, "sim arena goro jax -n 10000000", false);
    terminal.0.exp_regex(r"[1-9][0-9]/10,000,000 matches").unwrap();
    terminal.press("\u{3}").sees("Stopped");
    terminal.sees("With greedy bots");
}

#[test]
fn a_redirected_result_holds_nothing_of_the_prompt() {
    for (term, flag) in [("xterm", "--json"), ("xterm", "--log markdown"), ("dumb", "--json")] {
        let (bench, play) = (Workbench::new(), format!("play arena goro jax --seed 1 --bots human,human {flag}"));
        let mut command = std::process::Command::new("sh");
        command.args(["-c", &format!("exec \"$0\" {play} > out"), PROGRAM]).current_dir(bench.path(""));
        command.env("TERM", term).env("NO_COLOR", "1").env("KUMITE_HOME", bench.path(".home"));
        let mut terminal = Terminal::of(command);
        terminal.at_prompt("\r").sees("hand");
        terminal.at_prompt("state --json\r").sees("fighters");
        terminal.at_prompt("pass\r").sees("Tactical phase");
        terminal.at_prompt("none\r").sees("Pass the keyboard");
        terminal.leave();
        assert_eq!(bench.read("out"), bench.feed(&play, "pass\nnone\n").succeeds().out);
    }
}

#[test]
fn every_command_takes_the_path_that_tab_gave() {
    let bench = Workbench::new();
    bench.pack("my rules.kata", "").pack("home/base.kata", "").pack("old stuff/Rau\u{301}l's (2).kata", "");
    let mut command = bench.command("");
    command.env("TERM", "xterm").env("NO_COLOR", "1").env("HOME", bench.path("home"));
    let mut terminal = Terminal::of(command);
    terminal.at_prompt("sim goro jax -n 1 --with my\t\r").sees("With greedy bots");
    terminal.at_prompt("use my\t\r").sees("Using my rules.kata");
    terminal.at_prompt("use ~/base.k\t\r").sees("Using");
    terminal.at_prompt("start goro jax --with old\tRa\t --seed 1\r").sees("Goro against Jax");
    terminal.at_prompt("save ~/my game.json\r").sees("Saved to");
    terminal.at_prompt("load ~/my g\t\r").sees("Loaded");
    terminal.leave();
    assert!(bench.path("home/my game.json").exists());
}

#[test]
fn one_prompt_cannot_forget_the_unsaved_rules_of_another() {
    let bench = Workbench::new();
    let mut first = Terminal::open(&bench, "", false);
    first.at_prompt("set finish_at = 7\r").sees("House rule 1 is added");
    let mut second = Terminal::open(&bench, "", false);
    second.at_prompt("restore none\r").sees("no house rules were left unsaved");
    second.leave();
    first.leave();

    // Rules that one prompt has restored are its own, though another saw them lying there.
    let [mut first, mut second] = [(); 2].map(|()| {
        let mut terminal = Terminal::open(&bench, "", false);
        terminal.sees("You left unsaved");
        terminal
    });
    first.at_prompt("restore\r").sees("house rules is back");
    second.at_prompt("restore none\r").sees("forgotten");
    second.leave();
    first.leave();
    restores(&bench, "set finish_at = 7");
}
