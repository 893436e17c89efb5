//! Declared things.

use rhai::Dynamic;

use super::arguments::{Kind, Tags, Text};
use super::{Api, value_to_script};
use crate::engine::host::{Cx, Res, fail};
use crate::engine::world::Prepared;
use crate::ruleset::{ThingId, Use, worth};

pub fn register(api: &mut Api) {
    api.topic("Things");
    api.add("things(kind)", "Everything of a kind, in the order declared.", |cx: &Cx, kind: Kind| {
        Ok(cx.rules().of_kind(kind.0).to_vec())
    });
    api.add("thing(kind, name)", "The thing with this name or \"Owner/Name\".", |cx: &Cx, kind: Kind, name: Text| {
        let rules = cx.rules();
        Ok(rules.require(&rules.kinds[kind.0].name, &name)?)
    });
    api.add(
        "thing.name",
        "Its name. Each of its fields is a property too, and `()` when not given.",
        |cx: &Cx, thing: ThingId| Ok(cx.rules().name(thing).to_owned()),
    );
    api.add("thing.kind", "The name of its kind.", |cx: &Cx, thing: ThingId| {
        Ok(cx.rules().kind_name(thing).to_owned())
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
            Ok(rules[thing].children.iter().copied().filter(|&child| rules[child].kind == kind.0).collect::<Vec<_>>())
        },
    );
    api.add("thing.has(tags)", "Tests its keywords.", |cx: &Cx, thing: ThingId, tags: Tags| {
        let world = cx.world();
        let derived = world.prepared.iter().filter(|it| it.thing == thing).flat_map(|it| &it.uses);
        let uses = || world.position.state.rules[thing].uses.iter().chain(derived.clone());
        Ok(tags.holds(|keyword| uses().any(|used| used.keyword == keyword)))
    });
    api.add("thing.windows", "The windows in which its keywords offer it.", |cx: &Cx, thing: ThingId| {
        Ok(cx.rules()[thing].uses.iter().flat_map(|used| used.windows.iter().copied()).collect::<Vec<_>>())
    });
    api.add(
        "thing.keywords",
        "Its keywords, written or implied: maps of `keyword`, `text`, `worth`, `implied` and each blank.",
        |cx: &Cx, thing: ThingId| {
            let rules = cx.rules();
            let describe = |used: &Use| {
                let blanks = rules.keyword(used.keyword).blanks.iter().zip(&used.arguments);
                let mut map: rhai::Map = blanks
                    .map(|(blank, value)| {
                        (blank.name.as_str().into(), value.as_ref().map_or(Dynamic::UNIT, value_to_script))
                    })
                    .collect();
                let facts = [
                    ("keyword", Dynamic::from(used.keyword)),
                    ("text", used.span.text().into()),
                    ("worth", used.worth.into()),
                    ("implied", (used.implied || used.derived_at.is_some()).into()),
                ];
                map.extend(facts.map(|(key, value)| (key.into(), value)));
                Dynamic::from_map(map)
            };
            Ok(rules[thing].uses.iter().map(|used| describe(used)).collect::<Vec<_>>())
        },
    );
    api.add("thing.total_worth", "The sum of its keywords' worth.", |cx: &Cx, thing: ThingId| {
        Ok(worth(&cx.rules()[thing].uses))
    });
    api.add(
        "thing.derive(keywords)",
        "In `on prepare`: gives the thing keywords that its file need not state.",
        |cx: &Cx, thing: ThingId, added: super::arguments::Keywords| {
            let here = cx.host.map.borrow().locate(cx.position);
            let derived = added.iter().map(|used| Use { derived_at: here.clone(), ..Use::clone(used) }.into());
            prepare(cx, thing, |prepared| prepared.uses.extend(derived))
        },
    );
    api.add(
        "thing.summarise(text)",
        "In `on prepare`: sets the line that menus show for it.",
        |cx: &Cx, thing: ThingId, text: Text| {
            prepare(cx, thing, |prepared| prepared.summary = Some(crate::text::printable(&text)))
        },
    );
}

fn prepare(cx: &Cx, thing: ThingId, change: impl FnOnce(&mut Prepared)) -> Res<()> {
    let mut world = cx.world();
    world
        .prepared
        .as_mut()
        .filter(|it| it.thing == thing)
        .map(change)
        .map_or_else(|| fail("only the thing being prepared can be changed"), Ok)
}
