use itertools::Itertools;

use super::assert_none_ignored;
use super::probes::{Pack, hosts};
use super::trials::{Bench, Hunch};
use crate::conformance::{on_every_system, open};
use crate::ruleset::{Ruleset, ThingId};

/// The trials in which a rule must hear an event, for it to count as one of a fight.
const GLANCES: usize = 4;
const TRIALS: usize = 600;
const ALARM: &str = "the handler ran";

/// Each handler has a number, and stops the match if the trial is armed with it.
struct Alarms<'a> {
    rules: &'a Ruleset,
    events: Vec<usize>,
    count: usize,
}

impl Alarms<'_> {
    /// Handlers for the events that `thing` does not handle yet, with the event and the number of each.
    fn handlers(&mut self, thing: Option<ThingId>) -> (String, Vec<(usize, usize)>) {
        let rules = self.rules;
        let is_handled = |event| rules.handlers.iter().any(|it| Some(it.owner) == thing && it.event == Some(event));
        let numbered =
            self.events.iter().copied().filter(|&event| !is_handled(event)).zip(self.count + 1..).collect_vec();
        self.count += numbered.len();
        let handler = |&(event, number): &(usize, usize)| {
            let name = &rules.events[event].name;
            let result = if rules.newer_event("keep") == Some(event) { "0" } else { "" };
            format!("on {name}() {{ if table().armed == {number} {{ throw \"{ALARM}\"; }} {result} }}\n")
        };
        (numbered.iter().map(handler).collect(), numbered)
    }
}

#[test]
fn a_handler_for_an_event_of_a_fight_runs_wherever_it_is_written_or_check_says_not() {
    on_every_system(|system| {
        let session = open(system);
        let rules = &session.game().rules;
        let health = rules.guide.health.map(|health| rules.change_event(health) + 1);
        let mut alarms = Alarms { rules, events: (0..rules.all("event").len()).chain(health).collect(), count: 0 };
        let (mut pack, hosts) = (Pack::new(rules), hosts(session.game()));

        let (handlers, of_a_rule) = alarms.handlers(None);
        pack.text += &format!("rule \"Control\" {{\n{handlers}}}\n");
        let mut carriers = Vec::new();
        for &host in &hosts {
            let (handlers, numbered) = alarms.handlers(None);
            carriers.push((host.thing, Some(pack.add(host, "", &[], &handlers)), numbered));
        }
        // Every other kind has its first thing changed. A keyword's handlers are tried where it is written.
        let is_left = |&id: &ThingId| {
            hosts.iter().all(|host| rules[host.thing].kind != rules[id].kind) && !rules.is_a(id, "keyword")
        };
        for thing in (0..rules.kinds.len()).filter_map(|kind| rules.of_kind(kind).first().copied()).filter(is_left) {
            let (handlers, numbered) = alarms.handlers(Some(thing));
            pack.text += &format!("change {} {{\n{handlers}}}\n", rules.title(thing));
            carriers.push((thing, None, numbered));
        }

        let bench = Bench::new(&pack);
        let rings = |probe: usize, trial: usize, number: usize| match bench.play(probe, trial, number) {
            Err(problems) if problems.iter().any(|it| it.message.contains(ALARM)) => Ok(true),
            played => played.map(|_| false),
        };
        let (mut played, mut ignored) = (0, Vec::new());
        for (event, control) in of_a_rule {
            if !(0..GLANCES).any(|trial| rings(0, trial, control).unwrap()) {
                continue;
            }
            let (name, mut hunch) = (format!("on {}", rules.events[event].name), Hunch::default());
            for (thing, probe, numbered) in &carriers {
                let Some(&(_, number)) = numbered.iter().find(|(heard, _)| *heard == event) else { continue };
                let unchanged = || bench.game.rules.at_path(rules.kind_name(*thing), &rules.path(*thing)).unwrap();
                if !bench.warns(probe.map_or_else(unchanged, |probe| bench.id(probe)), &name) {
                    let heard = hunch.search(TRIALS, |trial| rings(probe.unwrap_or(0), trial, number));
                    ignored.extend(heard.err().map(|why| format!("{} with `{name}`: {why}", rules.title(*thing))));
                    played += 1;
                }
            }
        }
        assert_none_ignored(system, played, &ignored);
    });
}
