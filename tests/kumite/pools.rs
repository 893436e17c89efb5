//! Pools that keep their faces, and the question of which dice to roll again.

use crate::workbench::Workbench;

/// Each fighter has one turn: three dice, one reroll, and the higher total wins.
fn yacht(more: &str) -> Workbench {
    let bench = Workbench::new();
    let rules = format!(
        "system \"yacht\" {{\nformat: 1\non evaluate(me) {{ me.score + 1 }}\n}}\nending \"higher\"\nfighter \"Ann\"\nfighter \"Bo\"\n\
         value \"Score\" {{ shown: number }}\n{more}\n"
    );
    let turn = "fn set_up() {}\nfn next_turn() {\nlet me = next_fighter();\nbegin_turn(me);\n\
        let pool = me.reroll(\"Roll again\", roll_pool(\"3d6\"));\nsay(\"{} has {}.\", me, pool);\nme.score = pool.total;\n\
        if turn_number() < 2 { return; }\nif me.score == me.foe.score { tie(\"higher\"); }\n\
        win(if me.score > me.foe.score { me } else { me.foe }, \"higher\");\n}";
    bench.write("yacht/game.kata", rules).write("yacht/turn.rhai", turn);
    bench
}

const START: &str = "start ./yacht Ann Bo --bots human,human --first 1 --seed 1 --dice 5,1,1,6,2\n";

#[test]
fn a_person_rerolls_by_place_or_by_face_and_can_undo_save_and_record() {
    let bench = yacht("");
    for answer in ["1 2", "keep 5", "reroll 1 1", "1 on d6, 1 on d6"] {
        bench
            .type_in(format!("{START}{answer}"))
            .succeeds()
            .says(&["1:1 on d6 2:1 on d6 3:5 on d6", "Ann has 2, 5, 6."]);
    }
    bench.type_in(format!("{START}keep 4")).fails(&["no die shows `4`"]);
    let typed = format!("{START}keep 5\nundo\ndice {{4}}\n2\nsave s.json\nrecord r.kata\nstate --json");
    let saved = bench.type_in(typed).succeeds().says(&["Ann has 1, 4, 5."]);
    assert_eq!(bench.type_in("load s.json\nstate --json").succeeds().states(), saved.states());
    bench.run("test r.kata --system ./yacht").succeeds().says(&["1 passed"]);
}

/// To keep only 4 and up is the best play for a total, and makes each die worth 4.25 for 3.5.
#[test]
fn every_bot_answers_and_those_that_think_beat_chance() {
    let bench = yacht("bot \"ones\" { on choose(me, choice) { choice.pool.faces.filter(|face| face == 1) } }");
    bench.type_in(format!("{START}hint greedy\nhint ones")).succeeds().says(&[
        "greedy bot would answer: \"1 on d6\", \"1 on d6\"",
        "ones bot would answer: \"1 on d6\", \"1 on d6\"",
    ]);
    for bot in ["greedy", "search:60", "learned:2000"] {
        let rate = bench.rate(&format!("./yacht Ann Bo --bots {bot},random -n 200"));
        assert!(rate > 0.55, "{bot} wins {rate}");
    }
    bench.run("play ./yacht Ann Bo --bots expert:8:200,random --seed 1").succeeds();
}

#[test]
fn a_pool_has_faces_symbols_and_a_total() {
    let scenario = |at: usize, (dice, check): (&str, &str)| {
        format!(
            "scenario \"{at}\" {{\nstart: Ann, Bo\ndice: {dice}\nrun: let holds = {{ {check} }}; me.score = if holds {{ 1 }} else {{ 0 }};\nexpect: Ann Score = 1\n}}\n"
        )
    };
    let checks = [
        ("3, 6, 1, 6", "let p = roll_pool(\"4d6kh3 + 1\"); p.faces == [3, 6, 6] && p.total == 16 && p.showing(6) == 2"),
        ("{-1, 1}", "roll_pool(\"2dF\").faces == [-1, 1]"),
        (
            "{b, 2 A + B}",
            "let p = roll_pool(\"2d{B, 2 A + B}\"); p.showing(\"a\") == 2 && p.symbols == [\"B\", \"A\"] && `${p}` == \"B, 2 A + B\"",
        ),
        ("4, 1, 6, 2", "let p = roll_pool(\"d6!\", 2).reroll([0]); p.faces == [4, 8] && p.rerolled == 1"),
        ("none", "roll_pool(\"d6\", -1).total == 0"),
        ("{Hit, Miss}", "roll(\"2d{Miss, Hit}cs=Hit\") == 1"),
    ];
    let scenarios: String = checks.into_iter().enumerate().map(|(at, it)| scenario(at, it)).collect();
    yacht(&scenarios).run("test ./yacht").succeeds().says(&["6 passed"]);
    for (script, words) in [
        ("roll_pool(\"d{A, B}\").total", "do not add up"),
        ("roll_pool(\"d{Fist, B}\").showing(\"Fsit\")", "did you mean `Fist`?"),
        ("roll_pool(\"2d6\").reroll([2])", "this pool has 2 dice"),
        ("roll_pool(\"2d6\", 3)", "not a single die"),
        ("me.reroll(\"Which?\", roll_pool(\"101d6\"))", "at most 100 dice"),
    ] {
        yacht("").type_in(format!("{START}dice none\neval {script}")).fails(&[words]);
    }
    yacht("").type_in(format!("{START}dice {{Fist}}\nall")).fails(&["a d6 has no {Fist}"]);
}

#[test]
fn the_new_functions_give_way_to_one_s_own() {
    let bench = Workbench::new();
    let rule = "rule \"Mine\" { on turn_start(me) { say(mine::all(me)); } }";
    let script = "fn roll_pool(name) { name }\nfn reroll(a, b, c) { c }\nfn showing(a, b) { b }\n\
        fn all(me) { roll_pool(\"Own\") + reroll(me, \"x\", \" words\") + showing(1, \" win.\") }";
    bench.pack("p/p.kata", rule).write("p/mine.rhai", script);
    assert_eq!(bench.run("check p").succeeds().err, "");
    bench.run("play arena goro jax --with p --bots human,human").says(&["Own words win."]);
}

#[test]
fn no_bot_knows_the_dice_to_come() {
    let bench = Workbench::new();
    bench.run("new system duel --from dice-duel").succeeds();
    let hints = |coming: &str| {
        let typed = format!(
            "start ./duel brakka wren --bots human,human --first 1 --seed 1 --dice {{Fist,Boot,Guard}}\ndice {coming}\n\
             hint greedy\nhint search:30\nhint learned:20\nhint expert:8:20"
        );
        let out = bench.type_in(typed).succeeds().out;
        out.lines().filter(|line| line.contains("would answer")).map(str::to_owned).collect::<Vec<_>>()
    };
    let lucky = hints("{Fist, Fist, Fist, Fist, Fist, Fist}");
    assert_eq!((lucky.len(), &lucky), (4, &hints("{Star, Guard, Star, Guard, Star, Guard}")));
}
