//! What a fighter can see when a question is put to them. Nothing else may reach the network.

use itertools::Itertools;

use super::features::{Feature, Features, Topic, bucket};
use crate::dice::{fingerprint, mix};
use crate::ruleset::{Holder, Shown, Visibility};
use crate::runtime::{Cx, Object, Offered, Question, Template};
use crate::script::Value;
use crate::state::{CardId, Pile, Seat, State};

/// The cards of a larger open pile, such as the discards, are more noise than help.
const LARGEST_OPEN_PILE: u32 = 8;

pub struct Sight {
    pub features: Features,
    /// The position without its history.
    pub fingerprint: u64,
    /// With it, if whole positions are to be learned by heart.
    pub wholes: Option<[u64; 2]>,
}

pub fn look(cx: &Cx, question: &Question, is_small: bool) -> Sight {
    let mut seen = Features(Vec::with_capacity(128));
    asked(cx, question, &mut seen);
    let (world, me) = (cx.world(), question.seat);
    let (state, foe) = (&world.position.state, world.position.state.foe(me));
    for seat in state.fighters() {
        let role = match seat {
            _ if seat == me => Topic::Me,
            _ if seat == foe => Topic::Foe,
            _ if state.are_foes(me, seat) => Topic::OtherFoe,
            _ => Topic::Friend,
        };
        holder(state, me, seat, role, &mut seen);
    }
    holder(state, me, state.table(), Topic::Table, &mut seen);
    for (value, def) in state.rules.values.iter().enumerate().filter(|(_, def)| def.holder == Holder::Fighter) {
        let lead = state.value(me, value).saturating_sub(state.value(foe, value));
        seen.number(Topic::Lead.of(state.rules[def.thing].fingerprint), if def.shown == Shown::No { 0 } else { lead });
    }
    let without_history = if is_small { seen.fingerprint() } else { 0 };

    seen.number(Topic::Turn.of(0), state.turn.into());
    seen.flag(Topic::Answers.of(cx.answers_given(me).checked_ilog2().map_or(0, |log| log + 1).into()));
    let recent = world.position.recent.iter().flatten().map(|&(seat, pick)| mix((seat == me).into(), pick));
    (0..2).zip(recent.clone()).for_each(|(age, pick)| seen.flag(mix(Topic::Recent.of(age), pick)));
    let with_history = recent.fold(mix(without_history, state.turn.into()), mix);
    let wholes = is_small.then_some([without_history, with_history].map(|whole| Topic::Whole.of(whole)));
    wholes.iter().flatten().for_each(|&whole| seen.flag(whole));
    Sight { features: seen, fingerprint: without_history, wholes }
}

fn asked(cx: &Cx, question: &Question, seen: &mut Features) {
    let (world, me, asked) = (cx.world(), question.seat, cx.question_fingerprint(question));
    let (state, actions) = (&world.position.state, world.scratch.actions());
    seen.flag(Topic::Question.of(asked));
    seen.flag(mix(Topic::Question.of(asked), (state.active == Some(me)).into()));
    // A prompt may tell its reader something, such as a die that only they have seen.
    match (&question.prompt, Template::of(&question.prompt)) {
        (Value::Text(text), _) => seen.flag(Topic::Prompt.of(fingerprint(text))),
        (_, Some(template)) => (0..).zip(&template.blanks).for_each(|(at, blank)| {
            seen.flag(mix(mix(Topic::Prompt.of(asked), at), cx.value_fingerprint(me, blank)));
        }),
        _ => {}
    }
    for option in &question.options {
        if let Offered::Move(candidate) = option {
            seen.flag(Topic::Offered.of(state.rules[candidate.playable.thing].fingerprint));
        }
    }
    match question.menu.map(|menu| world.scratch[menu].against) {
        Some(Some(against)) => {
            seen.action(Topic::Against.of(0), &state.rules, &world.scratch[against]);
            seen.keywords(Topic::Against.of(1), &state.rules, world.scratch[against].current_uses());
        }
        Some(None) => {}
        None => {
            let last_own = actions.iter().rfind(|action| action.actor == me);
            last_own.into_iter().for_each(|action| seen.action(Topic::Doing.of(0), &state.rules, action));
        }
    }
}

/// A fighter or the table, as `viewer` sees them.
pub fn holder(state: &State, viewer: Seat, seat: Seat, role: Topic, seen: &mut Features) {
    let (rules, is_table) = (&*state.rules, seat == state.table());
    let fighter = state.seats.get(seat.0).map(|seated| role.of(rules[seated.thing].fingerprint));
    if !is_table && state.is_out(seat) {
        return seen.flag(role.of(0));
    }
    fighter.into_iter().for_each(|fighter| seen.flag(fighter));
    let kind = if is_table { Holder::Match } else { Holder::Fighter };
    for (value, def) in rules.values.iter().enumerate().filter(|(_, def)| def.holder == kind) {
        let (key, number) = (role.of(rules[def.thing].fingerprint), state.value(seat, value));
        seen.number(key, number);
        if let Some(most) = state.bound(seat, def.max).filter(|&most| most > 0 && def.shown == Shown::Bar) {
            seen.0.push(Feature { key: !key, amount: (2.0 * number as f32 / most as f32 - 1.0).max(-2.0) });
        }
    }
    for held in state.held().iter().filter(|held| held.bearer == seat) {
        let key = role.of(rules[rules.statuses[held.status].thing].fingerprint);
        seen.flag(key);
        seen.flag(mix(mix(key, bucket(held.stacks)), held.turns.map_or(u64::MAX, |turns| bucket(turns.into()))));
    }
    for ongoing in state.ongoing().filter(|it| it.bearer == seat) {
        seen.flag(mix(role.of(rules[ongoing.source].fingerprint), ongoing.line.key));
    }
    for spent in state.spent().iter().filter(|it| it.item.seat == seat) {
        seen.flag(mix(mix(role.of(rules[spent.item.thing].fingerprint), spent.key), spent.times.into()));
    }
    let belongings = state.belongings();
    for &(item, value, number) in belongings.stock.iter().filter(|(item, ..)| item.seat == seat) {
        let key = mix(role.of(rules[item.thing].fingerprint), rules[rules.values[value].thing].fingerprint);
        seen.flag(mix(key, bucket(number)));
    }
    for &(item, gained) in belongings.traded.iter().filter(|(item, _)| item.seat == seat) {
        seen.flag(mix(role.of(rules[item.thing].fingerprint), gained.into()));
    }
    for (zone, def) in rules.zones.iter().enumerate().filter(|(_, def)| def.shared == is_table) {
        let (pile, key) =
            (Pile { seat: if is_table { viewer } else { seat }, zone }, role.of(rules[def.thing].fingerprint));
        let size = state.size(pile);
        seen.flag(mix(key, if size > LARGEST_OPEN_PILE { (size | 7).into() } else { size.into() }));
        let is_hand = def.seen_by == Visibility::Owner && seat == viewer;
        let known = match state.can_see(viewer, pile) {
            true => (is_hand || def.pays || size <= LARGEST_OPEN_PILE).then(|| state.cards(pile)),
            false => state.remembered(viewer, pile),
        };
        for (suit, count) in known.iter().flat_map(|cards| cards.suits()) {
            let suit = fingerprint(&rules.suits[suit].name);
            seen.count(mix(key, suit), count);
            fighter.filter(|_| is_hand).into_iter().for_each(|fighter| seen.count(mix(fighter, suit), count));
        }
        if state.has_named_cards() {
            named_cards(state, viewer, pile, key, seen);
        }
    }
}

/// Those of a pile that the viewer knows, and the places of the uppermost.
fn named_cards(state: &State, viewer: Seat, pile: Pile, key: u64, seen: &mut Features) {
    const MOST_KNOWN: usize = 24;
    const MOST_PLACES: u64 = 3;
    let stack = state.stack(pile);
    let name = |id: CardId| state.knows_card(viewer, id).then(|| state.rules[state.card(id).face.thing].fingerprint);
    if stack.iter().filter_map(name).nth(MOST_KNOWN).is_none() {
        for (count, name) in stack.iter().filter_map(name).sorted().dedup_with_count() {
            seen.count(mix(key, name), count as u16);
        }
    }
    for (place, &id) in (0..MOST_PLACES).zip(&stack.top) {
        name(id).into_iter().for_each(|name| seen.flag(mix(mix(!key, place), name)));
    }
}

/// The same for two positions in which a policy is told the same of the fighters.
#[cfg(test)]
pub fn impression(state: &State, viewer: Seat) -> u64 {
    let mut seen = Features::default();
    holder(state, viewer, viewer, Topic::Me, &mut seen);
    holder(state, viewer, state.foe(viewer), Topic::Foe, &mut seen);
    seen.fingerprint()
}
