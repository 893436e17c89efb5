//! The origin of every number, for `why`.

use super::handles::ActionId;
use super::host::Cx;
use crate::record::{Change, Contribution, Subject};
use crate::ruleset::{Listener, Shown};
use crate::state::Carried;
use crate::text::Span;

impl Cx<'_> {
    /// Runs `work` if anyone wants to know where numbers come from.
    #[inline]
    pub fn if_tracing<T>(&self, work: impl FnOnce() -> T) -> Option<T> {
        let is_tracing = {
            let world = self.world();
            world.observers.wants_changes(world.activity.is_sealed()) && !world.activity.is_looking()
        };
        is_tracing.then(|| self.host.meter.unmetered(work))
    }

    pub(super) fn subject(&self, id: ActionId) -> Subject {
        Subject::Action { turn: self.state().turn, index: id.0, part: self.action(id).part }
    }

    /// Records a change to a value.
    pub(super) fn record(
        &self,
        subject: Subject,
        value: usize,
        [before, after]: [i64; 2],
        steps: Vec<Contribution>,
        fed_by: Option<(Subject, usize)>,
    ) {
        let (rules, is_joining) = (self.rules(), self.world().activity.is_joining());
        let name = |value: usize| rules.name(rules.values[value].thing).to_owned();
        let def = &rules.values[value];
        let change = Change {
            subject,
            subject_name: match subject {
                Subject::Seat(seat) => self.state().name(seat).to_owned(),
                Subject::Item(item) => format!("{}'s {}", self.state().name(item.seat), rules.name(item.thing)),
                Subject::Action { index, .. } => self.action(ActionId(index)).name(&rules),
            },
            value_name: name(value),
            shown: if is_joining { Shown::No } else { def.shown },
            is_headline: def.is_headline && !is_joining,
            is_flag: def.is_flag,
            is_lasting: def.lasting && before != after && !is_joining,
            before,
            after,
            steps,
            fed_by: fed_by.map(|(reader, value)| (reader, name(value))),
        };
        let world = &mut **self.world_mut();
        world.observers.add_change(change, world.activity.is_sealed());
    }

    /// An amount that is the doing of whatever is running.
    pub fn contribution(&self, amount: i64) -> Contribution {
        let (cause, origin) = self.running();
        Contribution { amount, cause, origin }
    }

    /// The keyword, rule or function that the calling line belongs to.
    fn running(&self) -> (String, Option<Span>) {
        if let Some(Carried { source, line, .. }) = self.world().scratch.line() {
            return (format!("{}: {}", self.rules().name(*source), line.text.text()), Some(line.origin.clone()));
        }
        let (rules, map) = (self.rules(), self.host.scripts().map(|scripts| scripts.map()).unwrap_or_default());
        let here = map.locate(self.site.position);
        let listener = self.world().scratch.events().last().and_then(|event| event.listener.clone());
        let handler = rules.handlers.iter().find(|handler| Some(&handler.script) == map.script(self.site.position));
        match (listener, handler) {
            (Some(Listener { through: Some(used), .. }), _) => {
                (used.span.text().to_owned(), Some(used.origin().clone()))
            }
            (_, Some(handler)) => (rules.title(handler.owner), here),
            (Some(listener), None) => {
                let function = here.as_ref().and_then(enclosing_function).map(|name| format!(": {name}"));
                (rules.title(listener.source) + function.unwrap_or_default().as_str(), here)
            }
            (None, None) => (here.as_ref().and_then(enclosing_function).unwrap_or_else(|| "the prompt".into()), here),
        }
    }
}

fn enclosing_function(place: &Span) -> Option<String> {
    let heading = place.source.text[..place.start].lines().rev().find_map(|line| line.strip_prefix("fn "))?;
    Some(heading.split('(').next()?.replace('_', " "))
}
