//! Reading a system's `terms`.

use super::terms::{Cue, Terms};
use crate::ruleset::condition::split_at_word;
use crate::ruleset::{Condition, Holder, Ruleset, ThingId, Value};
use crate::text::{Problem, Problems, Span};

impl Ruleset {
    pub(in crate::ruleset) fn read_terms(&self, problems: &mut Problems) -> Terms {
        let is_of_core = self.kind("terms").is_some_and(|kind| self.is_core_kind(kind));
        let Some((id, others)) = self.all("terms").split_first().filter(|_| is_of_core) else {
            return Terms::default();
        };
        if let Some(&second) = others.first() {
            let problem = Problem::new("a game has only one `terms`").at(&self[second].name, "a second");
            problems.push(problem.help(format!("to alter the first, write `change {} {{ ... }}`", self.title(*id))));
        }
        let written = |field: &str| {
            self.entries(*id, field).iter().flat_map(|it| it.origin.unquoted().split(',')).collect::<Vec<_>>()
        };
        let mut cues = |field: &str| written(field).iter().filter_map(|it| problems.keep(self.cue(it))).collect();
        let (played, lands, over) = (cues("played"), cues("lands"), cues("over"));
        let mut bonuses =
            |field: &str| written(field).iter().filter_map(|it| problems.keep(self.bonus(it))).collect::<Vec<_>>();
        let (damage, others) = (bonuses("damage"), bonuses("bonus"));
        Terms {
            played,
            lands,
            over,
            damage: damage.first().map(|(value, _)| *value),
            bonuses: [damage, others].concat(),
            attack: if let Some(Value::Tags(tags)) = self.field(*id, "attack") { Some(tags.clone()) } else { None },
            stopped: written("stopped").iter().filter_map(|name| problems.keep(self.value_of_actions(name))).collect(),
            givers: written("gives").iter().filter_map(|it| problems.keep(self.giver(it))).collect(),
            window: self.references(*id, "window", "window").next(),
            ..Terms::default()
        }
    }

    /// `land`, `resolved if not Attack`
    fn cue(&self, written: &Span) -> Result<Cue, Problem> {
        let parts = split_at_word(written, "if");
        let event = self.require_at(self.require_kind("event")?, &parts[0])?;
        if !self.is_of_actions(event) {
            return Err(Problem::new(format!("`{}` is not an event of a move", self.name(event)))
                .at(&parts[0], "this needs an action as its first argument"));
        }
        let test = parts.get(1).map(|tags| Condition::read(tags, self)).transpose()?;
        Ok(Cue { event: self[event].index, test: test.map(Into::into) })
    }

    fn is_of_actions(&self, event: ThingId) -> bool {
        !self.gives(event).is_empty() && self.text(event, "subject").is_none_or(|subject| subject == "action")
    }

    /// `Damage at aim`
    fn bonus(&self, written: &Span) -> Result<(usize, Cue), Problem> {
        match split_at_word(written, "at").as_slice() {
            [value, cue] => Ok((self.value_of_actions(value)?, self.cue(cue)?)),
            _ => Err(Problem::new("this is written `value at event`").at(written, "as in `Damage at aim`")),
        }
    }

    fn value_of_actions(&self, name: &Span) -> Result<usize, Problem> {
        let value = self[self.require_at(self.require_kind("value")?, name)?].index;
        let problem =
            || Problem::new(format!("`{}` is not a value of a move", name.text())).at(name, "this needs `of: action`");
        (self.values[value].holder == Holder::Action).then_some(value).ok_or_else(problem)
    }

    /// `Stun by stun`
    fn giver(&self, written: &Span) -> Result<(usize, Span), Problem> {
        match split_at_word(written, "by").as_slice() {
            [status, function] => {
                Ok((self[self.require_at(self.require_kind("status")?, status)?].index, function.clone()))
            }
            _ => Err(Problem::new("this is written `status by function`").at(written, "as in `Stun by stun`")),
        }
    }
}
