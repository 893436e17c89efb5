//! Carries out a scenario's steps in order.

use itertools::Itertools;

use super::expect;
use super::step::Step;
use crate::game::Match;
use crate::learning::Trainer;
use crate::record::{Edit, Setup, Task};
use crate::ruleset::{Layer, Type, Value};
use crate::session::{self, Campaign, Rulebook, Session};
use crate::state::Seat;
use crate::syntax::{Field, Item};
use crate::text::{Key, Problem, Problems, Source, Span};

/// Finds the pack that a scenario names in `with`.
pub type Packs<'a> = &'a dyn Fn(&str) -> Result<Layer, Problem>;

struct Runner<'a> {
    session: Session,
    setup: Setup,
    packs: Packs<'a>,
    /// The rules that the scenario began with, and those that it has come to.
    beneath: Rulebook,
    wanted: Rulebook,
    applied: Rulebook,
}

pub(super) fn run(base: &Session, items: &[Item], packs: Packs) -> Result<(), Problems> {
    let rulebook = base.rulebook().clone();
    let setup = Setup { seed: 1, first: Some(0), ..Setup::default() };
    let mut runner = Runner {
        session: base.clone(),
        setup,
        packs,
        beneath: rulebook.clone(),
        applied: rulebook.clone(),
        wanted: rulebook,
    };
    for item in items {
        match item {
            Item::Comment(_) => {}
            Item::Field(field) => runner.step(field).map_err(|problems| runner.explain(problems, field))?,
            declaration => runner.wanted.base.layers.push(in_place(declaration.whole())),
        }
    }
    Ok(())
}

/// A declaration as a layer of its own, on the line where it stands in its file.
fn in_place(declaration: &Span) -> Layer {
    let text = "\n".repeat(declaration.line() - 1) + declaration.text();
    Layer::loose(&declaration.source.name, vec![Source::new(&declaration.source.name, &text)])
}

impl Runner<'_> {
    fn step(&mut self, field: &Field) -> Result<(), Problems> {
        let (step, value) = (Step::named(&field.name)?, &field.value);
        let is_started = self.session.to_decide().is_some();
        if self.wanted != self.applied && step != Step::With && (is_started || !step.is_preparation()) {
            let house = self.session.rulebook().house.clone();
            self.session.set_rules(Rulebook { house, ..self.wanted.clone() })?;
            self.applied = self.wanted.clone();
        }
        let rules = self.session.game().rules.clone();
        let number =
            || value.text().parse::<u64>().map_err(|_| Problem::new("expected a whole number").at(value, "here"));
        match step {
            Step::About => {}
            Step::With => self.wanted.base.layers.push((self.packs)(value.unquoted().text())?),
            Step::Rules => match Key::of(value.text()).as_str() {
                "afresh" => self.wanted = self.beneath.clone(),
                "more" => {}
                _ => return Err(Problem::unknown_at("choice", value, ["more", "afresh"]).into()),
            },
            Step::Seed if is_started => self.session.edit(Edit::Reseed(number()?))?,
            Step::Seed => self.setup.seed = number()?,
            Step::Toss if number().is_ok() => {
                (self.setup.first, self.setup.first_wins_ties) = (Some((number()? as usize).saturating_sub(1)), true)
            }
            Step::Toss => {
                self.setup.first = matches!(rules.read(&Type::Flag, value, None)?, Value::Flag(false)).then_some(0)
            }
            Step::Dice if is_started => self.session.edit(Edit::of_dice(value.text())?)?,
            Step::Dice => self.setup.set_dice(value.text())?,
            Step::Join => self.session.edit(self.session.fight()?.read_arrival(value.text())?)?,
            Step::Start => {
                let sides = value
                    .split(',')
                    .iter()
                    .flat_map(|side| session::sides(&rules, &[side.unquoted().text().into()]))
                    .collect();
                let setup = Setup { sides, carry: self.session.carry(), ..self.chance() };
                let mut fight = Match::new(self.session.game(), setup)?;
                fight.audited = true;
                self.session = self.session.start_with(fight, Vec::new())?;
            }
            Step::Campaign => {
                self.session.set_campaign(Some(Campaign::default()));
                let members = value
                    .split(',')
                    .iter()
                    .map(|name| name.unquoted().text().to_owned())
                    .filter(|name| name != "none")
                    .collect_vec();
                self.session.start_task(Task::SeatFighters, &members, Setup::default())?;
            }
            Step::Do => self.obey(value)?,
            Step::Fails => {
                let (attempt, words) = value
                    .split_once("=")
                    .ok_or_else(|| Problem::new("write `fails: COMMAND = words`").at(value, "no `=` here"))?;
                let result = attempt
                    .text()
                    .strip_prefix("play ")
                    .map(|said| self.session.say(said, false))
                    .unwrap_or_else(|| self.obey(&attempt));
                expect::failure(result, &attempt, &words)?;
            }
            Step::Give | Step::Given if self.session.is_between_matches() => {
                self.task(Task::Give(value.text().into()))?
            }
            Step::Run if self.session.is_between_matches() => self.task(Task::Run(value.text().into()))?,
            Step::Finding | Step::NoFinding => expect::found(self.session.game(), value, step == Step::Finding)?,
            Step::Picture => expect::pictured(self.session.fight()?, value)?,
            Step::Give => self.session.edit(Edit::Give(value.clone()))?,
            Step::Given => self.session.edit(Edit::Given(value.clone()))?,
            Step::Run => self.session.edit(Edit::Run(value.clone(), self.me()?))?,
            Step::Play | Step::PlayCarefully => {
                for said in value.split(';') {
                    let answered = self.session.say(said.unquoted().text(), step == Step::PlayCarefully);
                    answered.map_err(|problems| problems.map(|problem| placed(problem, &said)))?;
                }
            }
            Step::Auto => (0..number()?).try_for_each(|_| self.session.auto(None, &Trainer::default()))?,
            Step::Expect => value.split(',').iter().try_for_each(|fact| expect::fact(self.session.fight()?, fact))?,
            Step::Check => expect::script(self.session.fight()?, value, self.me()?)?,
            Step::Offered => {
                value.split(';').iter().try_for_each(|name| expect::offered(self.session.fight()?, name))?
            }
            Step::Refused => {
                value.split(';').iter().try_for_each(|name| expect::refused(self.session.fight()?, name))?
            }
            Step::Log | Step::NoLog => expect::logged(&self.session, value, step == Step::Log)?,
        }
        Ok(())
    }

    /// The seed, and the forced dice, which are used once.
    fn chance(&mut self) -> Setup {
        Setup { dice: std::mem::take(&mut self.setup.dice), ..self.setup.clone() }
    }

    fn task(&mut self, task: Task) -> Result<(), Problems> {
        let chance = if matches!(task, Task::Give(_)) { Setup::default() } else { self.chance() };
        self.session.start_task(task, &[], chance)
    }

    fn obey(&mut self, line: &Span) -> Result<(), Problems> {
        if self.session.is_for_the_fight(line.text()) {
            self.session.edit(Edit::Command(line.clone()))
        } else {
            self.task(Task::Command(line.text().into()))
        }
    }

    fn me(&self) -> Result<Seat, Problem> {
        Ok(self.session.fight()?.pending().map_or(Seat(0), |choice| choice.seat))
    }

    /// Adds what the author needs in order to see where the match had got to.
    fn explain(&self, problems: Problems, field: &Field) -> Problems {
        const LINES_SHOWN: usize = 8;
        let log = self.session.log().collect_vec();
        let tail =
            log[log.len().saturating_sub(LINES_SHOWN)..].iter().map(|line| format!("\n  {}", line.text)).join("");
        let asked = self.session.fight().ok().and_then(|fight| {
            let choice = fight.pending()?;
            let options = choice.options.iter().map(|option| &option.label).join(", ");
            Some(format!("\n{} is asked \"{}\": {options}", fight.state().name(choice.seat), choice.prompt))
        });
        let story = format!("the log ends:{tail}{}", asked.unwrap_or_default());
        problems.map(|problem| {
            if log.is_empty() {
                placed(problem, &field.value)
            } else {
                placed(problem, &field.value).note(story.clone())
            }
        })
    }
}

fn placed(problem: Problem, place: &Span) -> Problem {
    if problem.labels.iter().any(|(span, _)| span.source.name == place.source.name) {
        problem
    } else {
        problem.at(place, "here")
    }
}
