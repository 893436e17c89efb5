//! The engine, with a page of its own in memory.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Barrier, Mutex};
use std::time::Duration;

use base64::Engine as _;
use serde_json::{Value, json};

use super::browser::{Browser, Exchanged, Message, Shelf};
use super::engine::Engine;

const ERMAC: &str = include_str!("../../tests/examples/ermac.kata");

/// What each of a team has sent in the present round, and how many matches they have claimed.
struct Round(Barrier, Mutex<BTreeMap<usize, Vec<u8>>>, AtomicU64);

#[derive(Default)]
struct Page {
    files: Mutex<BTreeMap<(Shelf, String), Vec<u8>>>,
    team: Option<(usize, Arc<Round>)>,
}

impl Browser for Page {
    fn ask(&self, message: &Message, bytes: &[u8]) -> Option<Vec<u8>> {
        let mut files = self.files.lock().unwrap();
        match *message {
            Message::List { shelf } => {
                serde_json::to_vec(&Vec::from_iter(files.keys().filter(|it| it.0 == shelf).map(|it| &it.1))).ok()
            }
            Message::Read { shelf, name } => files.get(&(shelf, name.to_owned())).cloned(),
            Message::Write { shelf, name } => files.insert((shelf, name.to_owned()), bytes.to_vec()).and(None),
            _ => None,
        }
    }

    fn claim(&self, matches: u64) -> Option<u64> {
        self.team.as_ref().map(|(_, round)| round.2.fetch_add(matches, Ordering::SeqCst))
    }

    fn exchange(&self, own: &[u8]) -> Exchanged {
        let others = self.team.iter().flat_map(|(place, round)| {
            round.1.lock().unwrap().insert(*place, own.to_vec());
            round.0.wait();
            round.2.store(0, Ordering::SeqCst);
            let sent = round.1.lock().unwrap().clone();
            round.0.wait();
            sent.into_iter().filter(move |(other, _)| other != place).map(|(_, bytes)| bytes)
        });
        Exchanged { others: others.collect(), is_to_stop: false }
    }

    fn now(&self) -> Duration {
        Duration::ZERO
    }

    fn random(&self) -> f64 {
        0.5
    }
}

struct Tab {
    page: &'static Page,
    engine: Engine,
    state: Value,
}

impl Tab {
    fn on(page: Page) -> Self {
        let page = Box::leak(Box::new(page));
        Self { page, engine: Engine::new(page), state: Value::Null }
    }

    fn with(system: &str) -> Self {
        let mut tab = Self::on(Page::default());
        tab.ask(json!({ "open": { "system": system } }));
        tab
    }

    fn receiving(files: &[(&str, &[u8])]) -> Self {
        let mut tab = Self::on(Page::default());
        files.iter().for_each(|(name, bytes)| tab.put(Shelf::Incoming, name, bytes));
        tab.ask(json!({ "open": { "arrivals": {} } }));
        tab
    }

    fn put(&self, shelf: Shelf, name: &str, bytes: &[u8]) {
        self.page.ask(&Message::Write { shelf, name }, bytes);
    }

    fn reply(&mut self, request: Value) -> Value {
        let reply = self.engine.serve(request.to_string().as_bytes());
        self.state = reply.get("state").unwrap_or(&self.state).clone();
        reply
    }

    #[track_caller]
    fn ask(&mut self, request: Value) -> Value {
        let reply = self.reply(request);
        assert!(reply.get("error").is_none(), "{}", reply["error"]["text"].as_str().unwrap());
        reply["value"].clone()
    }

    fn own_text(&self) -> String {
        let own = Message::Read { shelf: Shelf::Project, name: self.state["own"].as_str().unwrap() };
        String::from_utf8(self.page.ask(&own, &[]).unwrap()).unwrap()
    }

    fn write_own(&mut self, text: &str) -> Value {
        self.put(Shelf::Project, self.state["own"].as_str().unwrap(), text.as_bytes());
        self.ask(json!({ "check": { "file": self.state["own"] } }))
    }

    fn enter(&mut self, line: &str) {
        self.ask(json!({ "enter": { "line": line } }));
    }

    fn start(&mut self, words: &str) {
        self.ask(json!({ "start": { "words": Vec::from_iter(words.split(' ')) } }));
    }

    fn take_the_default(&mut self) {
        self.ask(json!({ "pick": { "answer": self.state["board"]["choice"]["default"] } }));
    }

    fn has_fighter(&self, name: &str) -> bool {
        self.state["game"]["fighters"].as_array().unwrap().iter().any(|it| it["name"] == name)
    }

    fn cards_seen(&self, seat: usize) -> usize {
        self.state["board"]["fighters"][seat]["place"]["zones"][0]["cards"].as_array().unwrap().len()
    }

    /// The same files, in a new worker.
    fn reloaded(&self) -> Self {
        let mut tab = Self::on(Page { files: self.page.files.lock().unwrap().clone().into(), team: None });
        tab.ask(json!({ "open": { "kept": self.state["kept"] } }));
        tab
    }
}

#[test]
fn every_game_can_be_played_from_its_board_and_added_to_from_its_forms() {
    let games = Tab::on(Page::default()).ask(json!({ "catalogue": {} }));
    for game in ["systems", "starting_points"].iter().flat_map(|sort| games[sort].as_array().unwrap()) {
        let mut tab = Tab::on(Page::default());
        tab.ask(json!({ "open": { "new_system": { "title": "Mine", "model": game["name"] } } }));
        let model = tab.state["game"]["fighters"][0]["name"].clone();
        let add = json!({ "sort": "add", "inside": [], "kind": "fighter", "name": "Zed", "model": model });
        tab.ask(json!({ "edit": { "edit": add } }));
        let checked = tab.ask(json!({ "check": { "file": tab.state["own"] } }));
        assert_eq!((&checked["is_in_play"], &checked["form"]["entries"][1]["name"]), (&json!(true), &json!("Zed")));
        let cards = tab.ask(json!({ "cards": { "kind": "fighter", "name": "Zed" } }));
        assert!(cards[0]["words"].as_str().unwrap().contains("Zed"), "{game}");

        tab.ask(json!({ "start": { "words": ["Zed", model, "--seed", "1"] } }));
        for _ in 0..6 {
            if let Some(hint) = tab.reply(json!({ "hint": {} })).get("value") {
                tab.ask(json!({ "pick": { "answer": hint } }));
            }
        }
        let place = tab.state["board"]["fighters"][0]["place"].clone();
        for gauge in place["gauges"].as_array().unwrap() {
            let why = tab.ask(json!({ "why": { "seat": 0, "name": gauge["name"] } }));
            assert!(why.as_str().unwrap().contains(&format!(": {}", gauge["value"])), "{game}: {why}");
        }
        assert_eq!(tab.reloaded().state["board"], tab.state["board"], "{game}");
    }
}

#[test]
fn two_people_never_see_each_others_hands_even_after_a_reload() {
    let mut tab = Tab::with("arena");
    tab.start("baraka goro --bots human,human --seed 1 --first 1");
    assert_eq!((tab.cards_seen(0), tab.cards_seen(1), &tab.state["board"]["choice"]), (0, 0, &Value::Null));
    assert!(tab.reply(json!({ "hint": {} })).get("error").is_some());
    tab.ask(json!({ "sit_down": {} }));
    assert_eq!((tab.cards_seen(0), tab.cards_seen(1)), (7, 0));
    let again = tab.reloaded();
    assert_eq!((again.cards_seen(0), &again.state["board"]["next_player"]), (0, &json!("Baraka")));
}

#[test]
fn edits_reach_the_match_as_one_change_and_outlast_undo() {
    let mut tab = Tab::with("arena");
    tab.write_own(ERMAC);
    tab.start("ermac goro --seed 1 --first 1");
    let opening = tab.state["board"]["log"].clone();
    tab.take_the_default();
    for name in ["S", "Sl", "Slap"] {
        tab.write_own(&format!(
            "{ERMAC}\nchange fighter \"Ermac\" {{ technique \"{name}\" {{\ncost: 9P\neffect: 1 Dam\n}} }}"
        ));
    }
    assert_eq!(tab.ask(json!({ "save": {} })).as_str().unwrap().matches("change fighter").count(), 1);
    tab.ask(json!({ "take_back": {} }));
    assert_eq!(tab.state["board"]["log"], opening);
    assert!(tab.state["board"]["choice"]["unavailable"].to_string().contains("Slap"));
    assert_eq!(tab.state["board"]["can_undo"], false);
}

#[test]
fn a_mistake_is_placed_and_leaves_the_last_good_rules_in_play() {
    let mut tab = Tab::with("arena");
    tab.write_own(ERMAC);
    let text = format!("// 侍 🥋\n{}", ERMAC.replacen("Stun", "Stunn", 1));
    let checked = tab.write_own(&text);
    let from = text[..text.find("Stunn").unwrap()].encode_utf16().count();
    assert_eq!(
        (&checked["diagnostics"][0]["range"], &checked["is_in_play"]),
        (&json!([from, from + 5]), &json!(false))
    );
    assert!(tab.reloaded().has_fighter("Ermac"));
}

#[test]
fn a_copy_is_warned_only_of_what_has_been_changed_and_the_form_can_say_that_it_is_meant() {
    let mut tab = Tab::with("arena");
    let check = |tab: &mut Tab, edit: Value| {
        tab.ask(json!({ "edit": { "edit": edit } }));
        tab.ask(json!({ "check": { "file": tab.state["own"] } }))
    };
    // The rulebook's Ground Smash, the fifth of his moves, gives more than it pays for.
    let copied =
        check(&mut tab, json!({ "sort": "add", "inside": [], "kind": "fighter", "name": "Zed", "model": "Jax" }));
    assert_eq!((&copied["diagnostics"], &copied["form"]["starter"]), (&json!([]), &json!("Jax")));
    let field = |field, value| json!({ "sort": "field", "at": [1, 4], "field": field, "values": [value] });
    let changed = check(&mut tab, field("cost", "1P")).to_string();
    assert!(changed.contains("too strong for its price") && changed.contains(r#""may_be_meant":true"#));
    assert_eq!(check(&mut tab, field("quiet", "yes"))["diagnostics"], json!([]));
}

#[test]
fn the_example_under_a_move_s_rule_works_as_it_stands() {
    for system in ["arena", "konquest", "mcs", "kingdom-come", "forum-rpg"] {
        let mut tab = Tab::with(system);
        let model = tab.ask(json!({ "check": { "file": tab.state["own"] } }))["form"]["starter"].clone();
        tab.ask(json!({ "edit": { "edit": { "sort": "add", "inside": [], "kind": "fighter", "name": "Zed", "model": model } } }));
        let zed = tab.ask(json!({ "check": { "file": tab.state["own"] } }))["form"]["entries"][1].clone();
        for entry in zed["entries"].as_array().unwrap().iter().take(2).chain([&zed]) {
            let rule = entry["fields"].as_array().unwrap().iter().find(|it| it["is_sentence"] == true).unwrap();
            let example = rule["about"].as_str().unwrap().split('"').nth(1).unwrap();
            tab.ask(json!({ "edit": { "edit": { "sort": "field", "at": entry["at"], "field": "rule", "values": [example] } } }));
        }
        let checked = tab.ask(json!({ "check": { "file": tab.state["own"] } }));
        assert_eq!(checked["is_in_play"], true, "{}", checked["diagnostics"]);
    }
}

#[test]
fn a_rule_may_be_in_the_first_person_and_a_name_keeps_its_words() {
    let hits_after = |rules: &str| {
        let mut tab = Tab::with("arena");
        let checked = tab.write_own(&format!("pack \"My Pack\" {{\nformat: 1\nsystem: arena\n}}\n{rules}"));
        assert_eq!(checked["is_in_play"], true, "{}", checked["diagnostics"]);
        tab.start("baraka goro --seed 1 --first 1");
        tab.state["board"]["fighters"][0]["place"]["gauges"][0]["value"].clone()
    };
    assert_eq!(
        hits_after("rule \"R\" { rule: at the start of my turn, if I have more than half my health, I lose 3 Hits }"),
        17
    );
    let named =
        "value \"My Toll\" { start: 4 }\nrule \"R\" { rule: at the start of your turn, lose 1 Hits for each My Toll }";
    assert_eq!(hits_after(named), 16);
}

#[test]
fn the_board_explains_keywords_and_cards_that_stand_in_for_others() {
    let mut tab = Tab::with("arena");
    tab.start("baraka goro --seed 1 --first 1");
    tab.enter("give baraka hand = 1F + 1P + 1W");
    let meanings = tab.ask(json!({ "meanings": {} }));
    let has = |word: &str| meanings.as_array().unwrap().iter().any(|it| it[0] == word);
    // Blade Swipe is a Weapon, and he cannot pay for a Fatality.
    assert!(has("Weapon") && !has("Fatality"), "{meanings}");
    let conversions = json!(["Any card can pay as Focus once.", "Warrior can pay as any card."]);
    assert_eq!(tab.state["board"]["choice"]["conversions"], conversions);
    tab.enter("blade swipe");
    assert!(tab.state["board"]["log"].to_string().contains("Baraka owed 2F + 1P, and paid 1W in place of 1F"));
}

#[test]
fn a_match_that_loses_its_fighter_comes_back_with_them() {
    let mut tab = Tab::with("arena");
    tab.write_own(ERMAC);
    tab.start("ermac goro --seed 1");
    let board = tab.state["board"].clone();
    tab.write_own(&ERMAC.replace("Ermac", "Erma"));
    assert!(tab.has_fighter("Erma") && tab.state["board"].is_null());
    tab.write_own(ERMAC);
    assert_eq!(tab.state["board"]["log"], board["log"]);
}

#[test]
fn what_is_shared_brings_its_packs_house_rules_and_system() {
    let mut tab = Tab::on(Page::default());
    tab.ask(json!({ "open": { "new_system": { "title": "Pit", "model": "arena" } } }));
    tab.put(Shelf::Project, "ermac.kata", ERMAC.as_bytes());
    tab.enter("use ermac.kata");
    tab.write_own("pack \"Twin\" {\nformat: 1\nsystem: Pit\n}\nfighter \"Twin\" { like: Ermac }");
    tab.enter("set finish_at = 3");
    let shared = tab.ask(json!({ "share": {} }));
    let zip =
        |part: &str| base64::engine::general_purpose::URL_SAFE_NO_PAD.decode(shared[part]["zip"].as_str().unwrap());
    let mut friend = Tab::receiving(&[("pit.zip", &zip("system").unwrap()), ("twin.zip", &zip("pack").unwrap())]);
    assert!(friend.has_fighter("Twin") && friend.own_text().contains("set finish_at = 3"));
    assert_eq!(friend.ask(json!({ "share": {} }))["changes"], shared["changes"]);
}

#[test]
fn released_files_open() {
    let pack = Tab::receiving(&[("pack.zip", include_bytes!("../../tests/fixtures/pack-1.zip"))]);
    assert!(pack.state["game"]["packs"].as_array().unwrap().contains(&json!("pack")));
    let save = Tab::receiving(&[("save.json", include_bytes!("../../tests/fixtures/save-1.json"))]);
    assert!(save.state["board"]["log"].as_array().unwrap().len() > 1);
    let campaign = Tab::receiving(&[("saga.json", include_bytes!("../../tests/fixtures/campaign-1.json"))]);
    assert_eq!(campaign.reloaded().state["campaign"], "saga.json");
}

#[test]
fn what_does_not_load_is_not_added() {
    let mut tab = Tab::with("arena");
    tab.write_own(ERMAC);
    tab.put(Shelf::Incoming, "pasted", b"fighter \"Zed\" { ability: Nonsense }");
    assert!(tab.reply(json!({ "take_in": {} }))["error"]["in_brief"][0].as_str().unwrap().contains("Nonsense"));
    assert_eq!(tab.own_text(), ERMAC);
}

#[test]
fn an_empty_file_is_not_said_to_be_added() {
    let mut tab = Tab::with("arena");
    tab.put(Shelf::Incoming, "mine.kata", b"");
    assert!(tab.reply(json!({ "take_in": {} }))["error"]["in_brief"][0].as_str().unwrap().contains("declares nothing"));
}

#[test]
fn any_number_of_workers_learn_and_measure_alike() {
    let kept = Tab::with("arena").state["kept"].clone();
    let measure = |count: usize, line: &str| {
        let round = Arc::new(Round(Barrier::new(count), Mutex::default(), 0.into()));
        let work = |place: usize| {
            let mut tab = Tab::on(Page { team: Some((place, round.clone())), ..Page::default() });
            let team = json!({ "place": place, "count": count, "seed": 5 });
            tab.ask(json!({ "job": { "kept": kept, "team": team, "task": { "line": line } } }))["output"].clone()
        };
        std::thread::scope(|scope| {
            let threads = Vec::from_iter((0..count).map(|place| scope.spawn(move || work(place))));
            Vec::from_iter(threads.into_iter().map(|thread| thread.join().unwrap()))
        })
    };
    for line in ["sim baraka goro -n 130 --bots learned:70,greedy", "explain goro -n 1 --bots greedy"] {
        let alone = measure(1, line).remove(0);
        assert_eq!(alone[0]["sort"], "text");
        assert_eq!(measure(3, line), [alone.clone(), alone.clone(), alone]);
    }
}
