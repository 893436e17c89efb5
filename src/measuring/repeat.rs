//! What to type to repeat a measurement, or one of its matches.

use itertools::Itertools;

use crate::record::Setup;
use crate::ruleset::Role;
use crate::session::Rulebook;
use crate::text::for_a_shell;

pub fn command_to_watch(rulebook: &Rulebook, setup: &Setup, bots: &[String]) -> String {
    let words = setup.words_to_replay(bots);
    command_to_repeat(rulebook, ["play", "start"], &words) + if rulebook.house.is_empty() { "" } else { "\nauto all" }
}

/// What to type for a command under some rules: one line for a shell or, where there are house
/// rules, several for the prompt. The command has a name for each.
pub fn command_to_repeat(rulebook: &Rulebook, [in_shell, at_prompt]: [&str; 2], words: &[String]) -> String {
    let packs = rulebook.layers(Role::Pack).map(|pack| pack.name.as_str());
    let settings = rulebook.layers(Role::Loose).flat_map(|layer| &layer.rules).map(|line| line.text.as_str());
    if rulebook.house.is_empty() {
        let [with, set] = if in_shell == "compare" { ["--base"; 2] } else { ["--with", "--set"] };
        let rules = packs.map(|pack| [with, pack]).chain(settings.map(|line| [set, line.trim_start_matches("set ")]));
        let all = ["kumite", in_shell, rulebook.system()].into_iter().chain(words.iter().map(String::as_str));
        return all.chain(rules.flatten()).map(for_a_shell).join(" ");
    }
    let house = rulebook.house.iter().filter(|rule| rule.on).map(|rule| rule.text.as_str());
    let quoted = |word: &String| if word.contains(' ') { format!("\"{word}\"") } else { word.clone() };
    let opening = [format!("system {}", rulebook.system())].into_iter().chain(packs.map(|pack| format!("use {pack}")));
    let command = format!("{at_prompt} {}", words.iter().map(quoted).join(" "));
    opening.chain(settings.chain(house).map(str::to_owned)).chain([command]).join("\n")
}
