//! Gives an engine the whole script interface.

use std::rc::Rc;

use rhai::Engine;

use super::api::Api;
use super::sheets::FaultFinder;
use super::{actions, cards, choices, fighters, flow, named_cards, pools, properties, sheets, things, words};
use crate::ruleset::Ruleset;
use crate::runtime::{Host, TYPE_NAMES};
use crate::script::{Natives, name_type};

pub fn install(engine: &mut Engine, host: &Rc<Host>, rules: &Ruleset, faults_in: FaultFinder) -> Api {
    let mut api = Api::new(Natives::new(engine), host.clone());
    flow::register(&mut api);
    pools::register(&mut api);
    words::register(&mut api);
    fighters::register(&mut api);
    cards::register(&mut api);
    named_cards::register(&mut api);
    actions::register(&mut api);
    choices::register(&mut api);
    things::register(&mut api);
    sheets::register(&mut api, faults_in);
    // Declared names come last and win, so that a new native never breaks an old system.
    properties::register(&mut api, rules);
    TYPE_NAMES.iter().for_each(|&(of_type, name)| name_type(engine, of_type, name));
    words::print_to_log(engine, host.clone());
    api.natives.install(engine);
    api
}
