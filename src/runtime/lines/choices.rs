//! The choices that a line leaves to its fighter.

use std::rc::Rc;

use super::occasion::Firing;
use crate::record::{Answer, Shape};
use crate::ruleset::Who;
use crate::runtime::halt::ScriptResult;
use crate::runtime::host::Cx;
use crate::runtime::question::Offered;
use crate::script::Value;
use crate::state::{Carried, Seat};
use crate::text::capitalised;

impl Cx<'_> {
    pub(super) fn agrees(&self, carried: &Carried) -> ScriptResult<bool> {
        let prompt = format!("{}: {}?", self.rules().name(carried.source), capitalised(carried.line.text.text()));
        Ok(self.pick(carried, "may", prompt, vec![Value::True, Value::False])? == 0)
    }

    /// Those whom an effect is for. Of `a foe` or `an ally`, the line's fighter picks one.
    pub(super) fn recipients(&self, firing: &Firing, who: Who) -> ScriptResult<Vec<Seat>> {
        let seats = self.reckon(firing, |scene, _| Ok(scene.fighters(who).to_vec()))?;
        if !who.is_a_choice() || seats.len() < 2 {
            return Ok(seats);
        }
        let prompt = format!("{}: on whom?", self.rules().name(firing.carried.source));
        Ok(vec![seats[self.pick(firing.carried, "whom", prompt, seats.iter().map(|&it| it.into()).collect())?]])
    }

    /// The first is the default.
    fn pick(&self, carried: &Carried, name: &str, prompt: String, options: Vec<Value>) -> ScriptResult<usize> {
        self.reach_choice()?;
        self.name_question(carried, name);
        let options = options.into_iter().map(Offered::Other).collect();
        let question = self.question(carried.bearer, prompt.into(), Shape::One, options, Answer::One(0));
        Ok(self.ask(&Rc::new(question))?.index().unwrap_or(0))
    }

    pub(super) fn name_question(&self, carried: &Carried, name: &str) {
        let id = format!("{} {name}", self.rules().title(carried.source));
        self.world_mut().scratch.name_next_question(id.into());
    }
}
