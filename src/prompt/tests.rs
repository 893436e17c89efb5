//! The prompt with no terminal and no disk.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::host::{Host, OwnedFile};
use super::output::{Output, Request};
use super::state::Prompt;
use crate::packs::{Listing, Storage, Stream};
use crate::text::Problem;

/// Files in memory, with no folders.
#[derive(Clone, Default)]
struct Memory(Rc<RefCell<BTreeMap<PathBuf, Vec<u8>>>>);

impl Storage for Memory {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Stream>> {
        Ok(Box::new(Cursor::new(self.0.borrow().get(path).ok_or(io::ErrorKind::NotFound)?.clone())))
    }

    fn exists(&self, path: &Path) -> bool {
        self.0.borrow().contains_key(path)
    }

    fn is_folder(&self, _: &Path) -> bool {
        false
    }

    fn files_in(&self, _: &Path) -> Vec<PathBuf> {
        self.0.borrow().keys().cloned().collect()
    }

    fn walk(&self, _: &Path) -> Listing {
        Box::new(std::iter::empty())
    }

    fn library_folder(&self) -> Option<PathBuf> {
        None
    }
}

impl Host for Memory {
    fn lock(&self, path: &Path) -> Result<Rc<dyn OwnedFile>, Problem> {
        Ok(Rc::new((self.clone(), path.to_owned())))
    }

    fn fresh_seed(&self) -> u64 {
        42
    }

    fn home_folder(&self) -> Option<PathBuf> {
        None
    }

    fn lasting_name(&self, name: &str) -> String {
        name.to_owned()
    }
}

impl OwnedFile for (Memory, PathBuf) {
    fn is_at(&self, path: &Path) -> bool {
        self.1 == path
    }

    fn read(&self) -> Result<Option<String>, Problem> {
        Ok(self.0.read_text(&self.1).ok())
    }

    fn write(&self, bytes: &[u8]) -> Result<(), Problem> {
        self.0.0.borrow_mut().insert(self.1.clone(), bytes.to_vec());
        Ok(())
    }
}

/// What a new prompt shows for these lines.
fn shown(host: &Memory, lines: &[&str]) -> String {
    let mut prompt = Prompt::blank(Rc::new(host.clone())).unwrap();
    lines.iter().for_each(|line| assert!(prompt.enter(line).is_none()));
    let text = |output| match output {
        Output::Text(text) => text,
        Output::Problems(problems) => problems.to_string(),
        Output::Json(_) | Output::ClearScreen => String::new(),
    };
    prompt.take_output().into_iter().map(text).collect()
}

#[test]
fn rules_and_matches_go_through_the_host() {
    let host = Memory::default();
    shown(&host, &["fighter \"Zed\"", "export zed"]);
    let started = shown(&host, &["start arena zed goro --with=zed --bots human,human", "pass", "save s.json"]);
    assert!(started.contains("Zed against Goro, with seed 42."), "{started}");
    assert!(shown(&host, &["load s.json"]).contains("verified its 1 decisions"));
}

#[test]
fn a_slip_in_the_flags_of_start_is_named() {
    for (flags, words) in [
        ("--sed 1", "did you mean `--seed`?"),
        ("--seed", "a value must follow it"),
        ("--with --seed 1", "a value must follow it"),
        ("--seed x", "a seed is a whole number"),
        ("--first 0", "a number from 1 up"),
        ("--set finish_at", "OPTION=VALUE"),
    ] {
        let text = shown(&Memory::default(), &[&format!("start arena goro jax {flags}")]);
        assert!(text.contains(words), "{text}");
    }
}

#[test]
fn what_only_a_front_end_can_do_is_requested() {
    let mut prompt = Prompt::blank(Rc::new(Memory::default())).unwrap();
    assert!(matches!(prompt.enter("sim goro"), Some(Request::Experiment(line)) if line.words == ["goro"]));
    assert!(matches!(prompt.enter("exit"), Some(Request::Quit)));
}
