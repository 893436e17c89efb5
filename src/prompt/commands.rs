//! The table of commands.

use super::line::Line;
use super::state::{CommandResult, Prompt};
use crate::text::{Key, Problem};

pub struct Command {
    /// Its name, then its arguments; those in brackets are optional.
    pub usage: &'static str,
    pub about: &'static str,
    pub(super) run: fn(&mut Prompt, &Line) -> CommandResult,
}

const fn command(usage: &'static str, about: &'static str, run: fn(&mut Prompt, &Line) -> CommandResult) -> Command {
    Command { usage, about, run }
}

/// These words were free in earlier releases, so a system's own command or a move keeps them.
const GIVING_WAY: [&str; 13] = [
    "sheet", "join", "solo", "odds", "sim", "compare", "sweep", "numbers", "import", "judge", "explain", "tune",
    "adopt",
];

pub const GROUPS: [(&str, &[Command]); 6] = [
    (
        "Playing",
        &[
            command(
                "start [SYSTEM A B]",
                "Begin a match, or with no words a rematch. It takes --seed N, --bots X,Y, --dice 9,2, --first N, --with PACK and --set NAME=VALUE.",
                Prompt::start,
            ),
            command("moves", "List what you can do. Pick by number or name; `pass` takes the default.", Prompt::moves),
            command("state [--json] [--all]", "Show the position. --all shows hidden cards too.", Prompt::state),
            command("auto [N] [BOT]", "Let bots make the next N decisions, or with `all` the rest.", Prompt::auto),
            command("pay [ask|auto]", "Choose how to pay and what to spend, or leave it to Kumite.", Prompt::pay),
            command(
                "solo [on|off]",
                "Play every human side yourself, with no handing over of the keyboard.",
                Prompt::solo,
            ),
            command("undo [N]", "Take back N decisions or, with no number, the last thing you did.", Prompt::undo),
            command("redo [N]", "Do it again.", Prompt::redo),
            command("branch [SEED]", "Go on from here with fresh dice.", Prompt::branch),
            command(
                "log [markdown|bbcode] [FILE]",
                "Show the latest match, or write it for a forum. With --round N or --round last, one round.",
                Prompt::log,
            ),
        ],
    ),
    (
        "Asking",
        &[
            command(
                "why [N | FIGHTER VALUE]",
                "Explain the last number, the Nth last, or a fighter's value.",
                Prompt::why,
            ),
            command("why-not MOVE", "Say what keeps a move off the list.", Prompt::why_not),
            command("hint [BOT]", "Ask what a bot would do.", Prompt::hint),
            command("help [WORD]", "Explain a command, keyword, status, option or function.", Prompt::help),
            command("options", "List the options, with their present values.", Prompt::options),
            command("rulings", "List how the gaps in the rulebook are read.", Prompt::rulings),
            command("list KIND", "List the fighters, keywords, statuses and so on.", Prompt::list),
            command(
                "show [KIND] NAME",
                "Show one thing, and where each value comes from. With --script, its script.",
                Prompt::show,
            ),
        ],
    ),
    (
        "House rules",
        &[
            command(
                "rules",
                "List them. Type any declaration, `change`, `remove`, `set` or `rule` to add one.",
                Prompt::rules,
            ),
            command("off RULE", "Switch one off, by number or name.", Prompt::off),
            command("on RULE", "Switch it on again.", Prompt::on),
            command("drop RULE", "Delete a house rule, or stop using a pack.", Prompt::drop_rule),
            command("use PACK", "Add a pack. Edits to its files are noticed at the next prompt.", Prompt::use_pack),
            command("reload", "Read the system and the packs again.", Prompt::reload),
            command("system [SYSTEM]", "Choose a system without starting a match.", Prompt::system),
            command(
                "import FILE",
                "Add a spreadsheet's rows as a house rule. It takes --sheet NAME and --kind KIND.",
                Prompt::import,
            ),
            command("export FILE", "Write the house rules as a pack.", Prompt::export),
            command(
                "restore [none]",
                "Bring back house rules that were left unsaved, or forget them.",
                Prompt::restore,
            ),
        ],
    ),
    (
        "Measuring",
        &[
            command(
                "odds DICE|MOVE|COMMAND",
                "Give the odds before anything is rolled. Also `odds --hand FIGHTER [MOVE]`.",
                Prompt::odds,
            ),
            command(
                "judge [FIGHTER]",
                "Say whether a fighter, or everyone, is fair however well people play. It takes -n N, --train N, --seed N and --html FILE.",
                Prompt::experiment,
            ),
            command(
                "explain FIGHTER",
                "Say what makes them strong or weak. It takes --bots X, -n N, --seed N and --html FILE.",
                Prompt::experiment,
            ),
            command(
                "tune [FIGHTER]",
                "Look for the smallest change of numbers that makes them fair. It takes --target 45..55, --keep NAME, --bots X and -o FILE.",
                Prompt::experiment,
            ),
            command("adopt [N]", "Make the fix that `tune` proposed a house rule.", Prompt::adopt),
            command(
                "sim [A] [B]",
                "Let bots play many matches under these rules. It takes --all-pairs, -n N, --bots X,Y, --seed N and --html FILE.",
                Prompt::experiment,
            ),
            command(
                "compare [A] [B]",
                "The same, with and without the house rules, or a change given as --with PACK or --set NAME=VALUE.",
                Prompt::experiment,
            ),
            command(
                "sweep [A] [B]",
                "The same, for each value in --over OPTION=0..10 or ADDRESS=1..5.",
                Prompt::experiment,
            ),
            command(
                "numbers [THING]",
                "List the numbers in the rules, with the addresses that `sweep` takes.",
                Prompt::numbers,
            ),
        ],
    ),
    (
        "Setting up a position",
        &[
            command(
                "give FIGHTER WHAT = VALUE",
                "Set a value, a status or a hand. Commas separate several.",
                Prompt::give,
            ),
            command(
                "dice [FACES|ask|auto]",
                "Force the coming dice and coins: `dice 9, 2, heads`, `dice {Fist, Boot}`, or `dice none`. With `ask`, you roll each die.",
                Prompt::dice,
            ),
            command("join FIGHTER with ALLY", "Bring someone into the fight, on the ally's side.", Prompt::join),
            command(
                "eval RHAI",
                "Run rhai against the match. `me`, `foe` and each fighter are variables.",
                Prompt::eval,
            ),
            command(
                "roll DICE",
                "Roll an expression such as 4d6kh3, apart from the match. It takes --seed N.",
                Prompt::roll,
            ),
            command("record FILE", "Write the match so far as a scenario test.", Prompt::record),
        ],
    ),
    (
        "Keeping",
        &[
            command("save FILE", "Save the match, with all its rules.", Prompt::save),
            command("load FILE", "Open a save.", Prompt::load),
            command(
                "campaign [FILE]",
                "Open or begin a campaign, or show it. Also `campaign add NAME`, `remove NAME` and `close`.",
                Prompt::campaign,
            ),
            command(
                "sheet [FIGHTER]",
                "Show a fighter's sheet as they are now, or the whole campaign's. It takes -o FILE, --cards, --deck, --rules, --backs and --bleed.",
                Prompt::sheet,
            ),
            command("abandon", "Leave the match or the command in progress.", Prompt::abandon),
            command("quit", "Leave. Ctrl-D does too.", Prompt::quit),
        ],
    ),
];

/// The words that begin a house rule, besides the name of a kind.
pub const RULE_WORDS: [&str; 5] = ["set", "change", "remove", "table", "replace"];

impl Command {
    pub fn all() -> impl Iterator<Item = &'static Command> {
        GROUPS.iter().flat_map(|(_, commands)| commands.iter())
    }

    pub fn named(name: &str) -> Option<&'static Command> {
        let name = Key::of(match name {
            "exit" => "quit",
            "?" => "help",
            "play" => "start",
            "hand" | "look" => "state",
            other => other,
        });
        Self::all().find(|command| name.is(command.name()))
    }

    pub fn name(&self) -> &'static str {
        self.usage.split(' ').next().unwrap_or_default()
    }

    pub fn arguments(&self) -> &'static str {
        &self.usage[self.name().len()..]
    }

    /// Whether a system's own command, or a move, of the same name wins.
    pub(super) fn gives_way(&self) -> bool {
        GIVING_WAY.contains(&self.name())
    }

    pub(super) fn check(&self, line: &Line) -> Result<(), Problem> {
        let needs_words =
            self.arguments().trim_end_matches(']').contains(|it: char| it.is_uppercase()) && !self.usage.ends_with(']');
        let misfit = if line.words.is_empty() { needs_words } else { self.arguments().is_empty() };
        if misfit { Err(Problem::new(format!("write `{}`", self.usage)).help(self.about)) } else { Ok(()) }
    }
}
