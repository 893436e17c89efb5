//! Writing files and stdout: links, failures, interruptions, and two writers at once.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::process::{Child, ChildStdout, Stdio};

use crate::workbench::{PROGRAM, Workbench};

const SAVE: &str = "play arena goro jax --bots greedy,greedy --seed 1 --save";

/// A piped prompt that stays open between lines.
struct Running(Child, BufReader<ChildStdout>);

impl Running {
    fn start(bench: &Workbench, arguments: &str) -> Self {
        let mut command = bench.command(arguments);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        Self(child, output)
    }

    /// Returns once the lines have been answered.
    fn type_in(&mut self, lines: &str) -> &mut Self {
        writeln!(self.0.stdin.as_mut().unwrap(), "{lines}\nroll 7d1").unwrap();
        (&mut self.1).lines().find(|line| line.as_ref().unwrap().starts_with("7d1")).unwrap().unwrap();
        self
    }

    fn crash(mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }

    /// Returns its stderr.
    fn leave(self) -> String {
        String::from_utf8(self.0.wait_with_output().unwrap().stderr).unwrap()
    }
}

fn names(bench: &Workbench) -> Vec<String> {
    let entries = fs::read_dir(bench.path("")).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<String> = entries.filter(|name| name != ".home").collect();
    names.sort();
    names
}

#[test]
fn a_campaign_has_one_writer_and_a_crash_frees_it() {
    let bench = Workbench::new();
    let mut first = Running::start(&bench, "");
    first.type_in("system forum-rpg\ncampaign c.json\naward 20 EXP to Corin");
    symlink("c.json", bench.path("link.json")).unwrap();
    for lines in ["campaign c.json", "campaign link.json", "start arena goro jax\nlog text c.json --force"] {
        bench.type_in(lines).fails(&["is in use"]);
    }
    first.type_in("campaign ./c.json\naward 30 EXP to Corin");
    first.crash();
    assert_eq!(names(&bench), ["c.json", "link.json"]);
    bench.type_in("campaign c.json\neval say(`EXP is ${corin.exp}.`)").succeeds().says(&["EXP is 50."]);
}

#[test]
fn leaving_a_campaign_saves_it_and_frees_it() {
    for leave in ["campaign close", "system arena", "campaign other.json"] {
        let bench = Workbench::new();
        let mut first = Running::start(&bench, "");
        first.type_in(&format!("system forum-rpg\ncampaign c.json\naward 20 EXP to Corin\n{leave}"));
        bench.type_in("campaign c.json\neval say(`EXP is ${corin.exp}.`)").succeeds().says(&["EXP is 20."]);
        assert_eq!(first.leave(), "");
    }
}

#[test]
fn a_campaign_that_another_program_has_changed_is_left_alone() {
    let bench = Workbench::new();
    bench.type_in("system forum-rpg\ncampaign theirs.json\naward 20 EXP to Aldric").succeeds();
    let mut prompt = Running::start(&bench, "");
    prompt.type_in("system forum-rpg\ncampaign c.json");
    fs::copy(bench.path("theirs.json"), bench.path("c.json")).unwrap();
    prompt.type_in("award 30 EXP to Corin");
    assert!(prompt.leave().contains("changed by another program"));
    assert_eq!(bench.read("c.json"), bench.read("theirs.json"));
}

#[test]
fn a_save_has_one_writer_and_holds_all_that_was_shown_before_a_crash() {
    let bench = Workbench::new();
    let mut first = Running::start(&bench, "play arena goro jax --bots human,human --set turn_limit=500 --save s.json");
    first.type_in(&format!("save ./s.json\n{}", "pass\n".repeat(200)));
    bench.run(&format!("{SAVE} s.json")).fails(&["s.json is in use"]);
    bench.type_in("load s.json\nsave s.json --force").fails(&["s.json is in use"]);
    first.crash();
    bench.run("replay s.json").succeeds().warns(&["Verified 200 decisions"]);
}

#[test]
fn a_save_that_has_moved_on_since_it_was_loaded_is_replaced_only_by_force() {
    let bench = Workbench::new();
    bench.type_in("start arena goro jax --bots human,human\nsave s.json").succeeds();
    let [mut slow, mut forceful] = [(); 2].map(|()| Running::start(&bench, ""));
    slow.type_in("load s.json\npass");
    forceful.type_in("load s.json\npass");
    bench.type_in("load s.json\npass\nsave s.json\npass\npass\nsave s.json").succeeds();
    slow.type_in("save ./s.json");
    assert!(slow.leave().contains("saved from somewhere else"));
    bench.run("replay s.json").succeeds().warns(&["Verified 3 decisions"]);
    forceful.type_in("save s.json --force");
    assert_eq!(forceful.leave(), "");
    bench.run("replay s.json").succeeds().warns(&["Verified 1 decisions"]);
}

#[test]
fn a_link_stays_and_its_target_keeps_its_mode() {
    let bench = Workbench::new();
    bench.pack("p.kata", "");
    for (command, name) in [(SAVE, "s.json"), ("sheet arena goro -o", "s.html"), ("pack p.kata -o", "s.zip")] {
        let real = bench.write(&format!("real/{name}"), "").path(&format!("real/{name}"));
        fs::set_permissions(&real, fs::Permissions::from_mode(0o600)).unwrap();
        symlink(format!("real/{name}"), bench.path(name)).unwrap();
        bench.run(&format!("{command} {name}")).succeeds();
        let written = fs::metadata(real).unwrap();
        assert!(bench.path(name).is_symlink() && written.len() > 0 && written.permissions().mode() & 0o777 == 0o600);
    }
    symlink("not-yet.json", bench.path("dangling.json")).unwrap();
    bench.run(&format!("{SAVE} dangling.json")).succeeds();
    bench.run("replay not-yet.json").succeeds();
    symlink("loop.json", bench.path("loop.json")).unwrap();
    bench.run(&format!("{SAVE} loop.json")).fails(&["cannot write loop.json"]);
}

#[test]
fn a_named_pipe_is_written_to_and_not_replaced() {
    let bench = Workbench::new();
    let pipe = bench.path("pipe");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let reader = std::thread::spawn(|| fs::read_to_string(pipe).unwrap());
    bench.run("sheet arena goro -o pipe").succeeds();
    assert!(fs::metadata(bench.path("pipe")).unwrap().file_type().is_fifo());
    assert_eq!(reader.join().unwrap(), bench.run("sheet arena goro").out);
}

#[test]
fn a_killed_write_leaves_the_old_file_and_the_next_clears_up() {
    let bench = Workbench::new();
    bench.write("deck.html", "old");
    for command in ["sheet arena --deck -o deck.html", "new system mine --from arena"] {
        let mut limited = std::process::Command::new("sh");
        limited.args(["-c", &format!("ulimit -c 0; ulimit -f 4; exec \"$0\" {command}"), PROGRAM]);
        assert!(!limited.current_dir(bench.path("")).output().unwrap().status.success());
    }
    assert_eq!(bench.read("deck.html"), "old");
    bench.run("sheet arena --deck -o deck.html").succeeds();
    bench.run("new system mine --from arena").succeeds();
    assert_eq!(names(&bench), ["deck.html", "mine"]);
}

#[cfg(target_os = "linux")]
#[test]
fn stdout_that_cannot_be_written_is_an_error_in_every_command() {
    let bench = Workbench::new();
    bench.pack("p.kata", "set  finish_at=3").write("t.csv", "fighter,name,cost,effect\nZed,Poke,1P,1 Dam\n");
    bench.write("lines", "roll d6\n").run(&format!("{SAVE} s.json")).succeeds();
    let commands = "; --help; --version; help sim; odds d6 --help; play arena goro jax --bots greedy,greedy --json; \
        replay s.json; sim arena goro jax -n 1; compare arena goro jax -n 1 --with p.kata; \
        sweep arena goro jax -n 1 --over finish_at=0..1; odds d6; list arena fighter; show arena fighter goro; \
        check p.kata; test p.kata; diff p.kata; pack p.kata; fmt p.kata; import arena t.csv; packs list; \
        new pack arena N; sheet arena goro; completions bash; man";
    for command in commands.split(';') {
        let (input, full) = (File::open(bench.path("lines")).unwrap(), File::options().write(true).open("/dev/full"));
        let ran = bench.command(command).stdin(input).stdout(full.unwrap()).output().unwrap();
        assert_eq!(ran.status.code(), Some(1), "{command}");
        assert!(String::from_utf8_lossy(&ran.stderr).contains("cannot write to standard output"), "{command}");
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    for command in ["sheet arena goro", "list arena fighter --json", "--help"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ran = Workbench::new().command(command).stdout(writer).output().unwrap();
        assert_eq!((ran.status.code(), ran.stderr.len()), (Some(0), 0), "{command}");
    }
}
