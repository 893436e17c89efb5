//! The examples in the manual are run.

use std::io::{Read, Write};
use std::process::Stdio;

use crate::workbench::{Workbench, in_project};

/// Each fenced block of a page, with the line before it.
fn blocks(page: &str) -> Vec<(String, String)> {
    let text = std::fs::read_to_string(in_project(page)).unwrap();
    let pieces: Vec<&str> = text.split("\n```").collect();
    let block = |pair: &[&str]| {
        (pair[0].lines().last().unwrap_or_default().to_owned(), format!("{}\n", pair[1].split_once('\n').unwrap().1))
    };
    pieces.chunks_exact(2).map(block).collect()
}

fn file_named(marker: &str) -> Option<&str> {
    marker.strip_prefix("<!-- file: ")?.strip_suffix(" -->")
}

/// Splits a transcript into what is typed and what is shown. An open brace continues a typed line.
fn split_transcript(transcript: &str) -> (String, Vec<&str>) {
    let (mut typed, mut shown) = (String::new(), Vec::new());
    for line in transcript.lines() {
        match line
            .strip_prefix("kumite> ")
            .or((typed.matches('{').count() > typed.matches('}').count()).then_some(line))
        {
            Some(line) => typed += &format!("{line}\n"),
            None => shown.extend(Some(line.trim_end()).filter(|line| !line.is_empty())),
        }
    }
    (typed, shown)
}

/// Types a page's transcripts into one REPL, and requires the output shown. `...` skips lines.
fn follow(page: &str) -> Workbench {
    let (bench, blocks) = (Workbench::new(), blocks(page));
    for (name, text) in blocks.iter().filter_map(|(marker, text)| Some((file_named(marker)?, text))) {
        bench.write(name, text);
    }
    let transcript: String =
        blocks.iter().map(|(_, text)| text.as_str()).filter(|text| text.starts_with("kumite> ")).collect();
    let (typed, shown) = split_transcript(&transcript);
    assert!(!shown.is_empty(), "{page} has no transcript");

    let (mut reader, writer) = std::io::pipe().unwrap();
    let mut repl =
        bench.command("").stdin(Stdio::piped()).stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
    repl.stdin.take().unwrap().write_all(typed.as_bytes()).unwrap();
    let mut output = String::new();
    reader.read_to_string(&mut output).unwrap();
    repl.wait().unwrap();

    let lines: Vec<&str> = output.lines().map(str::trim_end).filter(|line| !line.is_empty()).collect();
    let mut at = 0;
    for (index, run) in shown.split(|line| line.trim() == "...").enumerate().filter(|(_, run)| !run.is_empty()) {
        let found = lines[at..]
            .windows(run.len())
            .position(|window| window == run)
            .filter(|&skipped| index > 0 || skipped == 0);
        at += found.unwrap_or_else(|| {
            panic!("{page} shows:\n{}\n\nbut from there the output is:\n{}", run.join("\n"), lines[at..].join("\n"))
        }) + run.len();
    }
    bench
}

#[test]
fn the_readme_shows_real_play() {
    follow("README.md");
}

#[test]
fn the_house_rule_tutorial_is_a_true_transcript() {
    follow("docs/tutorial.md").run("check mercy.kata").succeeds();
}

/// A game's page shows only the lines that matter, so each must appear, in order.
#[test]
fn each_game_s_page_shows_real_play() {
    let mut transcripts = 0;
    for page in ["arena", "konquest", "mcs", "kingdom-come", "forum-rpg"] {
        let blocks = blocks(&format!("docs/{page}.md"));
        let transcript: String =
            blocks.iter().map(|(_, text)| text.as_str()).filter(|text| text.starts_with("kumite> ")).collect();
        transcripts += usize::from(!transcript.is_empty());
        let (typed, shown) = split_transcript(&transcript);
        let ran = Workbench::new().type_in(typed);
        let mut output = ran.out.lines().map(str::trim_end);
        for line in shown.into_iter().filter(|line| line.trim() != "...") {
            assert!(output.any(|it| it == line), "{page} shows `{line}`, but the output is:\n{}\n{}", ran.out, ran.err);
        }
    }
    assert!(transcripts >= 3);
}

#[test]
fn the_language_reference_has_examples_that_load_and_pass() {
    let bench = Workbench::new();
    let examples: String = blocks("docs/language.md")
        .iter()
        .filter(|(marker, _)| marker == "<!-- tested -->")
        .map(|(_, text)| text.as_str())
        .collect();
    assert!(bench.write("p.kata", examples).run("test p.kata").succeeds().out.starts_with("ok"));
    bench.run("check p.kata").says(&["no problems"]);
}

#[test]
fn the_system_tutorial_works_at_every_step() {
    let (bench, blocks) = (Workbench::new(), blocks("docs/new-system.md"));
    bench.run("new system dojo").succeeds();
    let steps: Vec<_> = blocks.iter().filter_map(|(marker, text)| Some((file_named(marker)?, text))).collect();
    assert!(steps.len() > 2);
    for (name, text) in steps {
        bench.write(&format!("dojo/{name}"), text).run("check dojo").succeeds();
        bench.run("test dojo").succeeds();
    }
}
