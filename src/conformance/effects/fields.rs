use itertools::Itertools;

use super::assert_none_ignored;
use super::probes::{Pack, hosts, samples};
use super::trials::{Bench, Hunch};
use crate::conformance::{on_every_system, open};
use crate::text::Problems;

/// The trials in which a field must show on some thing, to count as one that matters in a fight.
const GLANCES: usize = 2;
const TRIALS: usize = 200;
const VALUES: usize = 4;

/// A field of one thing, with a probe for each of a few other values.
struct Case<'a> {
    kind: usize,
    field: &'a str,
    probes: Vec<usize>,
    control: usize,
}

/// Other fields, such as a title or a price in points, are there for the sheet and the system's commands.
#[test]
fn a_field_that_matters_in_a_fight_does_so_on_every_thing_or_check_says_not() {
    on_every_system(|system| {
        let session = open(system);
        let rules = &session.game().rules;
        let (mut pack, mut cases) = (Pack::new(rules), Vec::new());
        for host in hosts(session.game()).into_iter().filter(|host| rules.is_content(host.thing)) {
            let (kind, control) = (rules[host.thing].kind, pack.add(host, "", &[], ""));
            let is_common = |name: &str| rules.find("field", &format!("anything/{name}")).is_some();
            for def in rules.kinds[kind].fields.iter().filter(|def| !is_common(&def.name)) {
                let values = samples(rules, &def.holds, rules.field(host.thing, &def.name)).into_iter().take(VALUES);
                let probes = values.map(|value| pack.add(host, &def.name, &[value], "")).collect_vec();
                cases.extend((!probes.is_empty()).then_some(Case { kind, field: &def.name, probes, control }));
            }
        }
        let bench = Bench::new(&pack);
        let is_flagged = |case: &Case, probe: usize| {
            bench.warns(bench.id(probe), case.field) || bench.objects(probe, case.control, Some(case.field))
        };
        cases.retain(|case| !case.probes.iter().all(|&probe| is_flagged(case, probe)));
        let differs = |case: &Case, trial: usize| -> Result<bool, Problems> {
            for &probe in &case.probes {
                match bench.differs(probe, case.control, trial, 0) {
                    // A sheet that breaks the system's rules need not be fit to play.
                    Err(_) if bench.objects(probe, case.control, None) => return Ok(true),
                    Ok(false) => {}
                    other => return other,
                }
            }
            Ok(false)
        };
        let (mut played, mut ignored) = (0, Vec::new());
        cases.sort_by_key(|case| (case.kind, case.field));
        for cases in cases.chunk_by(|one, next| (one.kind, one.field) == (next.kind, next.field)) {
            if (0..GLANCES).cartesian_product(cases).all(|(trial, case)| differs(case, trial) == Ok(false)) {
                continue;
            }
            let mut hunch = Hunch::default();
            for case in cases {
                let shown = hunch.search(TRIALS, |trial| differs(case, trial));
                ignored.extend(shown.err().map(|why| format!("{}: {why}", bench.probes[case.probes[0]].change)));
            }
            played += cases.len();
        }
        assert_none_ignored(system, played, &ignored);
    });
}
