//! The language server, spoken to directly. `editors/check` does so through Neovim.

use std::collections::BTreeMap;
use std::io::{BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use crate::workbench::Workbench;

const HEADER: &str = "pack \"P\" {\n  format: 1\n  system: arena\n}\n";

struct Editor {
    bench: Workbench,
    server: Child,
    replies: BufReader<ChildStdout>,
    diagnostics: BTreeMap<String, Value>,
    checks: usize,
}

impl Editor {
    fn open(bench: Workbench) -> Self {
        let mut server = bench.command("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let replies = BufReader::new(server.stdout.take().unwrap());
        let mut editor = Self { bench, server, replies, diagnostics: BTreeMap::new(), checks: 0 };
        editor.request("initialize", json!({ "capabilities": {} }));
        editor.notify("initialized", json!({}));
        editor
    }

    fn uri(&self, file: &str) -> String {
        format!("file://{}", self.bench.path(file).display())
    }

    fn notify(&mut self, method: &str, params: Value) {
        Message::from(Notification::new(method.into(), params)).write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    fn request(&mut self, method: &str, params: Value) -> Value {
        Message::from(Request::new(1.into(), method.into(), params))
            .write(self.server.stdin.as_mut().unwrap())
            .unwrap();
        std::iter::repeat_with(|| self.receive()).flatten().next().unwrap()
    }

    /// Reads one message, and returns it if it is a response.
    fn receive(&mut self) -> Option<Value> {
        match Message::read(&mut self.replies).unwrap().unwrap() {
            Message::Response(response) => Some(response.response_result.unwrap_or_else(|it| it.message.into())),
            Message::Notification(Notification { params, .. }) => {
                self.checks += 1;
                self.diagnostics.insert(params["uri"].as_str().unwrap().into(), params["diagnostics"].clone());
                None
            }
            Message::Request(request) => panic!("{request:?}"),
        }
    }

    /// Puts the text in a buffer, unsaved, and asks about the place of its `^`.
    fn ask(&mut self, method: &str, file: &str, text: &str) -> Value {
        let (uri, before) = (self.uri(file), text.split('^').next().unwrap());
        let document = json!({ "uri": uri, "languageId": "kata", "version": 1, "text": text.replace('^', "") });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
        let character = before.rsplit('\n').next().unwrap().encode_utf16().count();
        let position = json!({ "line": before.matches('\n').count(), "character": character });
        self.request(&format!("textDocument/{method}"), json!({ "textDocument": { "uri": uri }, "position": position }))
    }

    fn in_a_pack(&mut self, method: &str, body: &str) -> Value {
        self.ask(method, "p.kata", &format!("{HEADER}{body}"))
    }

    fn problems(&self, file: &str) -> &[Value] {
        self.diagnostics[&self.uri(file)].as_array().unwrap()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        self.server.kill().and_then(|()| self.server.wait()).unwrap();
    }
}

#[test]
fn diagnostics_are_placed_in_the_text_as_it_was_typed() {
    let mut editor = Editor::open(Workbench::new());
    let line = "fighter \"Ze\u{301}🐉\" { ability: ";
    editor.ask("hover", "p.kata", &format!("\u{feff}{HEADER}{line}Stunn }}\n").replace('\n', "\r\n"));
    let (start, slip) = (line.encode_utf16().count(), &editor.problems("p.kata")[0]);
    let at = |character: usize| json!({ "line": 4, "character": character });
    assert_eq!((&slip["range"], &slip["severity"]), (&json!({ "start": at(start), "end": at(start + 5) }), &json!(1)));

    editor.in_a_pack("hover", "change fighter \"Jax\" { technique \"Bargain\" {\ncost: 1P\neffect: 9 Dam\n} }");
    let is_lint = |it: &Value| it["severity"] == 2 && it["message"].as_str().unwrap().contains("too strong");
    assert!(editor.problems("p.kata").iter().any(is_lint));
    editor.notify("textDocument/didClose", json!({ "textDocument": { "uri": editor.uri("p.kata") } }));
    assert!(editor.request("textDocument/rename", json!({})).as_str().unwrap().contains("not supported"));
    assert!(editor.problems("p.kata").is_empty());
}

#[test]
fn a_file_is_checked_with_the_rest_of_its_system_and_a_pack_with_the_system_beside_it() {
    let bench = Workbench::new();
    bench.run("new system dojo").succeeds();
    let (keywords, turn) = (bench.read("dojo/keywords.kata"), bench.read("dojo/turn.rhai"));
    let mut editor = Editor::open(bench);
    editor.ask("hover", "dojo/keywords.kata", &keywords.replace("phrase: Heal", "phrase: Mend"));
    assert!(editor.problems("dojo/fighters.kata")[0]["message"].as_str().unwrap().contains("`Heal 1`"));
    editor.ask("hover", "dojo/keywords.kata", &keywords);
    assert!(editor.problems("dojo/fighters.kata").is_empty());
    editor.ask("hover", "dojo/turn.rhai", &turn.replace("roll(", "rol("));
    assert!(editor.problems("dojo/turn.rhai")[0]["message"].as_str().unwrap().contains("did you mean `roll`"));

    let found =
        editor.ask("definition", "p.kata", &(HEADER.replace("arena", "dojo") + "change move \"Cl^aw\" { needs: 1 }"));
    assert!(editor.problems("p.kata").is_empty());
    assert_eq!(found["uri"], editor.uri("dojo/fighters.kata"));
}

#[test]
fn completion_offers_what_fits_the_place() {
    let mut editor = Editor::open(Workbench::new());
    let table = "fighter \"Z\" {\n table technique {\n name | cost | effect\n Slap | 1P | ";
    for (body, wanted, unwanted) in [
        ("fi^", "fighter", "technique"),
        ("fighter \"Z\" {\n ab^\n}", "ability", "cost"),
        ("fighter \"Z\" {\n te^", "technique", "fighter"),
        ("fighter \"Z\" { knows: Basic, ^ }", "Common", "Goro"),
        ("fighter \"Z\" {\n table technique {\n name | c^\n }\n}", "cost", "ability"),
        (&format!("{table}2 Dam + St^\n }}\n}}"), "Stun", "Regenerate 1"),
        (&format!("{table}2 D^"), "Dam", "Stun"),
        ("change technique \"Bar^", "Baraka/Blade Fury", "Baraka"),
        ("fighter \"Z\" {\n li^\n}", "like", "cost"),
        ("fighter \"Z\" { like: Sub^ }", "Sub-Zero", "Basic"),
        ("change fighter \"Goro\" {\n add ^\n}", "ability", "title"),
        ("change fighter \"Goro\" { add ability: Reg^ }", "Regenerate 1", "Stun"),
        ("change fighter \"Goro\" { remove knows: ^ }", "Common", "Goro"),
        ("change fighter \"Goro\" { rule: wh^ }", "when", "Injury"),
        ("change fighter \"Goro\" { rule: when you are hit, the foe gains 1 In^ }", "Injury", "when"),
        ("set fin^", "finish_at", "fighter"),
        ("set dizzy = ^", "victim", "yes"),
        ("rule \"R\" {\n on tu^\n}", "turn_start", "refill"),
        ("rule \"R\" { on turn_start(me) { me.ha^ } }", "hand_size", "roll"),
        ("rule \"R\" { on turn_start(me) { me.gain(\"^\") } }", "Injury", "knockout"),
        ("scenario \"S\" {\n ex^\n}", "expect", "fighter"),
    ] {
        let offered = editor.in_a_pack("completion", body);
        let has = |label: &str| offered.as_array().unwrap().iter().any(|item| item["label"] == label);
        assert!(has(wanted) && !has(unwanted), "{body}: {offered}");
    }
}

#[test]
fn hover_explains_keywords_options_functions_and_sums() {
    let mut editor = Editor::open(Workbench::new());
    for (body, wanted) in [
        ("change technique \"Blade Fury\" { effect: 2 Dam + K^D + Stunn }", "keyword \"KD\""),
        ("change technique \"Blade^ Fury\" { cost: 2F + 1P }", "2F + 1P = 3 cards"),
        ("fighter \"Z\" { like: Go^ro }", "Outworld Dragonman Prince"),
        ("change fighter \"Goro\" { add ability: Regen^erate 1 }", "keyword \"Regenerate\""),
        ("set fini^sh_at = 3", "a Fatality is legal only"),
        ("rule \"R\" { on turn_start(me) { fl^ip(); } }", "Flips a coin"),
    ] {
        let text = editor.in_a_pack("hover", body)["contents"]["value"].to_string();
        assert!(text.contains(&wanted.replace('"', "\\\"")), "{body}: {text}");
    }
    let konquest = HEADER.replace("arena", "konquest") + "change move \"Kano/Cannon^ball\" { about: Red. }";
    let sum =
        editor.bench.run("show konquest move Kano/Cannonball").succeeds().out.lines().last().unwrap().trim().to_owned();
    assert!(editor.ask("hover", "k.kata", &konquest)["contents"]["value"].as_str().unwrap().contains(&sum));
}

#[test]
fn a_change_or_a_removal_leads_to_a_copy_of_the_built_in_file() {
    let mut editor = Editor::open(Workbench::new());
    for body in ["change technique \"Baraka/Bl^ade Fury\" { cost: 1P }", "remove technique \"Blade ^Fury\""] {
        let found = editor.in_a_pack("definition", body);
        let text = std::fs::read_to_string(found["uri"].as_str().unwrap().strip_prefix("file://").unwrap()).unwrap();
        let [line, character] =
            ["line", "character"].map(|key| found["range"]["start"][key].as_u64().unwrap() as usize);
        assert!(text.lines().nth(line).unwrap()[character..].starts_with("Blade Fury"));
    }
}

#[test]
fn formatting_leaves_a_broken_file_alone_and_no_place_in_one_is_a_problem() {
    let mut editor = Editor::open(Workbench::new());
    assert!(
        editor.in_a_pack("formatting", "set   dizzy=off")[0]["newText"]
            .as_str()
            .unwrap()
            .ends_with("set dizzy = off\n")
    );
    let broken = "fighter \"É\" {\n table technique {\n|é|\u{7}\n}} on x(\" { é.\"\rchange \"";
    assert_eq!(editor.in_a_pack("formatting", broken), Value::Null);
    for text in [broken.to_owned(), broken.replace('\u{7}', "")] {
        editor.in_a_pack("documentSymbol", &text);
        for (method, line, character) in itertools::iproduct!(["completion", "hover", "definition"], 3..11, 0..22) {
            let place = json!({ "textDocument": { "uri": editor.uri("p.kata") }, "position": { "line": line, "character": character } });
            assert!(!editor.request(&format!("textDocument/{method}"), place).is_string());
        }
    }
}

#[test]
fn text_that_is_stale_on_arrival_is_not_checked() {
    let mut editor = Editor::open(Workbench::new());
    let (uri, mut burst) = (editor.uri("p.kata"), Vec::new());
    editor.in_a_pack("hover", "");
    for version in 1..=100 {
        let change = json!({ "text": format!("{HEADER}fighter \"Zed\" {{ slip{version}: 1 }}") });
        let params = json!({ "textDocument": { "uri": uri, "version": version }, "contentChanges": [change] });
        Message::from(Notification::new("textDocument/didChange".into(), params)).write(&mut burst).unwrap();
    }
    editor.server.stdin.as_mut().unwrap().write_all(&burst).unwrap();
    // No request follows, so it is the pause that brings the last check.
    while !editor.problems("p.kata").iter().any(|it| it["message"].as_str().unwrap().contains("slip100")) {
        editor.receive();
    }
    assert!(editor.checks < 20, "{} checks", editor.checks);
}

#[test]
fn every_form_of_a_file_s_uri_finds_its_pack() {
    for scheme in ["file://", "file:", "file://localhost", "FILE://LocalHost"] {
        let bench = Workbench::new();
        let uri = format!("{scheme}{}", bench.write("p/PACK.KATA", HEADER).path("p/zed.kata").display());
        let mut editor = Editor::open(bench);
        let document = json!({ "uri": uri, "languageId": "kata", "version": 1, "text": "fighter \"Zed\"" });
        editor.notify("textDocument/didOpen", json!({ "textDocument": document }));
        editor.request("shutdown", json!(null));
        let is_error = |it: &Value| it["severity"] == 1;
        assert!(!editor.diagnostics[&uri].as_array().unwrap().iter().any(is_error), "{scheme}");
    }
}
