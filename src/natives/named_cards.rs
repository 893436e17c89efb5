//! Named cards: looking, searching, revealing and placing.

use super::api::Api;
use super::arguments::{Exact, Suit, Words};
use crate::ruleset::{Cost, ThingId};
use crate::runtime::{Action, ActionId, Cx, MenuId, Offered, ScriptResult, Tags, card_count, fail};
use crate::script::Value;
use crate::state::{CardId, Depth, Handful, Pile, Seat};

pub fn register(api: &mut Api) {
    api.topic("Named cards");
    piles(api);
    knowledge(api);
    copies(api);
    handfuls(api);
}

fn array(cards: Vec<CardId>) -> Value {
    Value::array(cards.into_iter().map(Value::from))
}

/// Counted cards do not say which pile they are in.
fn named(cards: Handful) -> ScriptResult<Vec<CardId>> {
    if cards.counted.size() > 0 { fail("only named cards can be given here") } else { Ok(cards.named) }
}

fn piles(api: &mut Api) {
    api.add(
        "zone.named",
        "Its named cards, from the top down. A bot gets only those that its fighter knows.",
        |cx: &Cx, pile: Pile| cx.read_named(pile).map(array),
    );
    api.add(
        "zone.top(count)",
        "Its uppermost cards, which stay where they are. Nobody sees them for it.",
        |cx: &Cx, pile: Pile, count: i64| cx.top_of(pile, card_count(count)).map(array),
    );
    api.add(
        "zone.put(picked)",
        "Moves named cards here from wherever they are: a card, an array of them, or what `choose` gave.",
        |cx: &Cx, pile: Pile, cards: Handful| cx.put(&named(cards)?, pile, Depth::Middle),
    );
    api.add(
        "zone.put_on_top(picked)",
        "The same, to be drawn next. The first ends uppermost.",
        |cx: &Cx, pile: Pile, cards: Handful| cx.put(&named(cards)?, pile, Depth::Top),
    );
    api.add("zone.put_at_bottom(picked)", "The same, to be drawn last.", |cx: &Cx, pile: Pile, cards: Handful| {
        cx.put(&named(cards)?, pile, Depth::Bottom)
    });
    api.add("zone.shuffle()", "Undoes its order, and what anyone knew of its cards.", |cx: &Cx, pile: Pile| {
        cx.shuffle(pile)
    });
    api.add(
        "zone.create(card_thing)",
        "Makes a new copy of a named card in it, and gives that.",
        |cx: &Cx, pile: Pile, thing: ThingId| {
            if !cx.rules().is_card(thing) {
                return fail(format!("{} is not a named card", cx.rules().title(thing)));
            }
            cx.create(thing, pile, Depth::Middle)
        },
    );
    api.add(
        "menu.offer_cards(zone)",
        "Also lists this zone's named cards in the open windows. Those of the zone that `pays` are always listed.",
        |cx: &Cx, menu: MenuId, pile: Pile| {
            cx.menu_mut(menu).piles.push(pile);
            Ok(())
        },
    );
}

fn knowledge(api: &mut Api) {
    let show = |cx: &Cx, cards: Handful, viewer: Option<Seat>| {
        let cards = named(cards)?;
        cx.host.meter.burn(cards.len())?;
        cx.write()?.position.state.show_cards(&cards, viewer);
        Ok(())
    };
    api.add(
        "me.look_at(picked)",
        "They learn these named cards, and know them until they lose track of them.",
        move |cx: &Cx, me: Seat, cards: Handful| show(cx, cards, Some(me)),
    );
    api.add("show_to_all(picked)", "Everyone learns them.", move |cx: &Cx, cards: Handful| show(cx, cards, None));
    api.add("me.seen(picked)", "Those of the named cards that they know.", |cx: &Cx, me: Seat, cards: Handful| {
        let mut cards = named(cards)?;
        cards.iter().try_for_each(|&card| cx.read_card(card).map(drop))?;
        cards.retain(|&card| cx.state().knows_card(me, card));
        Ok(array(cards))
    });
    api.add(
        "me.search_for(prompt, zone, tags)",
        "They look through a zone and pick a named card with these keywords. A zone that nobody sees is then shuffled, with that card \
         left on top. Gives it, or `()` if there is none.",
        |cx: &Cx, me: Seat, Words(prompt): Words, pile: Pile, tags: Tags| {
            cx.search(me, prompt, pile, |thing| tags.holds_for(&cx.rules()[thing].uses))
        },
    );
}

fn copies(api: &mut Api) {
    api.add(
        "card.name",
        "Its name. Its fields are properties too, and so are the values `of: item`, which each copy has for itself.",
        |cx: &Cx, card: CardId| Ok(cx.properties(cx.read_card(card)?).name.clone()),
    );
    api.add("card.thing", "What it is a copy of.", |cx: &Cx, card: CardId| cx.read_card(card));
    api.add("card.has(tags)", "Tests its keywords.", |cx: &Cx, card: CardId, tags: Tags| {
        Ok(tags.holds_for(&cx.rules()[cx.read_card(card)?].uses))
    });
    api.add("card.owner", "The fighter who brought it, or `()` for a shared card.", |cx: &Cx, card: CardId| {
        cx.read_card(card)?;
        let state = cx.state();
        Ok(Some(state.card(card).face.owner).filter(|&owner| owner != state.table()))
    });
    api.add("card.is_in(zone)", "Whether it is there.", |cx: &Cx, card: CardId, pile: Pile| {
        cx.read_card(card)?;
        Ok(cx.state().is_in(card, pile))
    });
    api.add("action.card", "The copy of a named card that is played, if one is.", |cx: &Cx, id: ActionId| {
        Ok(cx.action(id).card)
    });
    api.add(
        "me.turn_up(card)",
        "An action in which they play a named card with no menu, as one that lay face down. Everyone learns it.",
        |cx: &Cx, me: Seat, card: CardId| {
            let (rules, thing, foe) = (cx.rules(), cx.read_card(card)?, cx.state().foe(me));
            let action = Action::new(me, foe, thing, rules.cost(thing), rules[thing].uses.clone());
            cx.play(Action { card: Some(card), ..action })
        },
    );
}

/// What `choose` gives is cards like any others, though it holds named ones.
fn handfuls(api: &mut Api) {
    api.add("cards.named", "The named cards among those that were picked, as an array.", |_: &Cx, _: Exact<Cost>| {
        Ok(array(Vec::new()))
    });
    api.add_unlisted("get$named", |_: &Cx, Exact(cards): Exact<Handful>| Ok(array(cards.named)));
    api.add_unlisted("get$size", |_: &Cx, Exact(cards): Exact<Handful>| Ok(i64::from(cards.size())));
    api.add_unlisted("count", |cx: &Cx, Exact(cards): Exact<Handful>, suit: Suit| {
        let mut count = i64::from(cards.counted.as_cards().count(suit.0));
        for &card in &cards.named {
            count += i64::from(cx.rules().card_def(cx.read_card(card)?).suit == Some(suit.0));
        }
        Ok(count)
    });
}

/// A card as an option of a question.
pub(super) fn offer(cx: &Cx, chooser: Seat, card: CardId) -> ScriptResult<Offered> {
    if chooser == cx.state().table() || cx.state().knows_card(chooser, card) {
        Ok(Offered::Named(card))
    } else {
        fail("nobody can pick from cards that they have not seen; `look_at` shows them")
    }
}
