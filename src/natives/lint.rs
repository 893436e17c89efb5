//! Checks the functions, properties and quoted names in scripts before any is run.

use std::collections::BTreeSet;

use rhai::{Engine, ImmutableString, Position};

use super::api::Api;
use crate::ruleset::{Role, Ruleset};
use crate::script::{Program, Reference};
use crate::text::{Problem, Problems, Span, listed, nearest};

/// Calls that rhai's parser understands by itself.
const BUILT_IN: [&str; 5] = ["type_of", "call", "is_def_fn", "is_def_var", "print"];

pub fn check_scripts(rules: &Ruleset, api: &Api, engine: &Engine, program: &Program, problems: &mut Problems) {
    let registered = engine.collect_fn_metadata(None, |function| Some(function.metadata.name.clone()), true);
    let (mut properties, mut functions) = (BTreeSet::new(), BTreeSet::from(BUILT_IN));
    for name in &registered {
        match name.strip_prefix("get$") {
            Some(property) => properties.insert(property),
            None => functions.insert(name.as_str()),
        };
    }
    functions.extend(program.function_names());
    // The keys of the maps that `thing.keywords` gives.
    let blanks = rules.all("keyword").iter().flat_map(|&id| &rules.keyword(id).blanks).map(|blank| blank.name.as_str());
    properties.extend(blanks.chain(["keyword", "text", "worth", "implied"]));
    properties.extend(
        program
            .references
            .iter()
            .filter_map(|it| if let Reference::MapKey(key) = it { Some(key.as_str()) } else { None }),
    );

    let unknown = |sort: &str, name: &str, position: Position, known: &mut dyn Iterator<Item = &str>| {
        let guess =
            nearest(name, known.filter(|it| !it.starts_with("handler"))).map(|it| format!("did you mean `{it}`?"));
        let problem = Problem::new(format!("unknown {sort} `{name}`"));
        program
            .map
            .place(problem.at(&Span::loose("", ""), guess.unwrap_or_else(|| format!("no such {sort}"))), position)
    };
    // A common module may use values that only the systems which call it declare.
    let common: Vec<_> =
        rules.recipe.layers.iter().filter(|layer| layer.role == Role::Core).flat_map(|layer| &layer.scripts).collect();
    let is_common =
        |position: Position| program.map.script(position).is_some_and(|script| common.contains(&&script.source));
    let is_quiet = |position: Position| {
        rules.handlers.iter().any(|it| program.map.script(position) == Some(&it.script) && rules.is_quiet(it.owner))
    };
    for reference in &program.references {
        match reference {
            Reference::Call { name, module: Some(module), position, .. } => {
                let Some(functions) = program.module_functions(module) else { continue };
                let theirs = || functions.iter().map(String::as_str);
                if !theirs().any(|it| it == name.as_str()) {
                    problems.push(unknown("function", name, *position, &mut theirs()));
                }
            }
            Reference::Call { name, position, literals, home, .. } => {
                let is_module_s_own = home.is_some() && program.is_in_a_module(name);
                if !functions.contains(name.as_str()) && !program.is_in_a_module(name) {
                    problems.push(unknown("function", name, *position, &mut functions.iter().copied()));
                } else if !program.defines(name, literals.len()) && !is_module_s_own {
                    problems.keep(check_call(rules, api, program, name, literals, *position));
                }
            }
            Reference::QuotedFunction { name, caller, position }
                if !functions.contains(name.as_str())
                    && !program.is_in_a_module(name)
                    && rhai::is_valid_identifier(name)
                    && !program.function_names().any(|it| it == caller.as_str())
                    && !program.is_in_a_module(caller) =>
            {
                problems.push(unknown("function", name, *position, &mut functions.iter().copied()));
            }
            // A map can gain keys as it runs, so this one is not certain.
            Reference::Property(name, position)
                if !properties.contains(name.as_str()) && !is_common(*position) && !is_quiet(*position) =>
            {
                problems.push(unknown("property", name, *position, &mut properties.iter().copied()).warning());
            }
            Reference::Import(name, position) if program.module_functions(name).is_none() => {
                let problem = unknown("script module", name, *position, &mut program.module_names());
                problems.push(
                    problem
                        .help("a script can import only the .rhai files of the loaded packs, and the common modules"),
                );
            }
            _ => {}
        }
    }
}

/// A call is wrong only if every native of that name would refuse it.
fn check_call(
    rules: &Ruleset,
    api: &Api,
    program: &Program,
    name: &str,
    literals: &[Option<(ImmutableString, Position)>],
    position: Position,
) -> Result<(), Problems> {
    let named = || api.listed.iter().filter(|native| native.name() == name);
    let mut first_refusal = None;
    for native in named().filter(|native| native.name_kinds.len() == literals.len()) {
        let mut named_arguments =
            native.name_kinds.iter().zip(literals).filter_map(|(kind, literal)| kind.zip(literal.as_ref()));
        let refusal = named_arguments.find_map(|(sort, (text, position))| {
            let quoted =
                program.map.locate(*position).map(|span| span.unquoted()).filter(|span| span.text() == text.as_str());
            let refusal = sort.read(rules, &quoted.unwrap_or_else(|| Span::loose("", text))).err()?;
            Some(refusal.map(|problem| program.map.place(problem, *position)))
        });
        let Some(refusal) = refusal else { return Ok(()) };
        first_refusal.get_or_insert(refusal);
    }
    let is_only_ours = || {
        !api.natives.is_in_library(name)
            && !program.function_names().any(|it| it == name)
            && !program.is_in_a_module(name)
    };
    match first_refusal {
        Some(refusal) => Err(refusal),
        None if named().next().is_some() && is_only_ours() => {
            let forms = listed(named().map(|native| format!("`{}`", native.signature)), "or");
            let problem =
                Problem::new(format!("`{name}` is given the wrong number of arguments")).help(format!("write {forms}"));
            Err(program.map.place(problem, position).into())
        }
        None => Ok(()),
    }
}
