//! Compiled scripts mean what rhai says that they mean.

use itertools::Itertools;

use super::{line_ups, on_every_system, open, setup};
use crate::game::{Game, Match};
use crate::learning::Trainer;
use crate::record::Setup;
use crate::ruleset::{Layer, Role};
use crate::state::Seat;
use crate::text::Source;

/// All that can be told of a match: its log, decisions, chance, the origin of each number, and its end.
fn story(game: &std::rc::Rc<Game>, setup: &Setup, bot: &str, is_plain_rhai: bool) -> String {
    game.scripts.set_plain_rhai(is_plain_rhai);
    let mut fight = Match::new(game, setup.clone()).unwrap();
    let bots = vec![Some(Trainer::default().bot(game, bot).unwrap()); setup.sides.len()];
    let journal = fight.play(&bots, u64::MAX).unwrap_or_else(|problems| panic!("{setup:?}: {problems}"));
    let steps = journal.changes.iter().flat_map(|change| &change.steps);
    let origins = steps.map(|step| (step.amount, &step.cause, step.origin.as_ref().map(|it| it.start))).collect_vec();
    let told = (&journal.log, &journal.answers, &journal.outcomes, origins);
    format!("{told:#?} {:#?} {}", fight.state().view(None), fight.chance().position())
}

fn assert_same_matches(game: &std::rc::Rc<Game>, count: usize) {
    let all = line_ups(&game.rules);
    for at in 0..count {
        let setup = setup(all[(at + 1) * (all.len() - 1) / count].clone(), at as u64);
        let [compiled, plain] = [false, true].map(|tier| story(game, &setup, ["random", "greedy"][at % 2], tier));
        let difference = compiled.lines().zip(plain.lines()).find(|(one, other)| one != other);
        assert!(compiled == plain, "{setup:?}: compiled, then in rhai: {difference:?}");
    }
}

#[test]
fn every_system_plays_the_same_matches_compiled_and_in_rhai() {
    on_every_system(|system| assert_same_matches(open(system).game(), 16));
}

#[test]
fn so_does_every_pack_and_none_of_their_functions_is_declined() {
    on_every_system(|system| {
        assert_eq!(open(system).game().scripts.declined(), [""; 0], "in {system}");
        for pack in crate::packs::pack_names() {
            let recipe = crate::files::recipe(system, &[pack.to_owned()], &[]);
            let Ok(game) = recipe.and_then(|recipe| Game::load(&recipe)) else { continue };
            assert_eq!(game.scripts.declined(), [""; 0], "in {pack}");
            assert_same_matches(&game, 4);
        }
    });
}

const FUNCTIONS: &str = "
    fn pair(a, b) { 10 * a + b }
    fn bump(n) { n += 1; n }
    fn early(n) { for i in 0..9 { if i == n { return 10 * i; } } -1 }
    fn depth(n) { if n == 0 { return 0; } let below = depth(n - 1); below + n }
    fn double() { this *= 2; }
    fn mark(me) { me.probe += 1; me.probe }
";

/// Each expected value is worked out by hand, from rhai's book.
const CORNERS: [(&str, i64); 23] = [
    ("let x = 1; { let x = 5; x += 1; } let x = x + 1; x", 2),
    ("let x = 1; if me.probe == 0 { let y = 4; x = y; } let z = 3; pair(x, z)", 43),
    ("let x = 1; let y = bump(x); pair(x, y)", 12),
    ("let x = 1; pair({ x = 3; x }, { x = 4; x })", 34),
    ("pair(mark(me), mark(me))", 12),
    ("early(3) + early(20)", 29),
    ("depth(10)", 55),
    ("let sum = 0; for i in 0..9 { let j = i; if j == 2 { continue; } if j > 4 { break; } sum = sum + j; } sum", 8),
    ("let n = 0; let found = loop { let next = n + 1; n = next; if n == 4 { break n + 3; } }; found", 7),
    ("let n = 0; do { n += 2; } until n > 4; while n < 9 { n += 1; } n", 9),
    ("const LIMIT = 6; let x = LIMIT - 1; x", 5),
    ("let x = 3; switch x { 1 => 10, 3 if me.probe > 0 => 20, 2..=4 => { let y = x; y + 30 }, _ => 40 }", 33),
    ("let text = \"a\"; text = text + 1; if text == \"a1\" && text != 1 && !(text < \"a\") { 1 } else { 0 }", 1),
    ("let none = if me.probe > 0 { 1 }; (none ?? 8) - (if none == () { 1 } else { 0 })", 7),
    ("if me.probe == 0 || mark(me) > 0 { if me.probe > 0 && mark(me) > 0 { 9 } else { me.probe + 2 } } else { 5 }", 2),
    ("let all = [1]; push(all, 2); all.push(3); let copy = all; copy[0] = 7; all[0] + all.len() + copy[0]", 11),
    ("let it = #{ probe: 2, foe: me }; it.probe += 3; it.foe.probe = 4; it.probe + me.probe", 9),
    ("let x = 4; x.double(); x", 8),
    ("[1, 2, 3].map(|n| bump(n)).reduce(|sum, n| sum + n, 0)", 9),
    ("me.foe.foe.probe -= 2; me.probe - 1", -3),
    ("say(\"{}\", mark(me)); raise(\"turn_end\", { mark(me); me }); me.probe", 2),
    ("let n = 1; cards(\"none\").plus(\"1P\", n).plus(\"1K\", { n += 1; n }).size", 3),
    ("let none = (); (none?.probe ?? 6) + option(\"turn_limit\")", 206),
];

#[test]
fn the_corners_of_the_language_come_out_as_the_book_says() {
    let arena = open("arena").rulebook().recipe();
    for (script, expected) in CORNERS {
        let rule = format!(
            "value \"Probe\"\nrule \"Try\" {{ replace deal() {{\n\
             let me = fighters()[0]; let result = {{ {script} }}; me.probe = result; tie(\"draw\");\n}} }}"
        );
        let mut recipe = arena.with(Layer::loose("rule", vec![Source::new("rule", &rule)]));
        let system = recipe.layers.iter_mut().find(|layer| layer.role == Role::System).unwrap();
        system.scripts.push(Source::new("corners.rhai", FUNCTIONS));
        let game = Game::load(&recipe).unwrap_or_else(|problems| panic!("{problems}"));
        let probe = game.rules[game.rules.find("value", "Probe").unwrap()].index;
        for is_plain_rhai in [false, true] {
            game.scripts.set_plain_rhai(is_plain_rhai);
            let mut fight = Match::new(&game, setup(vec![vec!["Goro".into()], vec!["Jax".into()]], 1)).unwrap();
            fight.play(&[], 0).unwrap_or_else(|problems| panic!("{script}\n{problems}"));
            assert_eq!(fight.state().value(Seat(0), probe), expected, "{script}");
        }
    }
}
