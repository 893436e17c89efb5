//! Zones, drawing, discarding and payment.

use super::api::Api;
use super::arguments::{Argument, Exact, Suit, Words};
use crate::ruleset::{Cost, ThingId};
use crate::runtime::{Cx, ScriptResult, card_count, fail};
use crate::script::Value;
use crate::state::{Depth, Handful, Pile, Seat};

pub fn register(api: &mut Api) {
    api.topic("Cards");
    api.add(
        "zone.size",
        "How many cards it holds. Each zone is a property of a fighter: `me.hand`.",
        |cx: &Cx, pile: Pile| Ok(i64::from(cx.state().size(pile))),
    );
    api.add("zone.cards", "Its cards, by their suits.", |cx: &Cx, pile: Pile| Ok(cx.read_cards(pile)?.as_cost()));
    api.add("zone.count(suit)", "How many of a suit it holds.", |cx: &Cx, pile: Pile, suit: Suit| {
        Ok(i64::from(cx.read_cards(pile)?.count(suit.0)))
    });
    api.add(
        "zone.draw(count)",
        "Draws from where it `draws from`, as far as the cards go.",
        |cx: &Cx, pile: Pile, count: i64| cx.draw(pile, card_count(count)),
    );
    api.add("zone.fill(size)", "Draws until it holds that many.", |cx: &Cx, pile: Pile, size: i64| {
        let held = cx.state().size(pile);
        cx.draw(pile, card_count(size.saturating_sub(held.into())))
    });
    api.add(
        "zone.take(other, count)",
        "Takes cards from the top of another zone: at random, unless their order is settled.",
        |cx: &Cx, to: Pile, from: Pile, count: i64| cx.deal(from, to, card_count(count)),
    );
    api.add("zone.move_to(other, cards)", "Moves these cards, or as many of them as it holds.", move_cards);
    api.add("zone.discard(cards)", "Moves them to where it `discards to`.", |cx: &Cx, pile: Pile, cards: Handful| {
        let Some(discard) = cx.state().rules.zones[pile.zone].discards_to else {
            return fail("this zone has no `discards to`");
        };
        cx.discard(pile, pile.beside(discard), &cards)
    });
    api.add(
        "zone.choose(prompt, min, max)",
        "Has its fighter pick some of its cards. The default is the `min` least useful.",
        |cx: &Cx, pile: Pile, Words(prompt): Words, min: i64, max: i64| {
            cx.choose_cards(pile, prompt, [min, max].map(card_count), None)
        },
    );
    api.add(
        "zone.choose_other(prompt, min, max, suit)",
        "The same, from the cards that are not of this suit.",
        |cx: &Cx, pile: Pile, Words(prompt): Words, min: i64, max: i64, barred: Suit| {
            cx.choose_cards(pile, prompt, [min, max].map(card_count), Some(barred.0))
        },
    );
    api.add(
        "me.demand(suit)",
        "What their best move that needs this suit is worth, in hundredths, for each card of its cost.",
        |cx: &Cx, me: Seat, suit: Suit| Ok(cx.demand_for_suit(me, suit.0)),
    );
    api.add_unlisted("demand", |cx: &Cx, me: Seat, card: ThingId| match cx.rules() {
        rules if rules.is_card(card) || rules.is_a(card, "suit") => Ok(cx.demand(me, card)),
        _ => Suit::take(cx, &card.into()).map(|suit| cx.demand_for_suit(me, suit.0)),
    });
    api.add(
        "zone.choose_one(prompt)",
        "Has its fighter pick one card, with those that are alike listed once. Gives no cards if it is empty.",
        |cx: &Cx, pile: Pile, Words(prompt): Words| cx.choose_one_card(pile, prompt, None),
    );
    api.add(
        "zone.choose_one(prompt, pass)",
        "The same, with a default named `pass` that picks none.",
        |cx: &Cx, pile: Pile, Words(prompt): Words, Words(pass): Words| cx.choose_one_card(pile, prompt, Some(pass)),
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
    api.add("cards_in_play()", "How many counted cards there are in all zones.", |cx: &Cx| {
        let state = cx.state();
        let named =
            |pile| state.stack(pile).iter().filter(|&id| state.rules.is_card(state.card(id).face.thing)).count();
        Ok(state.all_piles().map(|pile| i64::from(state.size(pile)) - named(pile) as i64).sum::<i64>())
    });
    api.add(
        "me.can_pay(cards)",
        "Whether they could pay, with conversions and wild cards.",
        |cx: &Cx, me: Seat, cost: Cost| cx.with_purse(me, |purse| purse.affords(&cost)),
    );
    api.add("me.pay(cards)", "Pays, and gives the cards spent.", |cx: &Cx, me: Seat, cost: Cost| cx.pay(me, &cost));
}

fn move_cards(cx: &Cx, from: Pile, to: Pile, cards: Handful) -> ScriptResult<()> {
    cx.move_handful(from, to, &cards, Depth::Middle)
}
