//! The lines that a scenario can hold.

use crate::ruleset::Thing;
use crate::syntax::Item;
use crate::text::{Key, Problem, Problems, Span};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Step {
    About,
    With,
    Rules,
    Seed,
    Toss,
    Dice,
    Start,
    Join,
    Given,
    Give,
    Run,
    Play,
    PlayCarefully,
    Auto,
    Campaign,
    Do,
    Fails,
    Finding,
    NoFinding,
    Picture,
    Expect,
    Check,
    Offered,
    Refused,
    Log,
    NoLog,
}

pub const STEPS: [(&str, Step, &str); 26] = [
    ("about", Step::About, "A note for the reader."),
    ("with", Step::With, "Adds a built-in pack."),
    ("rules", Step::Rules, "`more` starts another batch of declarations; `afresh` also drops those so far."),
    ("seed", Step::Seed, "The seed, which is 1 if not given. After `start`, fresh chance from here on."),
    (
        "toss",
        Step::Toss,
        "`yes` leaves the first turn to the toss, and a number gives it to that side. Otherwise the first side has it.",
    ),
    (
        "dice",
        Step::Dice,
        "The faces of the coming dice and coins: `9, 2, heads`. Those of custom dice go in braces: `{Fist, 0}`. After `ask`, each is given with `play`, until `auto`.",
    ),
    ("start", Step::Start, "The sides, separated by commas. Runs to the first decision."),
    ("join", Step::Join, "`FIGHTER with ALLY`: brings someone into the fight."),
    (
        "given",
        Step::Given,
        "Facts to make true, separated by commas: `NAME hits = 3, NAME hand = 2P + 1K`. If that leaves the pending choice with one option, play moves on.",
    ),
    (
        "give",
        Step::Give,
        "The same, as `give` does it at the prompt: the rules hear `edited`, so a fighter may fall at once.",
    ),
    ("run", Step::Run, "A line of rhai. Each fighter is a variable, and so are `me` and `foe`."),
    ("play", Step::Play, "Answers, separated by `;`, as they would be typed. `pass` takes the default."),
    ("play carefully", Step::PlayCarefully, "The same, for a player who then chooses how to pay and what to spend."),
    ("auto", Step::Auto, "Lets the greedy bot make this many decisions."),
    ("expect", Step::Expect, "Facts that must hold. There are also `winner`, `ending`, `turn`, `asked` and `prompt`."),
    ("check", Step::Check, "A line of rhai that must come out true."),
    ("offered", Step::Offered, "Options that must be on offer, separated by `;`."),
    ("refused", Step::Refused, "Moves that must not be, separated by `;`. `MOVE = words` also checks the reason."),
    ("log", Step::Log, "Words that some line of the log must hold."),
    ("picture", Step::Picture, "Text that some line drawn under the board must hold."),
    (
        "campaign",
        Step::Campaign,
        "Begins a campaign with these fighters, or `none`. `given` and `run` then work between fights.",
    ),
    ("do", Step::Do, "A command of the system's own. Its questions are answered with `play`."),
    ("fails", Step::Fails, "`COMMAND = words`, or `play ANSWER = words`: it must be refused with these words."),
    ("finding", Step::Finding, "Words that `inspect` must report of something, as `NAME: text`."),
    ("no finding", Step::NoFinding, "Words that it must not report; `fault` for no fault at all."),
    ("no log", Step::NoLog, "Words that no line of the log may hold."),
];

impl Step {
    pub fn named(name: &Span) -> Result<Self, Problem> {
        let key = Key::of(name.text());
        let found = STEPS.iter().find(|(name, ..)| key.is(name)).map(|(_, step, _)| *step);
        found.ok_or_else(|| Problem::unknown_at("step", name, STEPS.map(|(name, ..)| name)))
    }

    /// Whether it only sets something up for a later step.
    pub fn is_preparation(self) -> bool {
        matches!(self, Self::About | Self::With | Self::Rules | Self::Seed | Self::Toss | Self::Dice)
    }

    fn is_expectation(self) -> bool {
        matches!(
            self,
            Self::Expect
                | Self::Check
                | Self::Offered
                | Self::Refused
                | Self::Log
                | Self::NoLog
                | Self::Picture
                | Self::Fails
                | Self::Finding
                | Self::NoFinding
        )
    }
}

pub(super) fn check(scenario: &Thing, problems: &mut Problems) {
    let fields =
        scenario.steps.iter().filter_map(|item| if let Item::Field(field) = item { Some(field) } else { None });
    let mut steps = Vec::new();
    for field in fields {
        steps.push(problems.keep(Step::named(&field.name)));
        if field.value.text().is_empty() {
            problems.push(
                Problem::new(format!("`{}` has no value", field.name.text())).at(&field.name, "write one on this line"),
            );
        }
    }
    if steps.iter().all(|step| step.is_some_and(|step| !step.is_expectation())) {
        problems.push(Problem::new("this scenario tests nothing").at(&scenario.name, "give it an `expect` line"));
    }
}
