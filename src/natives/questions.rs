//! An id for each call in the scripts that can put a question.

use itertools::Itertools;
use rhai::Position;
use rustc_hash::FxHashMap;

use crate::ruleset::{Role, Ruleset};
use crate::runtime::Questions;
use crate::script::{Program, Reference};

const ASKING: [&str; 9] =
    ["choose", "choose_one", "search_for", "choose_number", "confirm", "may_spend", "ask", "pay", "reroll"];

/// An id is the call's function, and its number among that function's questions: `shake_off#1`.
pub fn questions(rules: &Ruleset, program: &Program) -> Questions {
    let calls = program.references.iter().filter_map(|reference| match reference {
        Reference::Call { name, module: None, position, .. } if ASKING.contains(&name.as_str()) => {
            Some((*position, name == "may_spend"))
        }
        _ => None,
    });
    let has_details = calls.clone().any(|(_, is_detail)| is_detail);
    let calls = calls.map(|(position, _)| position).sorted().dedup().collect_vec();
    let mut ids = FxHashMap::default();
    // A phase that a rule replaces has a second name. The first comes earlier, and is kept.
    for (module, function, [start, end]) in program.extents() {
        let own = &calls[calls.partition_point(|&it| it < start)..calls.partition_point(|&it| it <= end)];
        for (at, &position) in own.iter().enumerate() {
            ids.entry(position).or_insert_with(|| format!("{}#{}", title(rules, module, function), at + 1));
        }
    }
    let layers = rules.recipe.layers.iter().filter(|layer| matches!(layer.role, Role::Pack | Role::Loose));
    let files = layers.flat_map(|layer| layer.rules.iter().chain(&layer.scripts)).collect_vec();
    let is_added = |&call: &Position| program.map.script(call).is_some_and(|it| files.contains(&&it.source));
    Questions { ids, added: calls.into_iter().filter(is_added).collect(), has_details }
}

/// A handler's function is only numbered, so it goes by its owner and its event.
fn title(rules: &Ruleset, module: Option<&str>, function: &str) -> String {
    match (module, rules.handlers.iter().find(|handler| handler.function == function)) {
        (Some(module), _) => format!("{module}::{function}"),
        (_, Some(handler)) => format!("{} {}", rules.title(handler.owner), handler.heading.text()),
        _ => function.to_owned(),
    }
}
