//! What happens to moves, fighters and statuses.

use super::line::{Moment, Part, Trigger};
use super::operands::{Filter, Tally, Term, Who, Whose};
use super::reader::Reader;

/// What a move can do, after `this` or `your Kick`.
const OF_MOVES: [(&str, Moment); 7] = [
    ("is played|used|cast", Moment::Played),
    ("lands|hits|works|succeeds|connects", Moment::Lands),
    ("misses|fails", Moment::Misses),
    ("is negated|stopped|cancelled|canceled|dodged", Moment::Misses),
    ("is defended|blocked|answered [against]", Moment::Answered),
    ("deals|does damage", Moment::Hit),
    ("knocks out [a|the] [foe]", Moment::Falls),
];

/// A moment, the fighter's end of it, and what the move must be.
type Happening = (Moment, Part, Option<Term>);

/// What a fighter can do or suffer.
const OF_FIGHTERS: [(&str, Happening); 19] = [
    ("attack*", (Moment::Played, Part::Doer, Some(Term::Attack))),
    ("defend*|block*", (Moment::Played, Part::Doer, Some(Term::Defence))),
    ("defeat* [a|the] [foe]", (Moment::Falls, Part::Doer, None)),
    ("draw* [a] [card*]", (Moment::Draws, Part::Doer, None)),
    ("discard* [a] [card*]", (Moment::Discards, Part::Doer, None)),
    ("hit*", (Moment::Hit, Part::Doer, None)),
    ("deal* damage", (Moment::Hit, Part::Doer, None)),
    ("miss|misses", (Moment::Misses, Part::Doer, Some(Term::Attack))),
    ("dodge*|evade*", (Moment::Misses, Part::Target, Some(Term::Attack))),
    ("are|is|am attacked", (Moment::Played, Part::Target, Some(Term::Attack))),
    ("are|is|am|get* hit", (Moment::Hit, Part::Target, None)),
    ("take* damage", (Moment::Hurt, Part::Target, None)),
    ("are|is|am|get* hurt|damaged", (Moment::Hurt, Part::Target, None)),
    ("damage*|hurt*", (Moment::Hit, Part::Doer, None)),
    ("would be hit", (Moment::Incoming, Part::Target, Some(Term::Any))),
    ("would take damage", (Moment::Incoming, Part::Target, None)),
    ("[would] are|is|am|be knocked out", (Moment::Falls, Part::Target, None)),
    ("[would] fall*|die*", (Moment::Falls, Part::Target, None)),
    ("knock* out [a|the] [foe]", (Moment::Falls, Part::Doer, None)),
];

impl Reader<'_> {
    pub fn trigger(&mut self) -> Option<Trigger> {
        let short = [
            ("on hit", Moment::Lands),
            ("on [a] miss", Moment::Misses),
            ("hit or miss", Moment::Played),
            ("on|if|when block|blocked|defended", Moment::Answered),
        ];
        if let Some(moment) = self.one_of(&short) {
            return Some(Trigger::this(moment));
        }
        if self.eat("on") {
            return self.event(None);
        }
        (self.eat("when|whenever|after") || self.eat("each|every time")).then(|| self.happening())?
    }

    /// The subject of `your Punches inflict Venom`, which is what they do when they land.
    pub fn inflicting_moves(&mut self) -> Option<Trigger> {
        let (whose, filter) = (self.whose()?.whose(), self.filter()?);
        self.sees("inflict|steal|drain").then(|| Trigger::new(Moment::Lands, whose, Part::Doer).only(filter))
    }

    /// What follows `when`.
    pub fn happening(&mut self) -> Option<Trigger> {
        // An event's own name, such as `you clash`, may begin as another wording does.
        self.event(None)
            .or_else(|| self.attempt(Self::happening_to_a_status))
            .or_else(|| self.attempt(Self::happening_to_a_move))
            .or_else(|| self.attempt(Self::happening_to_a_fighter))
    }

    fn happening_to_a_status(&mut self) -> Option<Trigger> {
        let whose = self.whose().map_or(Whose::You, Who::whose);
        self.eat("the");
        let status = self.status().or_else(|| self.own_status().filter(|_| self.this() || self.eat("it")))?;
        let moment = self.one_of(&[
            ("runs out", Moment::RunsOut(status)),
            ("expires", Moment::RunsOut(status)),
            ("ends", Moment::Loses(Tally::Status(status))),
            ("is lost|removed", Moment::Loses(Tally::Status(status))),
            ("is gained", Moment::Gains(Tally::Status(status))),
        ])?;
        Some(Trigger::new(moment, whose, Part::Doer))
    }

    fn happening_to_a_move(&mut self) -> Option<Trigger> {
        let (whose, filter) = match self.this() || self.eat("it") {
            true => (Whose::This, Filter::new()),
            false => (self.whose()?.whose(), self.filter()?),
        };
        Some(Trigger::new(self.one_of(&OF_MOVES)?, whose, Part::Doer).only(filter))
    }

    fn happening_to_a_fighter(&mut self) -> Option<Trigger> {
        let Some(who) = self.who() else {
            let trigger = Trigger::new(Moment::Hit, Whose::You, Part::Target);
            return self.eat("hit").then(|| trigger.only(self.means()));
        };
        self.deed_of(who)
    }

    /// What follows `or`, with the same subject if it has none: `when you hit or are hit`.
    pub fn other_happening(&mut self, first: &Trigger) -> Option<Trigger> {
        self.need("or [when]")?;
        self.happening().or_else(|| match first.whose {
            Whose::This => self.one_of(&OF_MOVES).map(Trigger::this),
            Whose::You => self.deed_of(Who::You),
            Whose::Foe => self.deed_of(Who::Foe),
            Whose::Ally => self.deed_of(Who::AnAlly),
            Whose::Team => self.deed_of(Who::Team),
            Whose::Anyone => self.deed_of(Who::Anyone),
        })
    }

    fn deed_of(&mut self, who: Who) -> Option<Trigger> {
        let doing = |moment| Trigger::new(moment, who.whose(), Part::Doer);
        // `you block a Punch` tells of the move that is answered, and not of the answer.
        let answers = [("defend*|block* [against]", Moment::Answered), ("dodge*|evade*|negate*", Moment::Misses)];
        let is_a_move = |it: &mut Self| it.sees("a|an|any").then(|| it.filter())?;
        if let Some((moment, filter)) = self.attempt(|it| it.one_of(&answers).zip(is_a_move(it))) {
            return Some(Trigger { part: Part::Target, ..doing(moment) }.only(filter));
        }
        if let Some((moment, part, term)) = self.one_of(&OF_FIGHTERS) {
            // `the foe hits you` is told from your end, so that it does not hear of hits on your allies.
            let trigger = match self.attempt(|it| it.who().filter(|_| it.is_done() || it.sees(",|:|with|or"))) {
                Some(object) if part == Part::Doer && who != Who::You => {
                    Trigger::new(moment, object.whose(), Part::Target)
                }
                _ => Trigger { part, ..doing(moment) },
            };
            return Some(trigger.only(term.map(Term::alone).unwrap_or_default()).only(self.means()));
        }
        if let Some(moment) = self.one_of(&[("play*|use*|cast*", Moment::Played), ("land*", Moment::Lands)]) {
            if self.this() {
                return Some(Trigger::this(moment));
            }
            return Some(doing(moment).only(self.filter()?));
        }
        if self.eat("heal*") || self.eat("are|is healed") {
            return Some(doing(Moment::Gains(Tally::Value(self.health()?))));
        }
        match self.one_of(&[("gain*|become*", true), ("lose*|spend*", false)]) {
            Some(true) => Some(doing(Moment::Gains(self.tally()?))),
            Some(false) => Some(doing(Moment::Loses(self.tally()?))),
            None => self.event(Some(who)),
        }
    }

    /// `with a Kick`, `by a Projectile`
    fn means(&mut self) -> Filter {
        self.attempt(|it| it.need("with|by|from").and_then(|()| it.filter())).unwrap_or_default()
    }

    /// One of the system's own events, by its name.
    fn event(&mut self, who: Option<Who>) -> Option<Trigger> {
        let rules = self.rules;
        let is_of_system = |&event: &_| rules.is_of_a_game(event);
        let event = self.attempt(|it| {
            let event = it.name(&[], |name| rules.find("event", name).filter(is_of_system))?;
            // `when hit` is a wording of its own, though a system may have an event called `hit`.
            (!rules.answers_to(event, "hit") || it.eat("event")).then_some(event)
        })?;
        let whose = match (rules.text(event, "subject"), who) {
            (Some("fighter" | "action"), Some(who)) => who.whose(),
            (Some("action"), None) if !rules.is_carried_only(self.owner) => Whose::This,
            (Some("fighter" | "action"), None) => Whose::You,
            _ => {
                let message = format!("a rule cannot tell whose `{}` is", rules.name(event));
                return self.refuse(message, "give the event a `subject` of `fighter` or `action`");
            }
        };
        Some(Trigger::new(Moment::Event(rules[event].index), whose, Part::Doer))
    }
}
