//! The table of commands, and how an entry is told from a move or a rule.

use super::line::Line;
use super::{Compare, Outcome, Repl, Sim, Sweep};
use crate::engine::Shape;
use crate::syntax::{self, Item};
use crate::text::{Key, Problem, Problems, Source, nearest};

pub struct Command {
    /// Its name, then its arguments; those in brackets are optional.
    pub usage: &'static str,
    pub about: &'static str,
    run: fn(&mut Repl, &Line) -> Outcome,
}

const fn command(usage: &'static str, about: &'static str, run: fn(&mut Repl, &Line) -> Outcome) -> Command {
    Command { usage, about, run }
}

/// These words were free in earlier releases, so a system's own command or a move keeps them.
const MEASURING: &str = "Measuring";

pub const GROUPS: [(&str, &[Command]); 6] = [
    (
        "Playing",
        &[
            command(
                "start [SYSTEM A B]",
                "Begin a match, or with no words a rematch. It takes --seed N, --bots X,Y, --dice 9,2, --first N, --with PACK and --set NAME=VALUE.",
                Repl::start,
            ),
            command("moves", "List what you can do. Pick by number or name; `pass` takes the default.", Repl::moves),
            command("state [--json] [--all]", "Show the position. --all shows hidden cards too.", Repl::state),
            command("auto [N] [BOT]", "Let bots make the next N decisions, or with `all` the rest.", Repl::auto),
            command("pay [ask|auto]", "Choose how to pay and what to spend, or leave it to Kumite.", Repl::pay),
            command("undo [N]", "Take back N decisions or, with no number, the last thing you did.", Repl::undo),
            command("redo [N]", "Do it again.", Repl::redo),
            command("branch [SEED]", "Go on from here with fresh dice.", Repl::branch),
            command("log [markdown|bbcode] [FILE]", "Show the latest match, or write it for a forum.", Repl::log),
        ],
    ),
    (
        "Asking",
        &[
            command(
                "why [N | FIGHTER VALUE]",
                "Explain the last number, the Nth last, or a fighter's value.",
                Repl::why,
            ),
            command("why-not MOVE", "Say what keeps a move off the list.", Repl::why_not),
            command("hint [BOT]", "Ask what a bot would do.", Repl::hint),
            command("help [WORD]", "Explain a command, keyword, status, option or function.", Repl::help),
            command("options", "List the options, with their present values.", Repl::options),
            command("rulings", "List how the gaps in the rulebook are read.", Repl::rulings),
            command("list KIND", "List the fighters, keywords, statuses and so on.", Repl::list),
            command("show [KIND] NAME", "Show one thing, and where each value comes from.", Repl::show),
        ],
    ),
    (
        "House rules",
        &[
            command(
                "rules",
                "List them. Type any declaration, `change`, `remove`, `set` or `rule` to add one.",
                Repl::rules,
            ),
            command("off RULE", "Switch one off, by number or name.", Repl::off),
            command("on RULE", "Switch it on again.", Repl::on),
            command("drop RULE", "Delete a house rule, or stop using a pack.", Repl::drop_rule),
            command("use PACK", "Add a pack. Edits to its files are noticed at the next prompt.", Repl::use_pack),
            command("reload", "Read the system and the packs again.", Repl::reload),
            command("system [SYSTEM]", "Choose a system without starting a match.", Repl::system),
            command("export FILE", "Write the house rules as a pack.", Repl::export),
            command("restore [none]", "Bring back house rules that were left unsaved, or forget them.", Repl::restore),
        ],
    ),
    (
        MEASURING,
        &[
            command(
                "odds DICE|MOVE|COMMAND",
                "Give the odds before anything is rolled. Also `odds --hand FIGHTER [MOVE]`.",
                Repl::odds,
            ),
            command(
                "sim [A] [B]",
                "Let bots play many matches under these rules. It takes --all-pairs, -n N, --bots X,Y, --seed N and --html FILE.",
                Repl::experiment::<Sim>,
            ),
            command(
                "compare [A] [B]",
                "The same, with and without the house rules, or a change given as --with PACK or --set NAME=VALUE.",
                Repl::experiment::<Compare>,
            ),
            command("sweep [A] [B]", "The same, for each value in --over OPTION=0..10.", Repl::experiment::<Sweep>),
        ],
    ),
    (
        "Setting up a position",
        &[
            command(
                "give FIGHTER WHAT = VALUE",
                "Set a value, a status or a hand. Commas separate several.",
                Repl::give,
            ),
            command("dice [FACES]", "Force the coming dice and coins: `dice 9, 2, heads`, or `dice none`.", Repl::dice),
            command("eval RHAI", "Run rhai against the match. `me`, `foe` and each fighter are variables.", Repl::eval),
            command(
                "roll DICE",
                "Roll an expression such as 4d6kh3, apart from the match. It takes --seed N.",
                Repl::roll,
            ),
            command("record FILE", "Write the match so far as a scenario test.", Repl::record),
        ],
    ),
    (
        "Keeping",
        &[
            command("save FILE", "Save the match, with all its rules.", Repl::save),
            command("load FILE", "Open a save.", Repl::load),
            command(
                "campaign [FILE]",
                "Open or begin a campaign, or show it. Also `campaign add NAME`, `remove NAME` and `close`.",
                Repl::campaign,
            ),
            command("abandon", "Leave the match or the command in progress.", Repl::abandon),
            command("quit", "Leave. Ctrl-D does too.", Repl::quit),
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

    fn check(&self, line: &Line) -> Result<(), Problem> {
        let needs_words =
            self.arguments().trim_end_matches(']').contains(|it: char| it.is_uppercase()) && !self.usage.ends_with(']');
        let misfit = if line.words.is_empty() { needs_words } else { self.arguments().is_empty() };
        if misfit { Err(Problem::new(format!("write `{}`", self.usage)).help(self.about)) } else { Ok(()) }
    }
}

impl Repl {
    pub(super) fn dispatch(&mut self, line: &Line) -> Outcome {
        let command = Command::named(&line.command).filter(|command| !self.has_own_meaning(command, line));
        let list = self.offered();
        if command.is_none_or(|command| !matches!(command.name(), "reload" | "quit")) {
            self.notice_edits();
        }
        if list != self.offered() && line.text.parse::<usize>().is_ok() {
            return Err(Problem::new("the list has changed, so that number may mean something else")
                .help("choose again")
                .into());
        }
        let is_declared = self.session.game().rules.find("command", &line.command).is_some();
        if self.is_answer(line, command.is_some()) || (is_declared && self.offers(&line.text)) {
            return self.answer(&line.text);
        }
        let is_rule = self.is_rule(line, command.is_some() || is_declared);
        match command {
            _ if is_rule => self.add_rule(&line.text),
            Some(command) => command.check(line).map_err(Problems::from).and_then(|()| (command.run)(self, line)),
            None if is_declared => self.obey(line),
            None if self.is_setting(line) => self.add_rule(&format!("set {}", line.text)),
            None if line.text.is_empty() => self.carry_on(),
            None if line.command.is_empty() && line.words.is_empty() && line.text.starts_with("//") => Ok(()),
            None => self.answer(&line.text).map_err(|problems| self.puzzled(line, problems)),
        }
    }

    fn has_own_meaning(&self, command: &Command, line: &Line) -> bool {
        let mut measuring = GROUPS.iter().filter(|(title, _)| *title == MEASURING).flat_map(|(_, commands)| *commands);
        let choice = self.session.fight().ok().and_then(|fight| fight.pending());
        measuring.any(|it| it.usage == command.usage)
            && (self.session.game().rules.find("command", &line.command).is_some()
                || choice.is_some_and(|choice| choice.read(&line.text).is_ok()))
    }

    /// Whether a line is meant for the pending choice although it looks like something else, as
    /// `Roll to your Feet` does.
    fn is_answer(&self, line: &Line, is_command: bool) -> bool {
        let Some(choice) = self.session.fight().ok().and_then(|fight| fight.pending()) else { return false };
        let typed = Key::of(&line.text);
        let begins_a_label =
            || choice.options.iter().any(|option| Key::of(&option.label).as_str().starts_with(typed.as_str()));
        match choice.shape {
            Shape::Text => !line.text.is_empty() && (!is_command || line.words.len() >= 2),
            _ if line.words.is_empty() && !matches!(line.command.as_str(), "quit" | "help" | "undo") => {
                is_command && choice.exact(&line.text).is_some()
            }
            _ => !line.words.is_empty() && begins_a_label(),
        }
    }

    /// `option = value`, with its `set` left off.
    fn is_setting(&self, line: &Line) -> bool {
        line.text.split_once('=').is_some_and(|(name, _)| self.session.game().rules.find("option", name).is_some())
    }

    pub(super) fn offers(&self, name: &str) -> bool {
        self.session.fight().is_ok_and(|fight| fight.option_named(name).is_some())
    }

    fn is_rule(&self, line: &Line, is_command: bool) -> bool {
        let items = syntax::parse(&Source::new("", &line.text), &mut Problems::default());
        let is_kind = |name: &str| self.session.game().rules.kind(name).is_some();
        match items.iter().find(|item| !matches!(item, Item::Comment(_))) {
            Some(Item::Handler(_)) => line.command != "eval",
            Some(Item::Declare(block)) if is_command => is_kind(block.kind.text()) && line.text.contains('{'),
            _ if is_command => line.command == "on" && line.text.contains('{'),
            Some(Item::Field(_)) | None => line.text.contains('{') || RULE_WORDS.contains(&line.command.as_str()),
            Some(_) => true,
        }
    }

    /// Explains a line that is no command, no rule and no answer.
    fn puzzled(&self, line: &Line, problems: Problems) -> Problems {
        let fight = self.session.fight().ok().filter(|fight| fight.pending().is_some());
        if let Some(reason) =
            fight.filter(|fight| fight.setup.errand.is_none()).and_then(|fight| fight.why_not(&line.text).ok())
        {
            return Problem::new(format!("you cannot play {}: {reason}", line.text)).into();
        }
        let guess = nearest(
            &line.command,
            self.session.game().rules.names("command").chain(Command::all().map(|it| it.name())).chain(RULE_WORDS),
        );
        let is_unread = fight.and_then(|fight| fight.pending()).is_none_or(|choice| choice.read(&line.text).is_err());
        let unknown = Problem::new(format!("unknown command `{}`", line.command));
        match guess {
            Some(guess) if fight.is_none() => unknown.help(format!("did you mean `{guess}`?")).into(),
            None if fight.is_none() && line.command.parse::<u64>().is_err() => {
                unknown.help("`help` lists the commands").into()
            }
            Some(guess) if is_unread => {
                problems.map(|problem| problem.note(format!("or did you mean the command `{guess}`?")))
            }
            _ => problems,
        }
    }

    fn quit(&mut self, _: &Line) -> Outcome {
        self.is_done = true;
        Ok(())
    }
}
