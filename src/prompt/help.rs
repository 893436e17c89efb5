//! `help`, made from the table of commands and from the loaded rules.

use itertools::Itertools;

use super::commands::{Command, GROUPS, RULE_WORDS};
use super::inspect::{named, shown_names};
use super::line::Line;
use super::state::{CommandResult, Prompt};
use crate::natives::Native;
use crate::packs;
use crate::report::{self, BOLD, columns, paint, wrap};
use crate::ruleset::{Ruleset, ThingId};
use crate::text::{Key, Problem, Span, identifier, listed, nearest};

pub const TOPICS: [&str; 3] = ["rules", "scripts", "tests"];

impl Prompt {
    /// Greets a person, and plays any match up to its first question.
    pub fn begin(&mut self) {
        if self.is_interactive {
            self.greet();
        }
        if self.session.fight().is_ok() {
            self.attempt(Self::play_on);
        }
    }

    fn greet(&mut self) {
        let rules = &self.session.game().rules;
        if self.session.fight().is_ok() {
            self.out.say("Pick a move by number or name. `help` lists the commands; `quit` leaves.");
        } else {
            let fighters: Vec<String> =
                rules.names("fighter").take(2).map(|name| identifier(name).replace('_', "-")).collect();
            let suggestions = [
                [format!("start {} {}", rules.system_name(), fighters.join(" ")), "play against a bot".into()],
                ["list fighter".into(), "see who else there is".into()],
                ["help rules".into(), "try a house rule".into()],
                ["help".into(), "see every command; Tab completes".into()],
            ];
            self.out.say(&format!("Kumite {}. To begin, type:", env!("CARGO_PKG_VERSION")));
            self.out.print(&columns("  ", &suggestions.map(|[line, about]| [paint(BOLD, line), about])));
            self.out.say(&format!("The systems are {}.", listed(packs::system_names(), "and")));
        }
        self.offer_unsaved();
    }

    pub(super) fn help(&mut self, line: &Line) -> CommandResult {
        let game = self.session.game();
        let text = match line.name().to_lowercase().as_str() {
            "" => overview(&game.rules),
            word if word == "rules" || RULE_WORDS.contains(&word) => house_rules(&game.rules),
            "scripts" => natives(game.natives.iter()),
            "tests" => columns(
                "",
                &crate::scenario::STEPS.map(|(name, _, about)| [paint(BOLD, format!("{name}:")), about.into()]),
            ),
            word => self.about(word)?,
        };
        self.out.print(&text);
        Ok(())
    }

    /// Everything that goes by a name: things, commands and functions.
    fn about(&self, word: &str) -> Result<String, Problem> {
        let (game, key) = (self.session.game(), Key::of(word));
        let rules = &game.rules;
        let mut things = named(rules, word);
        if let Some(command) = rules.find("command", word) {
            things = vec![command];
        } else if things.is_empty() {
            let uses = rules.read_keywords(&Span::loose("", word), None).unwrap_or_default();
            things = uses.iter().filter(|used| !used.implied).map(|used| used.keyword).collect();
        }
        let mut parts = Vec::new();
        for id in things {
            parts.push(if rules.is_a(id, "command") {
                declared_command(rules, id)
            } else {
                report::show_text(game, id)?
            });
        }
        parts.extend(
            Command::named(word)
                .map(|command| wrap("", &paint(BOLD, command.usage)) + wrap("  ", command.about).as_str()),
        );
        // `help menu` lists all of a menu's functions, unless the word means something else too.
        let is_on_it = |native: &Native| {
            parts.is_empty() && native.signature.split(['.', '(', ' ']).take(2).any(|part| key.is(part))
        };
        let functions = natives(
            game.natives
                .iter()
                .filter(|native| (!native.name().is_empty() && key.is(native.name())) || is_on_it(native)),
        );
        parts.extend(Some(functions).filter(|text| !text.is_empty()));
        if parts.is_empty() {
            let guess = nearest(word, shown_names(rules).chain(Command::all().map(|it| it.name())).chain(TOPICS));
            let help =
                guess.map_or("`list keyword` shows every keyword".into(), |guess| format!("did you mean `{guess}`?"));
            return Err(Problem::new(format!("there is no help for `{word}`")).help(help));
        }
        Ok(parts.join("\n"))
    }
}

fn declared_command(rules: &Ruleset, id: ThingId) -> String {
    rules.usage(id).iter().map(|usage| wrap("  ", &paint(BOLD, usage))).join("")
        + wrap("      ", &rules.about(id)).as_str()
}

fn overview(rules: &Ruleset) -> String {
    let group = |(title, commands): &(&str, &[Command])| {
        let rows = commands.iter().map(|it| [format!("{:<25}", it.usage), it.about.into()]).collect_vec();
        format!("{}\n{}", paint(BOLD, title), columns("  ", &rows))
    };
    let declared = rules.all("command").iter().map(|&id| declared_command(rules, id)).join("");
    let declared = if declared.is_empty() {
        declared
    } else {
        format!("{}\n{declared}", paint(BOLD, format!("In {}", rules.system_name())))
    };
    GROUPS.iter().map(group).join("") + declared.as_str() + "Also: `help rules`, `help scripts` and `help tests`.\n"
}

fn natives<'a>(natives: impl Iterator<Item = &'a Native>) -> String {
    let natives = natives.unique_by(|native| native.signature).chunk_by(|native| native.topic);
    let entry = |native: &Native| format!("  {}\n{}", native.signature, wrap("      ", native.about));
    natives
        .into_iter()
        .map(|(topic, natives)| format!("{}\n{}", paint(BOLD, topic), natives.map(entry).join("")))
        .join("")
}

/// Examples that work as they stand, because they are made from the loaded system.
fn house_rules(rules: &Ruleset) -> String {
    let mut examples = Vec::new();
    if let Some((name, (value, _))) = rules.names("option").zip(&rules.options).next() {
        examples.push(format!("set {name} = {}", rules.show(value)));
    }
    let own = rules.all("fighter").iter().flat_map(|&fighter| rules[fighter].children.iter().copied()).nth(1);
    if let Some(id) = own {
        let fields = rules.kinds[rules[id].kind].fields.iter().zip(&rules[id].fields);
        let field = fields
            .filter_map(|(def, entries)| Some(format!("{}: {}", def.name, rules.show(&entries.first()?.value))))
            .next();
        examples.extend(field.map(|field| format!("change {} {{ {field} }}", rules.title(id))));
        examples.push(format!("remove {}", rules.title(id)));
    }
    if let Some(health) = rules.guide.health {
        examples.push(format!(
            "rule \"Recovery\" {{ on turn_start(me) {{ me.{} += 1; }} }}",
            identifier(rules.name(rules.values[health].thing))
        ));
    }
    let intro = "Type a house rule just as you would write it in a file. An open brace lets it run over several lines. For example:";
    let outro = "`rules` lists them, `off` and `on` switch them, `undo` takes one back, and `export FILE` keeps them as a pack. \
                 `options`, `list event` and `list phase` show what there is to set, hear and replace.";
    wrap("", intro)
        + examples.iter().map(|example| format!("  {}\n", paint(BOLD, example))).join("").as_str()
        + wrap("", outro).as_str()
}
