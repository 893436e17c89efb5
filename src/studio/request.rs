//! What the page can ask. `web/src/engine/protocol.ts` has the same list, with the shape of each reply.

use serde::Deserialize;

use super::form::Edit;
use super::share::Sheet;
use super::worker::Team;
use crate::record::Answer;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    Catalogue {},
    Open(Opening),
    Identify {},
    Highlight {
        file: String,
        text: String,
    },
    DiceOdds {
        expression: String,
    },
    /// Work for a team of workers, each of which opens the project afresh.
    Job {
        kept: String,
        team: Team,
        task: Task,
    },
    #[serde(untagged)]
    Act(Act),
    #[serde(untagged)]
    Ask(Question),
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Opening {
    System(String),
    NewSystem { title: String, model: String },
    Kept(String),
    Arrivals {},
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Task {
    /// A line as it was typed at the console.
    Line(String),
    /// A command and its words.
    Words(Vec<String>),
    /// The same, with the pack of one's own counted among the house rules.
    WordsWithoutOwn(Vec<String>),
    Train(String),
    /// The same, for the game as it came. What is learned there serves for any pack.
    TrainOnSystem(String),
}

/// These may change the project, so its new state comes with the reply.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Act {
    Enter {
        line: String,
    },
    Command {
        name: String,
        words: Vec<String>,
    },
    Start {
        words: Vec<String>,
    },
    Pick {
        answer: Answer,
    },
    TakeBack {},
    /// The next player is at the screen.
    SitDown {},
    Check {
        file: String,
    },
    Propose {
        fixes: Vec<String>,
    },
    Adopt {
        fix: String,
    },
    TakeIn {},
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Question {
    /// What one of the prompt's commands says.
    Say {
        name: String,
        words: Vec<String>,
    },
    Why {
        seat: usize,
        name: String,
    },
    Hint {},
    /// Of the keywords in the pending choice.
    Meanings {},
    CompleteLine {
        typed: String,
    },
    Complete {
        file: String,
        text: String,
        at: u32,
    },
    Suggest {
        kind: String,
        field: String,
        typed: String,
    },
    Edit {
        edit: Edit,
    },
    Cards {
        kind: String,
        name: String,
    },
    HandOdds {
        fighter: String,
    },
    Sheet(Sheet),
    Share {},
    Save {},
}
