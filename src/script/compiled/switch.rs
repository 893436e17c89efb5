//! `switch`. rhai keeps only a hash of each case's value, so the same hash is taken here.

use std::hash::{BuildHasher, Hash, Hasher};

use rhai::{Expr, RangeCase, SwitchCasesCollection};
use rustc_hash::FxHashMap;

use super::compiler::{Compiler, Operand};
use super::expressions::Test;
use crate::script::interpreter::{Code, Frame};
use crate::script::natives::Unwinding;
use crate::script::value::Value;

struct Arm {
    guard: Option<Test>,
    cost: u32,
    result: Operand,
}

struct Switch {
    arms: Box<[Arm]>,
    by_hash: FxHashMap<u64, Box<[usize]>>,
    ranges: Box<[RangeCase]>,
    default: Option<usize>,
}

impl Switch {
    fn run(&self, frame: &mut Frame, value: &Value) -> Unwinding {
        let by_hash = hash(value).and_then(|hash| self.by_hash.get(&hash)).into_iter().flatten().copied();
        let in_range = |range: &&RangeCase| value.as_int().is_some_and(|number| range.contains_int(number));
        let mut chosen = self.default;
        for at in by_hash.chain(self.ranges.iter().filter(in_range).map(RangeCase::index)) {
            if self.arms[at].guard.as_ref().map_or(Ok(true), |guard| guard.holds(frame))? {
                chosen = Some(at);
                break;
            }
        }
        let Some(arm) = chosen.map(|at| &self.arms[at]) else { return Ok(Value::Unit) };
        frame.spend(arm.cost)?;
        arm.result.get(frame)
    }
}

fn hash(value: &Value) -> Option<u64> {
    let mut hasher = match rhai::config::hashing::get_hashing_seed() {
        Some([a, b, c, d]) if a | b | c | d != 0 => ahash::RandomState::with_seeds(*a, *b, *c, *d).build_hasher(),
        _ => ahash::AHasher::default(),
    };
    is_hashable(value).then(|| value.to_dynamic().hash(&mut hasher))?;
    Some(hasher.finish())
}

/// Whether a case could be written for it.
fn is_hashable(value: &Value) -> bool {
    match value {
        Value::Handle(_) | Value::Object(_) => false,
        Value::Array(items) => items.iter().all(is_hashable),
        Value::Map(map) => map.values().all(is_hashable),
        Value::Other(other) => {
            other.is_char() || other.is::<std::ops::Range<i64>>() || other.is::<std::ops::RangeInclusive<i64>>()
        }
        _ => true,
    }
}

impl Compiler<'_> {
    pub fn switch(&mut self, subject: &Expr, cases: &SwitchCasesCollection) -> Option<Code> {
        let subject = self.expression(subject)?;
        let arms = cases.expressions.iter().map(|arm| {
            let guard = if let Expr::BoolConstant(true, _) = arm.lhs { None } else { Some(self.test(&arm.lhs)?) };
            let (cost, result) = self.costed(|compiler| compiler.expression(&arm.rhs))?;
            Some(Arm { guard, cost, result })
        });
        let switch = Switch {
            arms: arms.collect::<Option<_>>()?,
            by_hash: cases.cases.iter().map(|(hash, case)| (*hash, case.blocks.as_slice().into())).collect(),
            ranges: cases.ranges.as_slice().into(),
            default: cases.def_case,
        };
        Some(Box::new(move |frame| {
            let value = subject.get(frame)?;
            switch.run(frame, &value)
        }))
    }
}
