//! Answering the page's requests.

use serde_json::{Value, json};

use super::browser::Browser;
use super::kept::Kept;
use super::output::Shown;
use super::project::Project;
use super::request::{Act, Opening, Question, Request, Task};
use super::worker::Worker;
use super::{board, highlight, measure, overview, receive};
use crate::prompt::{self, Line, Vocabulary};
use crate::session::Session;
use crate::state::Seat;
use crate::text::{Problem, Problems, Source};
use crate::{packs, script};

type Reply = Result<Value, Problems>;

pub struct Engine {
    worker: Worker,
    project: Option<Project>,
}

impl Engine {
    pub fn new(browser: &'static dyn Browser) -> Self {
        Self { worker: Worker { browser, team: None }, project: None }
    }

    /// Gives a value or an error, whatever the prompt has shown, and the project's state if that may have changed.
    pub fn serve(&mut self, request: &[u8]) -> Value {
        let request = serde_json::from_slice(request).map_err(|error| Problem::new(format!("a bad request: {error}")));
        let changes_state = matches!(request, Ok(Request::Open(_) | Request::Act(_)));
        let mut reply = match request.map_err(Problems::from).and_then(|request| self.answer(request)) {
            Ok(value) => json!({ "value": value }),
            Err(problems) => json!({ "error": Shown::problems(&problems) }),
        };
        if let Some(project) = self.project.as_mut().filter(|_| changes_state) {
            reply["state"] = project.state();
            reply["output"] = json!(Shown::all(project.prompt.take_output()));
        }
        reply
    }

    fn answer(&mut self, request: Request) -> Reply {
        let (worker, none_open) = (self.worker, || Problem::new("no game is open"));
        match request {
            Request::Catalogue {} => Ok(overview::catalogue()),
            Request::Open(opening) => {
                self.project = None;
                self.project = Some(open(worker, opening)?);
                Ok(Value::Null)
            }
            Request::Identify {} => Ok(json!(receive::identify(worker, self.project.as_ref())?)),
            Request::Highlight { file, text } => {
                Ok(json!(highlight::marks(&Source::new("", &text), packs::has_extension(file.as_ref(), "rhai"))))
            }
            Request::DiceOdds { expression } => measure::dice_odds(&expression),
            Request::Job { kept, team, task } => work(Worker { team: Some(team), ..worker }, Kept::read(&kept)?, task),
            Request::Act(it) => act(self.project.as_mut().ok_or_else(none_open)?, it),
            Request::Ask(it) => ask(self.project.as_mut().ok_or_else(none_open)?, it),
        }
    }
}

fn open(worker: Worker, opening: Opening) -> Result<Project, Problems> {
    match opening {
        Opening::System(name) => Project::of_system(worker, &name),
        Opening::NewSystem { title, model } => Project::of_new_system(worker, &title, &model),
        Opening::Arrivals {} => Project::of_arrivals(worker),
        Opening::Kept(text) => {
            let mut project = Project::resume(worker, Kept::read(&text)?)?;
            // A file with a mistake in it is shown where it is edited.
            drop(project.follow_files(false));
            Ok(project)
        }
    }
}

fn work(worker: Worker, kept: Kept, task: Task) -> Reply {
    script::take_interrupt();
    let mut project = match task {
        Task::Line(_) => Project::resume(worker, kept)?,
        Task::TrainOnSystem(_) => Project::of_system(worker, kept.rulebook.system())?,
        _ => Project::new(worker, Session::open(kept.rulebook)?, Some(kept.own)),
    };
    match task {
        Task::Line(line) => Ok(project.measure(&Line::new(&line))),
        Task::Words(words) => Ok(project.measure(&Line::of_words(words))),
        Task::WordsWithoutOwn(words) => project.set_own_aside().map(|()| project.measure(&Line::of_words(words))),
        Task::Train(bot) | Task::TrainOnSystem(bot) => Ok(json!({ "is_trained": project.train(&bot)? })),
    }
}

fn act(project: &mut Project, act: Act) -> Reply {
    let prompt = &mut project.prompt;
    match act {
        Act::Enter { line } if prompt::is_unfinished(&line) => return Ok(json!({ "is_unfinished": true })),
        Act::Enter { line } => {
            let is_secret = prompt.is_secret(&line);
            return match prompt.enter(&line) {
                Some(prompt::Request::Quit) => Err(Problem::new("there is nothing to quit")
                    .help("your work is kept, so just close the tab")
                    .into()),
                request => Ok(json!({ "is_secret": is_secret, "is_a_job": request.is_some() })),
            };
        }
        Act::Command { name, words } => prompt.command(&name, words)?,
        Act::Start { words } => {
            project.start(words)?;
        }
        Act::Pick { answer } => prompt.pick(&answer)?,
        Act::TakeBack {} => prompt.take_back()?,
        Act::SitDown {} => prompt.carry_on()?,
        Act::Check { file } => return project.check(&file),
        Act::Propose { fixes } => prompt.propose(fixes),
        Act::Adopt { fix } => project.adopt(&fix)?,
        Act::TakeIn {} => {
            let (summary, warnings) = project.take_in()?;
            return Ok(json!({ "summary": summary, "warnings": Shown::unless_empty(&warnings) }));
        }
    }
    Ok(Value::Null)
}

fn ask(project: &mut Project, question: Question) -> Reply {
    let prompt = &mut project.prompt;
    Ok(match question {
        Question::Say { name, words } => {
            prompt.command(&name, words)?;
            json!(Shown::all(prompt.take_output()))
        }
        Question::Why { seat, name } => board::why(prompt, Seat(seat), &name)?.into(),
        Question::Hint {} => json!(prompt.advice(None)?),
        Question::Meanings {} => json!(board::meanings(prompt)?),
        Question::CompleteLine { typed } => {
            let (start, words) = Vocabulary::of(prompt).complete(&typed);
            json!({ "kept": typed[..start], "words": words })
        }
        Question::Complete { file, text, at } => project.complete(&file, &text, at),
        Question::Suggest { kind, field, typed } => project.suggest(&kind, &field, &typed),
        Question::Edit { edit } => {
            json!(project.edit_own(|draft| edit.apply(draft, &project.session().game().rules))?)
        }
        Question::Cards { kind, name } => json!(project.cards(&kind, &name)?),
        Question::HandOdds { fighter } => project.hand_odds(&fighter)?,
        Question::Sheet(sheet) => project.sheet(sheet)?,
        Question::Share {} => project.share()?,
        Question::Save {} => prompt.session.to_save()?.into(),
    })
}
