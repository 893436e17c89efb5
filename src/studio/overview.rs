//! The games that there are, and who and what is in one.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::bots::{Bot, BotName};
use crate::packs;
use crate::report;
use crate::ruleset::{Layer, Role, ThingId};
use crate::session::Session;
use crate::text::{Source, capitalised};

/// The built-in games and the small ones to start from, by their headers alone.
pub fn catalogue() -> Value {
    let entry = |name: &str| {
        let files = packs::starting_point(name).ok()?.1;
        let rules = files.iter().filter(|(path, _)| packs::has_extension(path, "kata"));
        let header = Layer::loose(name, rules.map(|(_, text)| Source::new("", text)).collect()).header()?;
        let field = |field: &str| header.field(field).map(|it| it.unquoted().text().to_owned());
        Some(
            json!({ "name": name, "title": field("title").unwrap_or_else(|| capitalised(name)), "about": field("about") }),
        )
    };
    let all = |names: Vec<&str>| names.into_iter().filter_map(entry).collect_vec();
    json!({ "systems": all(packs::system_names()), "starting_points": all(packs::starting_points()) })
}

pub fn game(session: &Session) -> Value {
    let (rules, rulebook) = (&session.game().rules, session.rulebook());
    let is_added = |id: ThingId| matches!(rules.recipe.layers[rules[id].layer].role, Role::Pack | Role::Loose);
    let fighter = |&id: &ThingId| {
        let about = Some(rules.about(id)).filter(|it| !it.is_empty()).unwrap_or_else(|| report::summary(rules, id));
        json!({ "name": rules.name(id), "about": about, "is_added": is_added(id) })
    };
    let bot = |name: &str| {
        let learns = matches!(BotName::read(rules, name), Ok(BotName::Trained { .. }));
        json!({ "name": name, "learns": learns, "about": rules.find("bot", name).map(|it| rules.about(it)) })
    };
    let command = |&id: &ThingId| json!({ "usage": rules.usage(id), "about": rules.about(id) });
    let limit = |field: &str| rules.system().and_then(|system| rules.number(system, field));
    json!({
        "name": rules.system_name(),
        "title": rules.system_title(),
        "about": rules.system().map(|system| rules.about(system)),
        "is_built_in": packs::system_names().contains(&rulebook.system()),
        "most_sides": limit("most sides"),
        "largest_team": limit("largest team"),
        "has_hands": rules.zones.iter().any(|zone| zone.pays),
        "fighters": rules.all("fighter").iter().map(fighter).collect_vec(),
        "bots": BotName::all(rules).unique().map(bot).collect_vec(),
        "usual_bot": Bot::usual_name(rules),
        "commands": rules.all("command").iter().map(command).collect_vec(),
        "packs": rulebook.layers(Role::Pack).map(|pack| &pack.name).collect_vec(),
        "house_rules": rulebook.house,
    })
}
