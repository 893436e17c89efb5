//! Any script gives the same result, effects and error compiled as in rhai, and is charged no more.

use std::rc::Rc;

use super::programs::Generator;
use super::{open, setup};
use crate::bots::Bot;
use crate::game::{Game, Match};
use crate::ruleset::{Layer, Role};
use crate::runtime::{Halt, Observers};
use crate::script::{Value, sandbox};
use crate::state::Seat;
use crate::text::Source;

const RULES: &str = r#"
    system "trial" { format: 1 }
    fighter "Ash"
    fighter "Birch"
    zone "deck"
    suit "Punch" {
      letter: P
      count: 9
    }
    status "Mark" { stacks: yes }
    value "Probe" { shown: bar }
    value "Lit" { type: yes or no }
    event "ping" { gives: me, amount }
    rule "Echo" { on ping(me, amount) { say("ping {}", amount); if amount == 2 { cancel(); } else { amend(amount + 1); } } }
"#;

const FUNCTIONS: &str = r#"
    fn set_up() {}
    fn next_turn() {}
    fn note(x) { say("saw {}", x); x }
    fn pair(a, b) { a += 1; 10 * a + b }
    fn early(n) { for i in 0..4 { if i == n { return 10 * i; } } -1 }
    fn double() { this *= 2; }
"#;

const MODULE: &str = "
    fn twice(n) { added(n, note(n)) }
    private fn added(a, b) { a + b }
    fn sum(all) { all.reduce(|sum, x| added(sum, x), 0) }
    fn evens(all) { all.filter(|x| twice(x) % 4 == 0) }
";

/// A game in which `trial0(me)`, `trial1(me)` and so on have these bodies.
fn game_of(bodies: &[String], more: &str) -> Rc<Game> {
    let trials: String =
        bodies.iter().enumerate().map(|(at, body)| format!("fn trial{at}(me) {{\n{body}\n}}\n")).collect();
    let mut recipe = open("arena").rulebook().recipe();
    recipe.layers.truncate(1);
    recipe.layers[0].scripts.push(Source::new("kit.rhai", MODULE));
    let mut system = Layer::loose("trial", vec![Source::new("trial.kata", RULES)]);
    (system.role, system.scripts) =
        (Role::System, vec![Source::new("trial.rhai", &format!("{FUNCTIONS}{more}\n{trials}"))]);
    Game::load(&recipe.with(system)).unwrap_or_else(|problems| panic!("{problems}"))
}

/// What a trial gives or how it fails, all that it did on the way, and the operations that it was charged.
fn run(game: &Rc<Game>, trial: usize, is_plain_rhai: bool) -> (Result<String, String>, String, i64) {
    game.scripts.set_plain_rhai(is_plain_rhai);
    let fight = Match::new(game, setup(vec![vec!["Ash".into()], vec!["Birch".into()]], 1)).unwrap();
    let (ran, _) = game.query(fight.position(), |cx| {
        cx.world_mut().observers = Observers::default().with_journal(true);
        cx.world_mut().activity.set_editing(true);
        let (function, fuel) = (game.scripts.function(&format!("trial{trial}"), 1), cx.host.meter.left());
        let result = cx.call(function, |parameters| parameters[0] = Value::from(Seat(0))).map_err(|halt| match halt {
            Halt::Fault(fault) => {
                let places: Vec<_> = fault.problem.labels.iter().map(|(span, _)| (span.start, span.text())).collect();
                format!("{} {places:?}", fault.problem.message)
            }
            other => format!("{other:?}"),
        });
        let journal = cx.world_mut().observers.take_journal();
        let effects = (journal.log, journal.outcomes, journal.changes.len(), cx.state().view(None));
        Ok((result.map(|value| format!("{value:?}")), format!("{effects:?}"), fuel - cx.host.meter.left()))
    });
    ran.unwrap()
}

/// Gives how many of the trials ended without an error.
fn assert_alike(game: &Rc<Game>, bodies: &[String]) -> usize {
    let succeeds = |(at, body): &(usize, &String)| {
        let [(result, effects, charged), (wanted, wanted_effects, most)] =
            [false, true].map(|tier| run(game, *at, tier));
        assert_eq!(result, wanted, "\n{body}");
        assert_eq!(effects, wanted_effects, "\n{body}");
        // A statement is charged as it begins, and rhai would not have come to all of one that is left early.
        let is_left_early = result.is_err() || body.contains("return") || body.contains("?.") || body.contains("?[");
        assert!(is_left_early || charged <= most, "charged {charged}, and by rhai {most}:\n{body}");
        result.is_ok()
    };
    bodies.iter().enumerate().filter(succeeds).count()
}

/// `KUMITE_PROGRAMS` asks for more than the usual number.
#[test]
fn random_programs_run_alike() {
    const BATCH: u64 = 500;
    let count = std::env::var("KUMITE_PROGRAMS").map_or(4000, |count| count.parse().unwrap());
    let mut parser = sandbox(Rc::default());
    parser.set_strict_variables(false);
    let (mut tried, mut declined, mut succeeded) = (0, 0, 0);
    for first in (0..count).step_by(BATCH as usize) {
        // rhai's parser refuses some of the wrong types.
        let is_sound = |body: &String| parser.compile(format!("fn trial(me) {{ {body} }}")).is_ok();
        let bodies: Vec<String> = (first..first + BATCH).map(Generator::program).filter(is_sound).collect();
        let game = game_of(&bodies, "");
        declined += game.scripts.declined().iter().filter(|name| name.starts_with("trial")).count();
        succeeded += assert_alike(&game, &bodies);
        tried += bodies.len();
    }
    assert!(tried as u64 > count / 2 && declined < tried / 10, "{declined} of {tried} were declined");
    assert!(succeeded > tried / 4 && succeeded < tried * 9 / 10, "{succeeded} of {tried} had no error");
}

/// Each is run just under its limit and just over, which rhai must confirm.
#[test]
fn limits_of_depth_and_size_fall_at_the_same_place() {
    const DEEP: &str = "
        fn down(n) { if n > 0 { down(n - 1); } n }
        fn down_by_closure(n) { if n > 0 { [n].map(|n| down_by_closure(n - 1)); } n }
        fn filled(n) { let all = []; all.pad(n, 0); all }
        fn long(n) { let text = \"\"; for i in 0..n { text += \"x\"; } text }
    ";
    let near =
        |form: &str, limit: i64| (limit - 4..limit + 4).map(|n| form.replace('N', &n.to_string())).collect::<Vec<_>>();
    let check = move || {
        for bodies in [
            near("down(N)", 797),
            near("down_by_closure(N)", 199),
            near("let all = filled(9990); for i in 9990..N { all.push(i); } all.len()", 10_000),
            near("let all = filled(9990); all += filled(N); let size = all[0]; all.len()", 10),
            near("[filled(5000), filled(N)].len()", 4998),
            near("(filled(5000) + filled(N)).len()", 5000),
            near("let m = #{ a: filled(5000) }; m.b = filled(N); 1", 5000),
            near("[1, 2].map(|n| filled(N)); 1", 4999),
            near("`${long(16000)}${long(N)}`.len()", 384),
            near("(long(16000) + long(N)).len()", 384),
        ] {
            let succeeded = assert_alike(&game_of(&bodies, DEEP), &bodies);
            assert!(0 < succeeded && succeeded < bodies.len(), "{succeeded} succeeded of {bodies:?}");
        }
    };
    std::thread::Builder::new().stack_size(crate::STACK_BYTES).spawn(check).unwrap().join().unwrap();
}

#[test]
fn a_module_that_shares_a_name_with_another_function_is_left_to_rhai() {
    let bodies = ["kit::twice(3) + added(1, 1)".to_owned()];
    let game = game_of(&bodies, "fn added(a, b) { 100 }");
    assert!(game.scripts.declined().contains(&"twice"));
    assert_eq!(run(&game, 0, false).0, Ok("Int(106)".into()));
}

/// Near the limit on output, a match that nobody watches fails just where a watched one does.
#[test]
fn the_limit_on_output_does_not_depend_on_a_journal() {
    let arena = open("arena").rulebook().recipe();
    let outcomes = [2500, 2600, 2700].map(|lines| {
        let line = "x".repeat(98);
        let rule = format!("rule \"Talk\" {{ replace deal() {{ for i in 0..{lines} {{ say(\"{line}{{}}\", fighters()[0]); }} tie(\"draw\"); }} }}");
        let game = Game::load(&arena.with(Layer::loose("rule", vec![Source::new("rule", &rule)]))).unwrap();
        [true, false].map(|keeps_journal| {
            let mut fight = Match::new(&game, setup(vec![vec!["Goro".into()], vec!["Jax".into()]], 1)).unwrap();
            fight.keeps_journal = keeps_journal;
            fight.play(&[Some(Bot::Random), Some(Bot::Random)], u64::MAX).is_ok()
        })
    });
    // Each line counts 100 bytes, of 262,144.
    assert_eq!(outcomes, [[true; 2], [true; 2], [false; 2]]);
}
