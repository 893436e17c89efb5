//! Making moves, and showing the match.

use itertools::Itertools;

use super::commands::Command;
use super::line::Line;
use super::options::{read_seed, take_flag};
use super::state::{CommandResult, Prompt};
use crate::game::Match;
use crate::record::{Edit, Shape};
use crate::report::{self, BOLD, Markup};
use crate::session::{Act, Moment, Player};
use crate::state::Seat;
use crate::text::{Problem, listed, unquoted};

impl Prompt {
    pub(super) fn answer(&mut self, typed: &str) -> CommandResult {
        let fight = self.session.fight()?;
        let choice = fight
            .pending()
            .ok_or_else(|| Problem::new("the match is over").help("`undo` goes back, and `start` plays again"))?;
        self.require_handover_done()?;
        if self.waits_for_bot() {
            let name = fight.state().name(choice.seat);
            return Err(Problem::new(format!("it is for {name}'s bot to decide"))
                .help("`moves` plays on to your next decision")
                .into());
        }
        let is_quoted_whole = matches!(choice.shape, Shape::One | Shape::Text);
        self.session.say(if is_quoted_whole { unquoted(typed) } else { typed }, self.asks_how_to_pay)?;
        self.play_on()
    }

    pub(super) fn require_handover_done(&self) -> Result<(), Problem> {
        if self.is_handing_over { Err(Problem::new("the next player must press Enter first")) } else { Ok(()) }
    }

    /// Whether people are taking turns at this keyboard, and keeping secrets from each other.
    fn is_shared(&self) -> bool {
        let is_fight = self.session.fight().is_ok_and(|fight| fight.setup.task.is_none());
        let people = self.session.players().iter().filter(|&player| *player == Player::Human).count();
        let is_a_decision = self.session.to_decide() == Some(&Player::Human) && !self.session.waits_for_die();
        self.is_interactive && !self.is_solo && is_fight && people > 1 && is_a_decision
    }

    /// Whether an entry may be an answer that the next player must not find in the history.
    pub fn is_secret(&self, entry: &str) -> bool {
        self.is_shared() && Command::named(&Line::new(entry).command).is_none() && !entry.contains(['{', '='])
    }

    fn humans(&self) -> Vec<Seat> {
        let seats = self.session.fight().into_iter().flat_map(|fight| fight.state().fighters());
        seats.filter(|&seat| *self.session.player(seat) == Player::Human).collect()
    }

    /// Whether the pending choice is a bot's, and someone is playing who must not see it.
    pub(super) fn waits_for_bot(&self) -> bool {
        matches!(self.session.to_decide(), Some(Player::Bot(_))) && !self.humans().is_empty()
    }

    /// Whose eyes the match is shown through. With only bots playing, nothing is hidden.
    pub(super) fn viewer(&self) -> Option<Seat> {
        let (humans, asked) = (self.humans(), self.session.fight().ok()?.pending().map(|choice| choice.seat));
        asked.filter(|seat| humans.contains(seat)).or(self.viewer).or(humans.first().copied())
    }

    /// Lets the bots reply, where a person is playing, and shows what came of it.
    pub(super) fn play_on(&mut self) -> CommandResult {
        if !self.humans().is_empty() {
            let played = self.session.let_bots_play(&self.trainer);
            self.is_stalled = played.is_err();
            played?;
        }
        self.show_progress()
    }

    /// Shows where play has come to, and finishes a task that has just ended.
    fn show_progress(&mut self) -> CommandResult {
        self.show_position()?;
        let fight = self.session.fight()?;
        if fight.setup.task.is_some() && fight.outcome().is_some() { self.finish_task() } else { Ok(()) }
    }

    /// What an empty line does.
    pub fn carry_on(&mut self) -> CommandResult {
        if std::mem::take(&mut self.is_handing_over) {
            self.viewer = self.viewer();
            return self.show_position();
        }
        match self.session.to_decide() {
            Some(Player::Bot(_)) if self.humans().is_empty() => {
                self.session.auto(None, &self.trainer).and_then(|()| self.show_position())
            }
            Some(Player::Bot(_)) => self.play_on(),
            _ if self.session.waits_for_die() => self.answer(""),
            _ => Ok(()),
        }
    }

    pub(super) fn show_new_log(&mut self) {
        let history = self.session.history();
        if let (0, Ok(fight)) = (self.moments_told, self.session.fight())
            && fight.setup.task.is_none()
        {
            let sides = (0..fight.state().sides()).map(|side| fight.state().side_name(side)).join(" against ");
            self.out.say(&format!("{sides}, with seed {}.", fight.setup.seed));
        }
        let lines = history.iter().skip(self.moments_told).flat_map(|moment| &moment.news.log);
        self.out.print(&lines.map(|line| Markup::Text.line(line)).join(""));
        self.moments_told = history.len();
    }

    pub(super) fn show_position(&mut self) -> CommandResult {
        if self.session.fight()?.setup.task.is_some() || self.session.waits_for_die() {
            self.is_handing_over = false;
            self.show_new_log();
            return if self.session.to_decide().is_some() { self.show_choice() } else { Ok(()) };
        }
        let viewer = self.viewer();
        let side = |seat: Seat| self.session.fight().map_or(0, |fight| fight.state().side(seat));
        self.is_handing_over = self.is_shared() && self.viewer.map(side) != viewer.map(side);
        let is_first_handover = self.viewer.is_none();
        if self.is_handing_over && self.viewer.take().is_some() {
            self.out.clear_screen();
        }
        self.show_new_log();
        let fight = self.session.fight()?;
        if let Some(next) = viewer.filter(|_| self.is_handing_over) {
            self.out.say(&format!("Pass the keyboard to {}, then press Enter.", fight.state().name(next)));
            if is_first_handover {
                self.out.say("If you play every side yourself, type `solo`.");
            }
            return Ok(());
        }
        self.viewer = viewer;
        self.out.print(&format!("\n{}", board(fight, viewer)?));
        self.show_choice()
    }

    pub(super) fn show_choice(&mut self) -> CommandResult {
        let fight = self.session.fight()?;
        match fight.pending().map(|choice| (fight.state().name(choice.seat), choice)) {
            Some((name, _)) if self.waits_for_bot() => {
                self.out.say(&format!("{name}'s bot is to decide. Enter or `moves` plays on."))
            }
            Some((name, choice)) => {
                self.out.print(&report::choice_list((choice.seat != fight.state().table()).then_some(name), choice))
            }
            None => {
                self.out.print(&verdict(fight));
                if self.is_interactive {
                    self.out.say("`start` plays again, `undo` goes back, and `quit` leaves.");
                }
            }
        }
        Ok(())
    }

    pub(super) fn moves(&mut self, _: &Line) -> CommandResult {
        self.require_handover_done()?;
        if self.waits_for_bot() { self.carry_on() } else { self.show_choice() }
    }

    pub(super) fn state(&mut self, line: &Line) -> CommandResult {
        const FLAGS: [&str; 2] = ["--json", "--all"];
        if let Some(odd) = line.words.iter().find(|word| !FLAGS.contains(&word.as_str())) {
            return Err(Problem::unknown("flag", odd, FLAGS).into());
        }
        let [as_json, shows_all] = FLAGS.map(|flag| line.words.iter().any(|word| word == flag));
        if !as_json && self.session.is_between_matches() {
            return self.show_campaign();
        }
        let fight = self.session.fight()?;
        let viewer =
            if self.is_handing_over { Some(fight.state().table()) } else { self.viewer() }.filter(|_| !shows_all);
        if as_json {
            self.out.json(report::state_json(fight, viewer));
        } else {
            self.out.print(&format!("Turn {}\n{}", fight.state().turn, board(fight, viewer)?));
            self.out.print(&verdict(fight));
        }
        Ok(())
    }

    pub(super) fn auto(&mut self, line: &Line) -> CommandResult {
        let (count, bot) = match line.words.first().map(String::as_str) {
            Some("all") => (usize::MAX, line.words.get(1)),
            Some(word) if word.starts_with(char::is_alphabetic) => (1, line.words.first()),
            _ => (line.count()?.unwrap_or(1), line.words.get(1)),
        };
        self.session.auto(bot.map(String::as_str), &self.trainer)?;
        for _ in 1..count {
            if self.session.to_decide().is_none() {
                break;
            }
            self.session.auto(bot.map(String::as_str), &self.trainer)?;
        }
        self.show_progress()
    }

    pub(super) fn pay(&mut self, line: &Line) -> CommandResult {
        match line.name().to_lowercase().as_str() {
            "ask" => self.asks_how_to_pay = true,
            "auto" => self.asks_how_to_pay = false,
            "" => {}
            other => return Err(Problem::unknown("way to pay", other, ["ask", "auto"]).into()),
        }
        self.out.say(match self.asks_how_to_pay {
            true => "From your next move, you are asked how to pay and what to spend. `pay auto` ends that.",
            false => {
                "Kumite pays for you: exact cards first, then conversions, then wild cards. `pay ask` lets you choose."
            }
        });
        Ok(())
    }

    pub(super) fn solo(&mut self, line: &Line) -> CommandResult {
        self.is_solo = match line.name().to_lowercase().as_str() {
            "" | "on" => true,
            "off" => false,
            other => return Err(Problem::unknown("setting", other, ["on", "off"]).into()),
        };
        self.out.say(match self.is_solo {
            true => "You play every human side: no handing over and no clearing. `solo off` ends that.",
            false => "The keyboard is handed over between human sides.",
        });
        if self.is_handing_over { self.show_position() } else { Ok(()) }
    }

    pub(super) fn undo(&mut self, line: &Line) -> CommandResult {
        let undone = summary(self.session.undo(line.count()?)?);
        self.out.say(&format!("Took back {undone}."));
        self.moments_told = self.session.history().len();
        if self.session.fight().is_ok() { self.show_position() } else { Ok(()) }
    }

    pub(super) fn redo(&mut self, line: &Line) -> CommandResult {
        let redone = summary(self.session.redo(line.count()?)?);
        self.out.say(&format!("Redid {redone}."));
        self.moments_told = self.session.history().len();
        if self.session.fight().is_ok() { self.show_position() } else { Ok(()) }
    }

    pub(super) fn branch(&mut self, line: &Line) -> CommandResult {
        let seed = line.words.iter().find(|word| *word != "--seed").map(|word| read_seed(word));
        let seed = seed.transpose()?.unwrap_or_else(|| self.host.fresh_seed());
        self.session.edit(Edit::Reseed(seed))?;
        self.out.say(&format!("From here on the dice come from seed {seed}."));
        Ok(())
    }

    pub(super) fn log(&mut self, line: &Line) -> CommandResult {
        let last_fight = self.session.last_fight()?;
        let (words, round) = take_flag(line, "--round")?;
        let markup = words.first().map(|word| {
            Markup::named(word.trim_start_matches('-')).ok_or_else(|| Problem::unknown("format", word, Markup::NAMES))
        });
        let markup = markup.transpose()?.unwrap_or_default();
        let text = match round {
            Some(round) => report::round_transcript(&last_fight, markup, &round)?,
            None => report::transcript(&last_fight, markup),
        };
        match words.get(1..).unwrap_or_default() {
            [] => self.out.print(&text),
            words => {
                let path = self.new_file(words, "txt")?;
                self.host.write_text(
                    path.as_ref(),
                    &text.replace(&format!("{BOLD}"), "").replace(&format!("{BOLD:#}"), ""),
                )?;
                self.out.say(&format!("Wrote {path}."));
            }
        }
        Ok(())
    }
}

fn board(fight: &Match, viewer: Option<Seat>) -> Result<String, Problem> {
    let picture = fight.picture(viewer)?.into_iter().map(|line| format!("  {line}\n"));
    Ok([report::board(&fight.state().view(viewer))].into_iter().chain(picture).collect())
}

fn verdict(fight: &Match) -> String {
    report::verdict(fight).map(|line| Markup::Text.line(&line)).unwrap_or_default()
}

/// `2 decisions and 1 change of rules`
fn summary(moments: &[Moment]) -> String {
    let sort = |moment: &Moment| match moment.act {
        Act::Answer { .. } => ("decision", "decisions"),
        Act::Edit(_) => ("edit", "edits"),
        Act::Begin => ("command", "commands"),
        Act::Rules => ("change of rules", "changes of rules"),
    };
    let counts = moments.iter().map(sort).sorted().dedup_with_count();
    listed(counts.map(|(count, (one, many))| format!("{count} {}", if count == 1 { one } else { many })), "and")
}
