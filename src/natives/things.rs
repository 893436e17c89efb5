//! Declared things.

use std::collections::BTreeMap;

use super::api::Api;
use super::arguments::{Kind, Words};
use crate::ruleset::{ThingId, Use};
use crate::runtime::{Cx, Keywords, Prepared, ScriptResult, Tags, fail, script_value};
use crate::script::{Text, Value};

pub fn register(api: &mut Api) {
    api.topic("Things");
    api.add_constant("things(kind)", "Everything of a kind, in the order declared.", |cx: &Cx, kind: Kind| {
        Ok(Value::array(cx.rules().of_kind(kind.0).iter().map(|&thing| thing.into())))
    });
    api.add_constant(
        "thing(kind, name)",
        "The thing with this name or \"Owner/Name\".",
        |cx: &Cx, kind: Kind, name: Text| {
            let rules = cx.rules();
            Ok(rules.require(&rules.kinds[kind.0].name, &name)?)
        },
    );
    api.add(
        "thing.name",
        "Its name. Each of its fields is a property too, and `()` when not given.",
        |cx: &Cx, thing: ThingId| Ok(cx.properties(thing).name.clone()),
    );
    api.add("thing.kind", "The name of its kind.", |cx: &Cx, thing: ThingId| {
        Ok(cx.properties(thing).kind_name.clone())
    });
    api.add(
        "thing.index",
        "Its place among the things of its kind, which a value can hold.",
        |cx: &Cx, thing: ThingId| Ok(cx.rules()[thing].index as i64),
    );
    api.add("thing.owner", "The thing that it is declared inside, if any.", |cx: &Cx, thing: ThingId| {
        Ok(cx.rules()[thing].owner)
    });
    api.add(
        "thing.things(kind)",
        "The things of a kind that are declared inside it.",
        |cx: &Cx, thing: ThingId, kind: Kind| {
            let rules = cx.rules();
            Ok(Value::array(
                rules[thing].children.iter().filter(|&&child| rules[child].kind == kind.0).map(|&it| it.into()),
            ))
        },
    );
    api.add("thing.has(tags)", "Tests its keywords.", |cx: &Cx, thing: ThingId, tags: Tags| {
        let world = cx.world();
        let derived = world.notes.prepared.iter().filter(|it| it.thing == thing).flat_map(|it| &it.uses);
        let uses = || world.position.state.rules[thing].uses.iter().chain(derived.clone());
        Ok(tags.holds(|keyword| uses().any(|used| used.keyword == keyword)))
    });
    api.add("thing.windows", "The windows in which its keywords offer it.", |cx: &Cx, thing: ThingId| {
        Ok(Value::array(cx.rules()[thing].uses.iter().flat_map(|used| &used.windows).map(|&window| window.into())))
    });
    api.add(
        "thing.keywords",
        "Its keywords, written or implied: maps of `keyword`, `text`, `worth`, `implied` and each blank.",
        |cx: &Cx, thing: ThingId| {
            let rules = cx.rules();
            let describe = |used: &Use| {
                let blanks = rules.keyword(used.keyword).blanks.iter().zip(&used.arguments);
                let mut map: BTreeMap<Text, Value> = blanks
                    .map(|(blank, value)| {
                        (blank.name.as_str().into(), value.as_ref().map_or(Value::Unit, script_value))
                    })
                    .collect();
                let facts = [
                    ("keyword", Value::from(used.keyword)),
                    ("text", used.span.text().into()),
                    ("worth", used.worth.into()),
                    ("implied", (used.implied || used.derived_at.is_some()).into()),
                ];
                map.extend(facts.map(|(key, value)| (key.into(), value)));
                Value::Map(map.into())
            };
            Ok(Value::array(rules[thing].uses.iter().map(|used| describe(used))))
        },
    );
    api.add("thing.total_worth", "The worth of its keywords and its `rule`.", |cx: &Cx, thing: ThingId| {
        let thing = &cx.rules()[thing];
        Ok(thing.worth_with(&thing.uses))
    });
    api.add(
        "has_rules(thing)",
        "Whether it or a keyword of it has a `rule`, or its `cost` is not all cards.",
        |cx: &Cx, thing: ThingId| Ok(cx.rules()[thing].all_lines().next().is_some()),
    );
    api.add(
        "harms_target(thing)",
        "Whether a `rule` of it deals damage to `the target`, or takes from one of their values.",
        |cx: &Cx, thing: ThingId| Ok(cx.rules()[thing].all_lines().any(|line| line.harms_target())),
    );
    api.add(
        "thing.derive(keywords)",
        "In `on prepare`: gives the thing keywords that its file need not state.",
        |cx: &Cx, thing: ThingId, added: Keywords| {
            let here = cx.host.scripts()?.map().locate(cx.site.position);
            // A keyword with no blanks says no more for being there twice, and its handlers would run twice.
            let rules = cx.rules();
            let is_written = |used: &Use| rules[thing].uses.iter().any(|it| it.keyword == used.keyword);
            let new = added.iter().filter(|used| !(used.arguments.is_empty() && is_written(used)));
            let derived = new.map(|used| Use { derived_at: here.clone(), ..Use::clone(used) }.into());
            prepare(cx, thing, |prepared| prepared.uses.extend(derived))
        },
    );
    api.add(
        "thing.summarise(text)",
        "In `on prepare`: sets the line that menus show for it.",
        |cx: &Cx, thing: ThingId, Words(text): Words| {
            let summary = crate::text::printable(&cx.show(&text));
            prepare(cx, thing, |prepared| prepared.summary = Some(summary))
        },
    );
}

fn prepare(cx: &Cx, thing: ThingId, change: impl FnOnce(&mut Prepared)) -> ScriptResult<()> {
    let mut world = cx.world_mut();
    world
        .notes
        .prepared
        .as_mut()
        .filter(|it| it.thing == thing)
        .map(change)
        .map_or_else(|| fail("only the thing being prepared can be changed"), Ok)
}
