//! What a fighter has done or suffered in this turn or the last.

use super::operands::{Amount, Deed, Test, Who};
use super::reader::Reader;

impl Reader<'_> {
    /// `attacked this turn`, `did not defend last turn`, `were hit last turn`
    pub fn has_done(&mut self) -> Option<Test> {
        let is_denied = self.eat("did|have|has|were|was not") || self.eat("didnt|havent|hasnt|werent|wasnt");
        let is_passive = self.follows_a_form_of_be() || self.eat("were|was") || self.eat("[have|has] been");
        self.eat("have|has");
        let deeds = [
            ("attacked|attack", Deed::Attack),
            ("defended|defend|blocked|block", Deed::Defence),
            ("played|play a move|card", Deed::Move),
            ("hit", if is_passive { Deed::HitTaken } else { Deed::Hit }),
            ("dealt|deal damage", Deed::DamageDealt),
            ("took|take|taken damage", Deed::DamageTaken),
        ];
        let deed = self.one_of(&deeds).filter(|&deed| !is_passive || deed == Deed::HitTaken)?;
        Some(Test::Compare(self.lately(Who::Each, deed)?, [false, is_denied, !is_denied], Amount::Number(0)))
    }

    fn follows_a_form_of_be(&mut self) -> bool {
        self.follows("werent|wasnt") || (self.follows("not") && self.stood_before(2, "were|was"))
    }

    /// `hits this turn`, `damage you took last turn`
    pub fn deeds(&mut self) -> Option<Amount> {
        let nouns = [
            ("attack*", Deed::Attack),
            ("move*|card*", Deed::Move),
            ("defence*|defense*", Deed::Defence),
            ("hit*", Deed::Hit),
            ("damage", Deed::DamageDealt),
        ];
        let deed = self.one_of(&nouns)?;
        let who = self.who().unwrap_or(Who::You);
        self.eat("have|has");
        let deed = match (deed, self.eat("took|taken")) {
            (Deed::Hit, true) => Deed::HitTaken,
            (Deed::DamageDealt, true) => Deed::DamageTaken,
            (_, true) => return None,
            (deed, false) => deed,
        };
        self.eat("made|played|landed|dealt");
        self.lately(who, deed)
    }

    fn lately(&mut self, who: Who, deed: Deed) -> Option<Amount> {
        let is_this_turn = self.one_of(&[("this turn", true), ("last turn", false)])?;
        self.needs.history = true;
        Some(Amount::Lately { who, deed, is_this_turn })
    }
}
