//! Zones, drawing, discarding and payment.

use std::rc::Rc;

use itertools::Itertools;

use super::api::Api;
use super::arguments::{Exact, Suit, Words};
use crate::record::{Answer, Shape};
use crate::ruleset::Cost;
use crate::runtime::{Cx, Offered, ScriptResult, fail};
use crate::script::Value;
use crate::state::{Pile, Seat};

pub fn register(api: &mut Api) {
    api.topic("Cards");
    api.add(
        "zone.size",
        "How many cards it holds. Each zone is a property of a fighter: `me.hand`.",
        |cx: &Cx, pile: Pile| Ok(i64::from(cx.state().cards(pile).size())),
    );
    api.add("zone.cards", "Its cards.", |cx: &Cx, pile: Pile| Ok(cx.read_cards(pile)?.as_cost()));
    api.add("zone.count(suit)", "How many of a suit it holds.", |cx: &Cx, pile: Pile, suit: Suit| {
        Ok(i64::from(cx.read_cards(pile)?.count(suit.0)))
    });
    api.add(
        "zone.draw(count)",
        "Draws from where it `draws from`, as far as the cards go.",
        |cx: &Cx, pile: Pile, count: i64| cx.draw(pile, card_count(count)),
    );
    api.add("zone.fill(size)", "Draws until it holds that many.", |cx: &Cx, pile: Pile, size: i64| {
        let held = cx.state().cards(pile).size();
        cx.draw(pile, card_count(size.saturating_sub(held.into())))
    });
    api.add(
        "zone.take(other, count)",
        "Takes cards from another zone at random.",
        |cx: &Cx, to: Pile, from: Pile, count: i64| cx.deal(from, to, card_count(count)),
    );
    api.add("zone.move_to(other, cards)", "Moves these cards, or as many of them as it holds.", move_cards);
    api.add("zone.discard(cards)", "Moves them to where it `discards to`.", |cx: &Cx, pile: Pile, cards: Cost| {
        let Some(discard) = cx.state().rules.zones[pile.zone].discards_to else {
            return fail("this zone has no `discards to`");
        };
        move_cards(cx, pile, pile.beside(discard), cards)
    });
    api.add(
        "zone.choose(prompt, min, max)",
        "Has its fighter pick some of its cards. The default is the `min` least useful.",
        |cx: &Cx, pile: Pile, Words(prompt): Words, min: i64, max: i64| {
            choose_cards(cx, pile, prompt, [min, max], None)
        },
    );
    api.add(
        "zone.choose_other(prompt, min, max, suit)",
        "The same, from the cards that are not of this suit.",
        |cx: &Cx, pile: Pile, Words(prompt): Words, min: i64, max: i64, barred: Suit| {
            choose_cards(cx, pile, prompt, [min, max], Some(barred.0))
        },
    );
    api.add(
        "me.demand(suit)",
        "What their best move that needs this suit is worth, in hundredths, for each card of its cost.",
        |cx: &Cx, me: Seat, suit: Suit| Ok(cx.state().seats[me.0].kit.demand[suit.0]),
    );
    api.add(
        "zone.choose_one(prompt)",
        "Has its fighter pick one card, with each suit listed once. Gives no cards if it is empty.",
        |cx: &Cx, pile: Pile, Words(prompt): Words| choose_one(cx, pile, prompt, None),
    );
    api.add(
        "zone.choose_one(prompt, pass)",
        "The same, with a default named `pass` that picks none.",
        |cx: &Cx, pile: Pile, Words(prompt): Words, Words(pass): Words| choose_one(cx, pile, prompt, Some(pass)),
    );
    api.add_constant(
        "cards(text)",
        "Cards from text such as \"2F + 1P\". Natives take the text too.",
        |_: &Cx, cards: Cost| Ok(cards),
    );
    api.add("cards.size", "How many there are.", |_: &Cx, cards: Exact<Cost>| Ok(i64::from(cards.0.size())));
    api.add("cards.count(suit)", "How many are of a suit.", |_: &Cx, cards: Exact<Cost>, suit: Suit| {
        Ok(i64::from(cards.0.as_cards().count(suit.0)))
    });
    api.add("cards.suits", "Their suits, as things, in the order written.", |cx: &Cx, cards: Exact<Cost>| {
        let rules = cx.rules();
        let suits = rules.all("suit");
        Ok(Value::array(cards.0.iter().map(|(suit, _)| suits[suit].into())))
    });
    api.add(
        "cards.plus(more, times)",
        "These with others added so many times.",
        |_: &Cx, cards: Exact<Cost>, more: Cost, times: i64| Ok(cards.0.plus(&more, card_count(times))),
    );
    api.add("cards_in_play()", "How many cards there are in all zones.", |cx: &Cx| {
        let state = cx.state();
        Ok(state.all_piles().map(|pile| i64::from(state.cards(pile).size())).sum::<i64>())
    });
    api.add(
        "me.can_pay(cards)",
        "Whether they could pay, with conversions and wild cards.",
        |cx: &Cx, me: Seat, cost: Cost| cx.with_purse(me, |purse| purse.affords(&cost)),
    );
    api.add("me.pay(cards)", "Pays, and gives the cards spent.", |cx: &Cx, me: Seat, cost: Cost| cx.pay(me, &cost));
}

pub(super) fn card_count(number: i64) -> u16 {
    number.clamp(0, u16::MAX.into()) as u16
}

fn move_cards(cx: &Cx, from: Pile, to: Pile, cards: Cost) -> ScriptResult<()> {
    let state = &mut cx.write()?.position.state;
    for (suit, count) in cards.iter() {
        state.move_cards(from, to, suit, count);
    }
    Ok(())
}

fn reach_cards(cx: &Cx, pile: Pile) -> ScriptResult<()> {
    cx.reach_choice()?;
    if cx.state().can_see(pile.seat, pile) { Ok(()) } else { fail("nobody can pick from cards that they may not see") }
}

fn choose_one(cx: &Cx, pile: Pile, prompt: Value, pass: Option<Value>) -> ScriptResult<Cost> {
    reach_cards(cx, pile)?;
    let mut items = Vec::with_capacity(8);
    cx.state().cards(pile).suits().for_each(|(suit, _)| items.push(Offered::Card(suit)));
    let default = Answer::One(if pass.is_some() { items.len() } else { 0 });
    items.extend(pass.map(Offered::Pass));
    let (question, mut chosen) = (Rc::new(cx.question(pile.seat, prompt, Shape::One, items, default)), Cost::default());
    if let Some(Offered::Card(suit)) = cx.ask(&question)?.index().and_then(|at| question.options.get(at)) {
        chosen.add(*suit, 1);
    }
    Ok(chosen)
}

/// How sorry a fighter would be to lose a card of this suit.
fn regret(cx: &Cx, seat: Seat, suit: usize) -> ScriptResult<i64> {
    let rules = cx.rules();
    match &rules.guide.keep {
        Some(keep) => cx.rate(keep, seat, &[&seat.into(), &rules.all("suit")[suit].into()]),
        None => Ok(cx.state().seats[seat.0].kit.demand[suit]),
    }
}

fn least_useful(cx: &Cx, seat: Seat, cards: &[usize], count: usize) -> ScriptResult<Vec<usize>> {
    let mut ranked = Vec::new();
    for same in cards.chunk_by(|one, next| one == next).filter(|_| count > 0) {
        let regret = regret(cx, seat, same[0])?;
        ranked.extend((ranked.len()..).take(same.len()).map(|at| (regret, at)));
    }
    Ok(ranked.into_iter().k_smallest(count).map(|(_, at)| at).sorted().collect())
}

fn choose_cards(cx: &Cx, pile: Pile, prompt: Value, [min, max]: [i64; 2], barred: Option<usize>) -> ScriptResult<Cost> {
    reach_cards(cx, pile)?;
    let cards: Vec<usize> = cx.state().cards(pile).each().filter(|&suit| Some(suit) != barred).collect();
    cx.host.meter.burn(cards.len())?;
    let [min, max] = [min, max.max(min)].map(|count| usize::from(card_count(count)).min(cards.len()));
    let least_useful = least_useful(cx, pile.seat, &cards, min)?;
    let items = cards.iter().map(|&suit| Offered::Card(suit)).collect();
    let question = cx.question(pile.seat, prompt, Shape::Several { min, max }, items, Answer::Several(least_useful));
    let mut chosen = Cost::default();
    cx.ask(&Rc::new(question))?.indices().iter().for_each(|&at| chosen.add(cards[at], 1));
    Ok(chosen)
}
