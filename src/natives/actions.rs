//! Actions, and the menus that they are chosen from.

use super::api::Api;
use super::arguments::{Named, Window, Words};
use super::properties::of_fighters;
use crate::ruleset::{Cost, ThingId};
use crate::runtime::{Action, ActionId, Cx, Keywords, Loan, MenuId, Owner, ScriptResult, Tags, card_count};
use crate::script::Value;
use crate::state::Seat;

pub fn register(api: &mut Api) {
    actions(api);
    menus(api);
}

fn actions(api: &mut Api) {
    api.topic("Actions");
    api.add(
        "me.begin(thing)",
        "An action in which they play the thing, with no menu.",
        |cx: &Cx, me: Seat, thing: ThingId| {
            let (rules, foe) = (cx.rules(), cx.state().foe(me));
            cx.play(Action::new(me, foe, thing, rules.cost(thing), rules[thing].uses.clone()))
        },
    );
    api.add(
        "me.begin(thing, keywords)",
        "The same, free, with these keywords in place of the thing's own.",
        |cx: &Cx, me: Seat, thing: ThingId, uses: Keywords| {
            let foe = cx.state().foe(me);
            cx.play(Action::new(me, foe, thing, Cost::default(), uses))
        },
    );
    api.add("action.name", "The name of the thing played.", |cx: &Cx, id: ActionId| {
        Ok(cx.properties(cx.action(id).thing).name.clone())
    });
    api.add("action.thing", "The thing played.", |cx: &Cx, id: ActionId| Ok(cx.action(id).thing));
    api.add("action.via", "The thing through which it was borrowed, if any.", |cx: &Cx, id: ActionId| {
        Ok(cx.action(id).via)
    });
    api.add("action.against", "The action that it answers, if any.", |cx: &Cx, id: ActionId| Ok(cx.action(id).against));
    api.add("action.actor", "Who plays it.", |cx: &Cx, id: ActionId| Ok(cx.action(id).actor));
    api.add("action.target", "Whom it is aimed at: at first the actor's foe.", |cx: &Cx, id: ActionId| {
        Ok(cx.action(id).target)
    });
    api.add("action.aim_at(fighter)", "Gives it another target.", |cx: &Cx, id: ActionId, target: Seat| {
        cx.action_mut(id)?.target = target;
        Ok(())
    });
    api.add(
        "action.copy(actor)",
        "Another action just like it, played by someone else against the first actor.",
        |cx: &Cx, id: ActionId, actor: Seat| {
            let original = cx.action(id).clone();
            let target = if actor == original.actor { original.target } else { original.actor };
            let course = original.course.of_a_copy();
            cx.begin_copy(Action { actor, target, against: None, option: None, card: None, course, ..original }, id)
        },
    );
    api.add(
        "action.apply(fighter, name, amount)",
        "Adds to a fighter's value, as this action's doing. `sim` credits it with the damage, and `why` tells its story.",
        |cx: &Cx, id: ActionId, target: Seat, value: Named, amount: i64| {
            let value = of_fighters(cx, value)?;
            let number = cx.state().value(target, value).saturating_add(amount);
            cx.write_value(Owner::Seat(target), value, number, Some(id))
        },
    );
    api.add(
        "action.has(tags)",
        "Tests its keywords: \"Low\", \"High or Air\", \"Ranged and not Energy\".",
        |cx: &Cx, id: ActionId, tags: Tags| Ok(cx.action(id).has(&tags)),
    );
    api.add(
        "action.add(keywords)",
        "Gives it more keywords, written as in a rule file.",
        |cx: &Cx, id: ActionId, added: Keywords| cx.add_keywords(id, &added),
    );
    api.add(
        "action.strip(tags)",
        "Takes away each keyword that passes the test.",
        |cx: &Cx, id: ActionId, tags: Tags| {
            let mut action = cx.action_mut(id)?;
            action.uses =
                action.uses.iter().filter(|used| !tags.holds(|keyword| keyword == used.keyword)).cloned().collect();
            Ok(())
        },
    );
    api.add("action.worth", "The worth of its keywords and its `rule`.", |cx: &Cx, id: ActionId| {
        let action = cx.action(id);
        Ok(cx.state().rules[action.thing].worth_with(&action.uses))
    });
    api.add("action.part", "Which part of its effect is being resolved, from 0.", |cx: &Cx, id: ActionId| {
        Ok(cx.action(id).part as i64)
    });
    api.add(
        "action.next_part()",
        "Moves on to its next part and restarts its values. Gives false after the last.",
        |cx: &Cx, id: ActionId| {
            let mut action = cx.action_mut(id)?;
            let has_more = action.uses.iter().any(|used| used.part > Some(action.part));
            action.part += usize::from(has_more);
            drop(action);
            if has_more {
                cx.start_part(id);
            }
            Ok(has_more)
        },
    );
    api.add("action.price", "All that is to be paid for it.", |cx: &Cx, id: ActionId| Ok(cx.action(id).cost.clone()));
    api.add(
        "action.spare(cards)",
        "How many times over the actor could add these to its price.",
        |cx: &Cx, id: ActionId, extra: Cost| {
            let (actor, price) = (cx.action(id).actor, cx.action(id).cost.clone());
            let most = if extra.size() == 0 { 0 } else { u16::MAX };
            let own = cx.own_suit(id);
            cx.with_purse(actor, |purse| {
                let less = own.map(|suit| purse.without(Some(suit)));
                let purse = less.as_ref().unwrap_or(purse);
                (1..=most).take_while(|&times| purse.affords(&price.plus(&extra, times))).count() as i64
            })
        },
    );
    api.add("action.charge(cards, times)", "Adds to its price.", |cx: &Cx, id: ActionId, extra: Cost, times: i64| {
        let mut action = cx.action_mut(id)?;
        action.cost = action.cost.plus(&extra, card_count(times));
        Ok(())
    });
    api.add("action.pay()", "The actor pays its price, and a named card goes where it is `played to` or is discarded. Gives the cards paid.", |cx: &Cx, id: ActionId| {
        if cx.action(id).card.is_some() {
            cx.spend_card(id)?;
        }
        let (actor, price) = (cx.action(id).actor, cx.action(id).cost.clone());
        cx.pay(actor, &price)
    });
}

fn menus(api: &mut Api) {
    api.topic("Menus");
    api.add("me.menu(prompt)", "An empty menu of moves.", |cx: &Cx, seat: Seat, Words(prompt): Words| {
        cx.begin_menu(seat, prompt, None)
    });
    api.add(
        "me.menu(prompt, action)",
        "A menu of answers to an action. A keyword's `against` is tested on it.",
        |cx: &Cx, seat: Seat, Words(prompt): Words, against: ActionId| cx.begin_menu(seat, prompt, Some(against)),
    );
    api.add(
        "menu.offer(window)",
        "Lists what the fighter knows and can pay for in a window.",
        |cx: &Cx, id: MenuId, window: Window| {
            let windows = &mut cx.menu_mut(id).windows;
            if !windows.contains(&window.0) {
                windows.push(window.0);
            }
            Ok(())
        },
    );
    api.add("menu.offers(window)", "Whether that window is open on it.", |cx: &Cx, id: MenuId, window: Window| {
        Ok(cx.menu(id).windows.contains(&window.0))
    });
    api.add("menu.against", "The action that it answers, if any.", |cx: &Cx, id: MenuId| Ok(cx.menu(id).against));
    api.add(
        "menu.bar(tags, reason)",
        "Keeps off whatever has these keywords. `why-not` gives the reason.",
        |cx: &Cx, id: MenuId, tags: Tags, Words(reason): Words| {
            cx.menu_mut(id).bars.push((tags, reason));
            Ok(())
        },
    );
    api.add(
        "menu.surcharge(tags, cards)",
        "Adds to the price of whatever has these keywords.",
        |cx: &Cx, id: MenuId, tags: Tags, extra: Cost| {
            cx.menu_mut(id).surcharges.push((tags, extra));
            Ok(())
        },
    );
    api.add(
        "menu.borrow(via, lender, pays_cost)",
        "Also lists what is declared inside the thing `lender`, at the cost of the thing `via`, plus its own if `pays_cost`.",
        |cx: &Cx, id: MenuId, via: ThingId, lender: ThingId, pays_cost: bool| {
            let lender = cx.host.meter.unmetered(|| cx.host.names.kit(&cx.rules(), lender));
            cx.menu_mut(id).loans.push(Loan { via, lender, pays_cost });
            Ok(())
        },
    );
    api.add(
        "menu.choose(pass)",
        "Asks for a move. Gives its action, unpaid, or `()` if they take the option named `pass`.",
        |cx: &Cx, id: MenuId, Words(pass): Words| cx.choose_move(id, Some(pass)),
    );
    api.add(
        "menu.choose()",
        "The same with no passing. Gives `()` only if nothing can be played.",
        |cx: &Cx, id: MenuId| cx.choose_move(id, None),
    );
    api.add(
        "me.choose_move(window, prompt, pass)",
        "`menu`, `offer` and `choose` in one, for a menu that needs nothing else.",
        |cx: &Cx, seat: Seat, window: Window, Words(prompt): Words, Words(pass): Words| {
            cx.choose_move(menu(cx, seat, prompt, None, window)?, Some(pass))
        },
    );
    api.add(
        "me.choose_answer(action, window, prompt, pass)",
        "The same for a menu of answers to an action.",
        |cx: &Cx, seat: Seat, against: ActionId, window: Window, Words(prompt): Words, Words(pass): Words| {
            cx.choose_move(menu(cx, seat, prompt, Some(against), window)?, Some(pass))
        },
    );
}

fn menu(cx: &Cx, seat: Seat, prompt: Value, against: Option<ActionId>, window: Window) -> ScriptResult<MenuId> {
    let id = cx.begin_menu(seat, prompt, against)?;
    cx.menu_mut(id).windows.push(window.0);
    Ok(id)
}
