//! Lines from a pipe or a file.

use std::io::{BufRead, ErrorKind};
use std::time::Duration;

use super::console::Console;
use super::repl::Repl;
use crate::files;
use crate::prompt::is_unfinished;
use crate::text::{Decoder, Problem};

/// Saving takes longer as a match grows. While more lines are waiting, it is put off until they have
/// had this many times as long as the last save took.
const WORK_FOR_EACH_SAVE: u32 = 10;

pub(super) fn read_all(repl: &mut Repl) -> Result<(), Problem> {
    let (mut input, mut decoder) = (std::io::stdin().lock(), Decoder::default());
    let (mut unread, mut entry, mut next_save) = (String::new(), String::new(), Duration::ZERO);
    loop {
        // Reading may wait, perhaps for a program that wants to see the output first.
        repl.save_and_show();
        let bytes = match input.fill_buf() {
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            read => read.map_err(|error| Problem::new(format!("cannot read a line: {error}")))?,
        };
        let (length, is_last, searched) = (bytes.len(), bytes.is_empty(), unread.len());
        unread += &decoder.feed(bytes, is_last);
        input.consume(length);
        let whole =
            if is_last { unread.len() } else { unread[searched..].rfind('\n').map_or(0, |at| searched + at + 1) };
        for line in unread.drain(..whole).as_str().lines().flat_map(|line| line.split('\r')) {
            if decoder.has_failed && line.contains(char::REPLACEMENT_CHARACTER) {
                repl.prompt.fail(&Problem::new("cannot read a line: it is not UTF-8 text").into());
                continue;
            }
            entry = entry + line + "\n";
            if !is_unfinished(&entry) {
                repl.enter(&std::mem::take(&mut entry));
            }
            let now = files::now();
            if now >= next_save || repl.prompt.autosave.is_none() {
                repl.save_and_show();
                next_save = files::now() + (files::now() - now) * WORK_FOR_EACH_SAVE;
            }
            if repl.is_done || Console::has_failed() {
                return Ok(());
            }
        }
        if is_last {
            repl.enter(&entry);
            return Ok(());
        }
    }
}
