//! Changes made to a match from outside, at a decision. They are part of its record.

use std::rc::Rc;

use rhai::{Dynamic, Scope};

use super::Fact;
use super::host::{Cx, Res};
use crate::dice::Chance;
use crate::script::Program;
use crate::state::Seat;
use crate::text::{Span, identifier};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Edit {
    /// Facts to make true, separated by commas.
    Give(Span),
    /// rhai to run, with `me` as this fighter.
    Run(Span, Seat),
    /// A command that the system declares.
    Command(Span),
    /// The faces of the coming dice and coins.
    Force(Vec<u32>),
    /// Fresh chance from here on.
    Reseed(u64),
}

impl Cx<'_> {
    pub fn apply(&self, edit: &Edit) -> Res<()> {
        match edit {
            Edit::Give(facts) => {
                let state = &mut self.world().position.state;
                for fact in facts.split(',') {
                    Fact::read(state, &fact)?.impose(state)?;
                }
            }
            Edit::Run(script, me) => {
                self.world().is_editing = true;
                let result = self.evaluate(script, *me)?;
                self.world().is_editing = false;
                if !result.is_unit() {
                    self.tell(|| self.show(&result))?;
                }
            }
            Edit::Command(line) => {
                self.world().is_editing = true;
                self.obey(line)?;
                self.world().is_editing = false;
            }
            Edit::Force(faces) => self.world().position.chance.force(faces),
            Edit::Reseed(seed) => self.world().position.chance = Chance::new(*seed),
        }
        Ok(())
    }

    /// Runs a line of rhai in which each fighter is a variable, and so are `me` and `foe`.
    pub fn evaluate(&self, script: &Span, me: Seat) -> Res<Dynamic> {
        let mut scope = Scope::new();
        {
            let state = self.state();
            for seat in state.fighters() {
                scope.push(identifier(state.name(seat)), seat);
            }
            if me != state.table() {
                scope.push("me", me).push("foe", state.foe(me));
            }
        }
        let (ast, map) = Program::compile_line(self.engine, &self.host.map.borrow(), &scope, script)?;
        let usual_map = self.host.map.replace(Rc::new(map));
        let result = self.host.catch(self.engine.eval_ast_with_scope(&mut scope, &ast));
        self.host.map.replace(usual_map);
        result
    }
}
