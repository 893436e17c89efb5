//! Completions and the manual page.

use crate::workbench::Workbench;

#[test]
fn completions_know_the_commands_and_their_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = Workbench::new().run(&format!("completions {shell}")).succeeds().out;
        assert!(script.contains("sweep") && script.contains("all-pairs"), "{shell}");
    }
}

#[test]
fn the_manual_page_has_every_command() {
    let bench = Workbench::new();
    let (help, page) = (bench.run("--help").succeeds().out, bench.run("man").succeeds().out);
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands: Vec<&str> =
        listed.filter_map(|line| line.split_whitespace().next()).filter(|it| *it != "help").collect();
    assert!(commands.len() > 15 && page.contains(".TH KUMITE 1"));
    commands.iter().for_each(|command| assert!(page.contains(&format!(".SS \"kumite {command}\"")), "{command}"));
}
