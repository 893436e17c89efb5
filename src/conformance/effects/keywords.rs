use std::collections::BTreeMap;
use std::rc::Rc;

use itertools::Itertools;

use super::assert_none_ignored;
use super::probes::{Host, Pack, hosts, phrase, windows, written};
use super::trials::{Bench, Hunch, PLAIN_TRIALS};
use crate::conformance::{on_every_system, open};
use crate::ruleset::{Ruleset, ThingId, Type, Use};
use crate::text::{Key, Span};

/// Nearly all need only the first one or two.
const TRIALS: usize = PLAIN_TRIALS + 2000;

/// A keyword in a place.
struct Case {
    keyword: ThingId,
    words: String,
    field: String,
    probe: usize,
    /// The same without the keyword.
    control: usize,
    /// Set, it keeps the probe to its host's windows: being offered in another is no excuse.
    armed: usize,
}

#[test]
fn every_keyword_works_wherever_it_may_be_written_or_check_says_not() {
    on_every_system(|system| {
        let session = open(system);
        let rules = &session.game().rules;
        let (mut pack, mut cases) = (Pack::new(rules), Vec::new());
        for (number, host) in (1..).zip(hosts(session.game())) {
            let fields = rules.kinds[rules[host.thing].kind].fields.iter();
            for field in fields.filter(|def| def.holds == Type::Keywords) {
                add_cases(&mut pack, &mut cases, host, &field.name, number);
            }
        }
        let mut bench = Bench::new(&pack);
        let is_flagged = |case: &Case| {
            bench.warns(bench.id(case.probe), &case.words) || bench.objects(case.probe, case.control, Some(&case.field))
        };
        cases.retain(|case| !is_flagged(case) && !is_tag(rules, case.keyword, &case.words));
        let can_be_given = |case: &&Case| {
            let Host { fighter, thing } = bench.probes[case.probe].host;
            thing != fighter && rules.is_content(thing)
        };
        bench.companions = cases.iter().filter(can_be_given).map(|case| case.probe).collect();

        let mut hunches = BTreeMap::<ThingId, Hunch>::new();
        let mut ignored = Vec::new();
        for case in &cases {
            let shown = hunches
                .entry(case.keyword)
                .or_default()
                .search(TRIALS, |trial| bench.differs(case.probe, case.control, trial, case.armed));
            ignored.extend(shown.err().map(|why| format!("{}: {why}", bench.probes[case.probe].change)));
        }
        assert_none_ignored(system, cases.len(), &ignored);
    });
}

/// Each keyword added to a field, and then inside the blank of each that holds keywords.
fn add_cases(pack: &mut Pack, cases: &mut Vec<Case>, host: Host, field: &str, number: usize) {
    let rules = pack.rules;
    let is_copied = rules.is_content(host.thing);
    let mut own = if is_copied { written(rules, host.thing, field) } else { Vec::new() };
    own.extend(confine(pack, host, field, number));
    let mut add = |more: Option<&str>| {
        let line = own.iter().map(String::as_str).chain(more).join(" + ");
        pack.add(host, field, Vec::from_iter(Some(line).filter(|line| !line.is_empty())).as_slice(), "")
    };
    let plain = add(None);
    let is_there = |keyword: ThingId| is_copied && rules[host.thing].uses.iter().any(|used| used.keyword == keyword);
    for keyword in allowed(rules, field).filter(|&keyword| !is_there(keyword)) {
        let mut case = |keyword, words: String, probe, control| {
            let armed = if offers(rules, &words) { 0 } else { number };
            cases.push(Case { keyword, words, field: field.into(), probe, control, armed });
        };
        let Some(blank) = rules.keyword(keyword).blanks.iter().find(|blank| blank.holds == Type::Keywords) else {
            let words = phrase(rules, keyword, |_| None);
            case(keyword, words.clone(), add(Some(&words)), plain);
            continue;
        };
        let holding = |effect: &str| phrase(rules, keyword, |holds| (*holds == Type::Keywords).then(|| effect.into()));
        let inner =
            allowed(rules, &blank.name).filter(|&inner| !has_blank(rules, inner, &Type::Keywords)).collect_vec();
        // A condition needs some effect to hold back, so each stands beside one that is worth having.
        let is_wanted =
            |words: &String| uses(rules, words).iter().any(|used| used.worth > 0 && used.windows.is_empty());
        let effect = inner.iter().map(|&inner| phrase(rules, inner, |_| None)).find(is_wanted).unwrap();
        let control = add(Some(&holding(&effect)));
        case(keyword, holding(&effect), control, plain);
        for inner in inner {
            let words = phrase(rules, inner, |_| None);
            case(inner, words.clone(), add(Some(&holding(&format!("{effect} + {words}")))), control);
        }
    }
}

/// Declares a tag for the host's probes, by which an armed trial keeps them out of other windows.
fn confine(pack: &mut Pack, host: Host, field: &str, number: usize) -> Option<String> {
    let rules = pack.rules;
    let open = windows(rules, host.thing).iter().map(|&it| format!("menu.offers(\"{}\")", rules.name(it))).join(" || ");
    let tag = format!("Host{number}{}", Key::of(field).as_str());
    (!open.is_empty()).then(|| {
        pack.text += &format!(
            "keyword \"{tag}\"\nrule \"{tag}\" {{\non offer(me, menu) {{\n\
             if table().armed == {number} && !({open}) {{ menu.bar(\"{tag}\", \"it is on trial\"); }}\n}}\n}}\n"
        );
        tag
    })
}

/// A tag does nothing by itself. Scripts can ask for it wherever its `only if` lets it stand.
fn is_tag(rules: &Ruleset, keyword: ThingId, words: &str) -> bool {
    let is_inert = |used: &Rc<Use>| {
        let has_no_effect = used.modifiers.is_empty() && used.conversion.is_none() && used.windows.is_empty();
        has_no_effect && rules.keyword(used.keyword).handlers.is_empty()
    };
    rules.core_field(keyword, "only if").is_some() && uses(rules, words).iter().all(is_inert)
}

fn allowed(rules: &Ruleset, field: &str) -> impl Iterator<Item = ThingId> {
    let field = Key::of(field);
    rules.all("keyword").iter().copied().filter(move |&keyword| rules.is_for(keyword, &field))
}

fn has_blank(rules: &Ruleset, keyword: ThingId, holds: &Type) -> bool {
    rules.keyword(keyword).blanks.iter().any(|blank| blank.holds == *holds)
}

fn uses(rules: &Ruleset, words: &str) -> Vec<Rc<Use>> {
    rules.read_keywords(&Span::loose("", words), None).unwrap_or_else(|problems| panic!("{problems}"))
}

fn offers(rules: &Ruleset, words: &str) -> bool {
    uses(rules, words).iter().any(|used| !used.windows.is_empty())
}
