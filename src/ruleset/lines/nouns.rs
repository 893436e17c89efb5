//! Who and what a sentence speaks of: fighters, values, statuses and sorts of move.

use super::operands::{Filter, Tally, Term, Who};
use super::reader::{Antecedent, Reader};
use crate::ruleset::{Holder, Ruleset, ThingId};

const FIGHTERS: [(&str, Who); 16] = [
    ("its|the bearer|owner|user", Who::You),
    ("the|your|that foe|opponent|enemy", Who::Foe),
    ("foe|opponent", Who::Foe),
    ("the|its target|defender", Who::Target),
    ("the|your attacker", Who::Attacker),
    ("each|every|all|your foe*|opponent*|enemy|enemies", Who::Foes),
    ("foes|opponents|enemies", Who::Foes),
    ("each|every|all|your ally|allies", Who::Allies),
    ("allies", Who::Allies),
    ("your team|side|party", Who::Team),
    ("everyone|everybody", Who::Everyone),
    ("each|every|all|both fighter*|player*", Who::Everyone),
    ("a|an|any|one foe|opponent|enemy", Who::AFoe),
    ("an|any|one ally", Who::AnAlly),
    ("anyone|anybody", Who::Anyone),
    ("a|any fighter", Who::Anyone),
];

/// Words that begin another part of the sentence, though a keyword may have the same name.
const OPENERS: &str = "if|when|at|once|only|gain*|lose*|draw*|discard*|heal*|deal*|steal*|take*|inflict*|regain*|\
                       restore*|drain*|move|cancel|prevent|negate|damage|hit*|miss|land*|do|does|get*|cost*";

impl Reader<'_> {
    pub fn who(&mut self) -> Option<Who> {
        if self.eat("you|yourself|i|me") {
            return Some(self.you());
        }
        if self.eat("they|them|he|she|him") {
            return self.pronoun();
        }
        if self.eat("that ally|fighter") {
            return Some(Who::Them);
        }
        let who = self.one_of(&FIGHTERS).or_else(|| self.own_name(true).then_some(Who::You))?;
        if who == Who::You && self.needs.antecedent == Antecedent::Assumed {
            return self.unclear_pronoun();
        }
        self.needs.antecedent = Antecedent::Named(who);
        self.needs.a_move |= matches!(who, Who::Target | Who::Attacker);
        Some(who)
    }

    /// `your`, `their`, `the foe's`
    pub fn whose(&mut self) -> Option<Who> {
        self.attempt(|it| it.who().filter(|_| it.eat("s")))
            .or_else(|| self.eat("your|my").then(|| self.you()))
            .or_else(|| self.attempt(|it| it.need("their|his|her").and_then(|()| it.pronoun())))
    }

    fn you(&mut self) -> Who {
        if self.needs.antecedent == Antecedent::Nobody {
            self.needs.antecedent = Antecedent::You;
        }
        Who::You
    }

    /// In `when Zed is hit, he gains 1 Rage` it is Zed. On a move that names nobody it is the foe.
    fn pronoun(&mut self) -> Option<Who> {
        match self.needs.antecedent {
            Antecedent::Named(who @ (Who::You | Who::Target | Who::Attacker)) => Some(who),
            Antecedent::Nobody if self.rules.is_carried_only(self.owner) => self.unclear_pronoun(),
            Antecedent::Nobody => {
                self.needs.antecedent = Antecedent::Assumed;
                Some(Who::Them)
            }
            _ => Some(Who::Them),
        }
    }

    fn unclear_pronoun(&mut self) -> Option<Who> {
        self.refuse(
            "it is not clear who `they`, `he` or `she` is",
            "write `you` for whoever has this rule, or `the foe`",
        )
    }

    /// The thing that the sentence is written on.
    pub fn this(&mut self) -> bool {
        self.eat("this [move|attack|card|technique|spell|status|hit]") || self.own_name(false)
    }

    /// The name of the fighter on whose sheet the sentence is, or else of the move.
    fn own_name(&mut self, of_a_fighter: bool) -> bool {
        let rules = self.rules;
        let owners = std::iter::successors(Some(self.owner), |&it| rules[it].owner);
        let own = match of_a_fighter {
            true => owners.last().filter(|&it| rules.is_a(it, "fighter")),
            false => Some(self.owner).filter(|&it| rules.is_content(it) && !rules.is_a(it, "fighter")),
        };
        own.is_some_and(|own| self.longest(6, |name| rules.answers_to(own, name.text()).then_some(())).is_some())
    }

    /// The status that the sentence is written on, if it is on one.
    pub fn own_status(&self) -> Option<usize> {
        self.rules.is_a(self.owner, "status").then(|| self.rules[self.owner].index)
    }

    pub fn health(&mut self) -> Option<usize> {
        let health = self.rules.guide.health;
        health.or_else(|| self.refuse("this game has no health", "name a value as `health` in the system's header"))
    }

    pub fn tally(&mut self) -> Option<Tally> {
        let rules = self.rules;
        let find = |name: &str| status(rules, name).map(Tally::Status).or_else(|| value(rules, name).map(Tally::Value));
        let found = self.name(&["value", "status"], find);
        found.or_else(|| self.attempt(|it| Some(Tally::Status(it.own_status().filter(|_| it.this())?))))
    }

    /// A value of a fighter or of the match.
    pub fn value(&mut self) -> Option<usize> {
        let rules = self.rules;
        self.name(&["value"], |name| value(rules, name))
    }

    pub fn status(&mut self) -> Option<usize> {
        let rules = self.rules;
        self.name(&["status"], |name| status(rules, name))
    }

    /// A status or a yes-or-no value, as something that a fighter is.
    pub fn condition_name(&mut self) -> Option<Tally> {
        let rules = self.rules;
        let flag = |name: &str| value(rules, name).filter(|&value| rules.values[value].is_flag).map(Tally::Value);
        self.name(&["status"], |name| status(rules, name).map(Tally::Status).or_else(|| flag(name)))
    }

    pub fn move_value(&mut self) -> Option<usize> {
        let rules = self.rules;
        self.name(&["value"], |name| move_value(rules, name))
    }

    pub fn tally_name(&self, tally: Tally) -> &str {
        self.rules.tally_name(tally)
    }

    /// `a Low Kick`, `Projectiles or spells`, `every hit`
    pub fn filter(&mut self) -> Option<Filter> {
        self.sorts_joined_by("or|and")
    }

    /// One item of a list.
    pub fn sort_of_move(&mut self) -> Option<Filter> {
        self.sorts_joined_by("or")
    }

    fn sorts_joined_by(&mut self, joint: &'static str) -> Option<Filter> {
        self.attempt(|it| {
            let mut filter = vec![vec![it.term()?]];
            loop {
                let further = |it: &mut Self| it.attempt(|it| if it.sees(OPENERS) { None } else { it.term() });
                if let Some(other) = it.attempt(|it| it.need(joint).and_then(|()| further(it))) {
                    filter.last_mut()?.push(other);
                } else if let Some(also) = further(it) {
                    filter.push(vec![also]);
                } else {
                    return Some(filter);
                }
            }
        })
    }

    fn term(&mut self) -> Option<(Term, bool)> {
        let rules = self.rules;
        if let Some(term) = self.word(|word| term(rules, word.text().strip_prefix("non-")?)) {
            return Some((term, false));
        }
        let is_wanted = !self.eat("not|non") && !self.eat("anything but");
        let named = |it: &mut Self| {
            let plain = [
                ("attack*", Term::Attack),
                ("defence*|defense*", Term::Defence),
                ("anything|hits", Term::Any),
                ("moves", Term::Any),
            ];
            // A name of the game's own wins if it is longer, as `Attack Chain` is.
            let own = |name: &str| term(rules, name).filter(|_| name.contains(char::is_whitespace));
            it.name(&[], own)
                .or_else(|| it.one_of(&plain))
                .or_else(|| it.name(&["keyword"], |name| term(rules, name)))
                .or_else(|| it.eat("move|hit|card*").then_some(Term::Any))
        };
        let term = named(self).or_else(|| self.need("a|an|any|each|every|all|the").and_then(|()| named(self)))?;
        Some((term, is_wanted))
    }
}

impl Ruleset {
    pub fn tally_name(&self, tally: Tally) -> &str {
        self.name(self.tally_thing(tally))
    }

    pub fn tally_thing(&self, tally: Tally) -> ThingId {
        match tally {
            Tally::Value(value) => self.values[value].thing,
            Tally::Status(status) => self.statuses[status].thing,
        }
    }
}

/// `Stunned`, `Dazed` and `Burning` find Stun, Daze and Burn.
fn status(rules: &Ruleset, name: &str) -> Option<usize> {
    let stem = name.strip_suffix("ed").or_else(|| name.strip_suffix("ing"));
    let undoubled = stem.and_then(|stem| {
        let last = stem.chars().next_back()?;
        stem.strip_suffix(last).filter(|shorter| shorter.ends_with(last))
    });
    let with_e = stem.map(|stem| format!("{stem}e"));
    let found =
        [Some(name), stem, undoubled, with_e.as_deref()].into_iter().flatten().find_map(|it| rules.find("status", it));
    found.map(|status| rules[status].index)
}

fn value(rules: &Ruleset, name: &str) -> Option<usize> {
    let named = rules.find("value", name).map(|value| rules[value].index);
    let health = || rules.guide.health.filter(|_| ["health", "life"].iter().any(|it| name.eq_ignore_ascii_case(it)));
    named.filter(|&value| rules.values[value].holder.is_seated()).or_else(health)
}

fn move_value(rules: &Ruleset, name: &str) -> Option<usize> {
    rules.find("value", name).map(|value| rules[value].index).filter(|&it| rules.values[it].holder == Holder::Action)
}

fn term(rules: &Ruleset, name: &str) -> Option<Term> {
    let is_of_moves = |id: &ThingId| rules.is_content(*id) && !rules.is_a(*id, "fighter");
    let things = || {
        let named: Vec<_> =
            (0..rules.kinds.len()).flat_map(|kind| rules.matching(kind, name)).filter(is_of_moves).collect();
        (!named.is_empty()).then_some(Term::Named(named))
    };
    let flag = || move_value(rules, name).filter(|&value| rules.values[value].is_flag).map(Term::Value);
    let kind = || rules.kind(name).filter(|&kind| !rules.is_core_kind(kind)).map(Term::Kind);
    rules.find("keyword", name).map(Term::Keyword).or_else(things).or_else(kind).or_else(flag)
}
