//! Every example in the manual is run. Each page is followed from its top, in an empty folder.
//!
//! | A fenced block | Is |
//! |---|---|
//! | After `<!-- file: NAME -->` or `<!-- add: NAME -->` | Written to a file, or added to it |
//! | After `<!-- from: PATH -->` | Part of that file of the project |
//! | `sh` | Commands that must succeed. Those of `cargo`, `npm` and `web/` are left to CI |
//! | `console` | The same, each after `$`, with its output |
//! | After `<!-- long: FLAGS -->` | The same, but it takes minutes. It is run with the flags added, and need only succeed, unless `KUMITE_LONG` is set |
//! | Begun with `kumite> ` | Lines for the prompt, with its output. Such blocks in a row share a prompt |
//!
//! In output, `...` stands for lines that are left out.

use std::io::{Read, Write};
use std::process::{Command, Stdio};

use itertools::Itertools;

use crate::workbench::{Workbench, in_project};

/// Pages that show only the lines that matter, without marking the gaps.
const ABRIDGED: [&str; 4] = ["docs/game-master.md", "docs/konquest.md", "docs/kingdom-come.md", "docs/forum-rpg.md"];

struct Block<'a> {
    marker: Option<(&'a str, &'a str)>,
    language: &'a str,
    text: String,
}

fn blocks(page: &str) -> Vec<Block<'_>> {
    let pieces = page.split("\n```").tuples().map(|(before, fenced)| {
        let marker =
            before.lines().last().and_then(|line| line.strip_prefix("<!-- ")?.strip_suffix(" -->")?.split_once(": "));
        let (language, text) = fenced.split_once('\n').unwrap();
        Block { marker, language, text: format!("{text}\n") }
    });
    pieces.collect()
}

/// The text of the block that a page writes to a file.
pub fn example(page: &str, file: &str) -> String {
    let page = std::fs::read_to_string(in_project(page)).unwrap();
    blocks(&page).into_iter().find(|block| block.marker == Some(("file", file))).unwrap().text
}

struct Reader<'a> {
    page: &'a str,
    bench: Workbench,
}

impl Reader<'_> {
    fn follow(page: &str) {
        let (reader, text) =
            (Reader { page, bench: Workbench::new() }, std::fs::read_to_string(in_project(page)).unwrap());
        for (is_transcript, run) in &blocks(&text).iter().chunk_by(|block| block.text.starts_with("kumite> ")) {
            if is_transcript {
                reader.converse(&run.map(|block| &block.text).join(""));
            } else {
                run.for_each(|block| reader.obey(block));
            }
        }
    }

    fn obey(&self, Block { marker, language, text }: &Block) {
        match (*marker, *language) {
            (Some(("file", name)), _) => {
                self.bench.write(name, text);
                self.check(name);
            }
            (Some(("add", name)), _) => {
                self.bench.write(name, self.bench.read(name) + text.as_str());
                self.check(name);
            }
            (Some(("from", path)), _) => {
                assert!(
                    std::fs::read_to_string(in_project(path)).unwrap().contains(text),
                    "{} misquotes {path}",
                    self.page
                );
            }
            (None, "sh") => text
                .lines()
                .filter(|line| !["cargo ", "npm ", "web/"].iter().any(|it| line.starts_with(it)))
                .for_each(|line| {
                    self.run(line);
                }),
            (Some(("long", flags)), _) if std::env::var_os("KUMITE_LONG").is_none() => {
                text.lines()
                    .filter_map(|line| line.strip_prefix("$ "))
                    .for_each(|line| drop(self.run(&format!("{line} {flags}"))));
            }
            (None | Some(("long", _)), "console") => {
                for (line, shown) in
                    format!("\n{text}").split("\n$ ").skip(1).map(|it| it.split_once('\n').unwrap_or((it, "")))
                {
                    self.compare(shown.lines(), &self.run(line));
                }
            }
            _ => panic!("{} has an example that nothing runs:\n{text}", self.page),
        }
    }

    /// A pack, or a file of a system, must load and pass its tests as soon as it is shown.
    fn check(&self, name: &str) {
        let root = name.split('/').next().unwrap();
        if root != name || name.ends_with(".kata") {
            self.bench.run(&format!("check {root}")).succeeds();
            self.bench.run(&format!("test {root}")).succeeds();
        }
    }

    /// A command that is shown to fail says `# exits 1`.
    fn run(&self, line: &str) -> String {
        let (command, comment) = line.split_once(" # ").unwrap_or((line, ""));
        let (command, file) = command.split_once(" > ").unwrap_or((command, ""));
        if !file.is_empty() {
            let name = file.trim().trim_start_matches("~/");
            self.bench.write(name, self.bench.shell(command).succeeds().out);
            return String::new();
        }
        let (code, output) = all_output(self.bench.shell_command(command), "");
        assert_eq!(code, Some(comment.contains("exits 1").into()), "{}: {line}\n{output}", self.page);
        output
    }

    /// An open brace continues a typed line.
    fn converse(&self, transcript: &str) {
        let (mut typed, mut shown) = (String::new(), Vec::new());
        for line in transcript.lines() {
            let is_open = typed.matches('{').count() > typed.matches('}').count();
            match line.strip_prefix("kumite> ").or(is_open.then_some(line)) {
                Some(line) => typed += &format!("{line}\n"),
                None if ABRIDGED.contains(&self.page) => shown.extend(["...", line]),
                None => shown.push(line),
            }
        }
        self.compare(shown.into_iter(), &all_output(self.bench.command(""), &typed).1);
    }

    fn compare<'a>(&self, shown: impl Iterator<Item = &'a str>, output: &str) {
        let shown = shown.map(str::trim_end).filter(|line| !line.is_empty()).collect_vec();
        let lines = output.lines().map(str::trim_end).filter(|line| !line.is_empty()).collect_vec();
        let mut at = 0;
        for (index, run) in shown.split(|line| line.trim() == "...").enumerate().filter(|(_, run)| !run.is_empty()) {
            let found =
                lines[at..].windows(run.len()).position(|it| it == run).filter(|&skipped| index > 0 || skipped == 0);
            let miss = || {
                panic!(
                    "{} shows:\n{}\n\nbut the output goes on:\n{}",
                    self.page,
                    run.join("\n"),
                    lines[at..].join("\n")
                )
            };
            at += found.unwrap_or_else(miss) + run.len();
        }
    }
}

/// stdout and stderr together, as a terminal has them.
fn all_output(mut command: Command, input: &str) -> (Option<i32>, String) {
    let (mut reader, writer) = std::io::pipe().unwrap();
    let mut child = command.stdin(Stdio::piped()).stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
    drop(command);
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let mut output = String::new();
    reader.read_to_string(&mut output).unwrap();
    (child.wait().unwrap().code(), output)
}

macro_rules! pages {
    ($($name:ident $page:literal)*) => {
        const PAGES: &[&str] = &[$($page),*];
        $(
            #[test]
            fn $name() {
                Reader::follow($page);
            }
        )*
    };
}

pages! {
    readme "README.md"
    architecture "docs/architecture.md"
    arena "docs/arena.md"
    balance "docs/balance.md"
    bots "docs/bots.md"
    card_game "docs/card-game.md"
    commands "docs/commands.md"
    cookbook "docs/cookbook.md"
    dice "docs/dice.md"
    editors "docs/editors.md"
    fighter "docs/fighter.md"
    forum_rpg "docs/forum-rpg.md"
    game_master "docs/game-master.md"
    install "docs/install.md"
    kingdom_come "docs/kingdom-come.md"
    konquest "docs/konquest.md"
    language "docs/language.md"
    limits "docs/limits.md"
    mcs "docs/mcs.md"
    named_cards "docs/named-cards.md"
    new_system "docs/new-system.md"
    numbers "docs/numbers.md"
    odds "docs/odds.md"
    printing "docs/printing.md"
    scripts "docs/scripts.md"
    sharing "docs/sharing.md"
    speed "docs/speed.md"
    studio "docs/studio.md"
    tuning "docs/tuning.md"
    simulating "docs/simulating.md"
    tutorial "docs/tutorial.md"
    variations "docs/variations.md"
}

#[test]
fn every_page_is_followed_and_listed_and_its_links_lead_somewhere() {
    let readme = std::fs::read_to_string(in_project("README.md")).unwrap();
    let files = walkdir::WalkDir::new(in_project("docs")).into_iter().flatten().map(walkdir::DirEntry::into_path);
    for path in files.filter(|it| it.extension().is_some_and(|it| it == "md")).chain([in_project("README.md")]) {
        let page = path.strip_prefix(in_project("")).unwrap().to_str().unwrap().replace('\\', "/");
        assert!(PAGES.contains(&page.as_str()) || page.starts_with("docs/reference/"), "{page} is not followed");
        assert!(page == "README.md" || readme.contains(&format!("({page})")), "the README does not list {page}");
        let text = std::fs::read_to_string(&path).unwrap();
        let links = text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for link in links.filter(|link| !link.is_empty() && !link.starts_with("http")) {
            assert!(path.with_file_name(link).exists(), "{page} links to {link}");
        }
    }
}
