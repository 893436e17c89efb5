//! Fighters and their statuses.

use super::api::Api;
use super::arguments::{Kind, Status};
use crate::runtime::{Cx, Tags};
use crate::script::Value;
use crate::state::Seat;

pub fn register(api: &mut Api) {
    api.topic("Fighters");
    api.add("fighters()", "Everyone in the match, in seat order.", |cx: &Cx| {
        Ok(Value::array(cx.state().fighters().map(Value::from)))
    });
    api.add("me.name", "Their name in this match.", |cx: &Cx, me: Seat| Ok(Value::from(cx.state().name(me))));
    api.add("me.seat", "Their place in `fighters()`, from 0.", |_: &Cx, me: Seat| Ok(me.0 as i64));
    api.add("me.side", "Their side, from 0.", |cx: &Cx, me: Seat| Ok(cx.state().seats[me.0].side as i64));
    api.add("me.sheet", "The `fighter` thing that they were made from.", |cx: &Cx, me: Seat| {
        Ok(cx.state().seats[me.0].thing)
    });
    api.add("me.foe", "The next fighter of another side.", |cx: &Cx, me: Seat| Ok(cx.state().foe(me)));
    api.add("me.foes", "The fighters of other sides who are not out.", |cx: &Cx, me: Seat| Ok(others(cx, me, true)));
    api.add("me.allies", "The others of their side who are not out.", |cx: &Cx, me: Seat| Ok(others(cx, me, false)));
    api.add("me.out", "Whether they are out of the fight.", |cx: &Cx, me: Seat| Ok(cx.state().is_out(me)));
    api.add("me.out = flag", "Takes them out of the fight, or brings them back.", |cx: &Cx, me: Seat, out: bool| {
        cx.write()?.position.state.set_out(me, out);
        Ok(())
    });
    api.add(
        "me.things(kind)",
        "The things of a kind that they know: their own, then those that their fields name.",
        |cx: &Cx, me: Seat, kind: Kind| {
            let state = cx.state();
            Ok(Value::array(
                state.known(me).iter().filter(|&&thing| state.rules[thing].kind == kind.0).map(|&it| it.into()),
            ))
        },
    );
    api.add(
        "me.knowing(tags)",
        "The first thing that they know which has these keywords, if any.",
        |cx: &Cx, me: Seat, tags: Tags| {
            let state = cx.state();
            Ok(state.seats[me.0].kit.known.iter().copied().find(|&thing| tags.holds_for(&state.rules[thing].uses)))
        },
    );

    api.add(
        "me.leave_no_record()",
        "Keeps them out of the campaign, so that they are new in every match, as a nameless monster is.",
        |cx: &Cx, me: Seat| {
            cx.write()?.position.state.leave_no_record(me);
            Ok(())
        },
    );

    api.topic("Statuses");
    api.add("me.has(status)", "Whether they, or the match, have it.", |cx: &Cx, me: Seat, status: Status| {
        Ok(cx.state().stacks(me, status.0) > 0)
    });
    api.add("me.stacks(status)", "How many of it they have.", |cx: &Cx, me: Seat, status: Status| {
        Ok(cx.state().stacks(me, status.0))
    });
    api.add("me.statuses", "Their statuses and the match's, as things.", |cx: &Cx, me: Seat| {
        let state = cx.state();
        Ok(Value::array(state.statuses(me).map(|status| state.rules.statuses[status].thing.into())))
    });
    api.add("me.gain(status)", "Gives them one, for as long as it `lasts`.", |cx: &Cx, me: Seat, status: Status| {
        cx.gain(me, status.0, 1, None)
    });
    api.add("me.gain(status, stacks)", "Gives them several.", |cx: &Cx, me: Seat, status: Status, stacks: i64| {
        cx.gain(me, status.0, stacks, None)
    });
    api.add(
        "me.gain(status, stacks, turns, whose)",
        "Gives it until `whose` has begun and ended that many more turns. At 0 it goes when their present turn ends.",
        |cx: &Cx, me: Seat, status: Status, stacks: i64, turns: i64, whose: Seat| {
            cx.gain(me, status.0, stacks, Some((turns, whose)))
        },
    );
    api.add("me.lose(status)", "Takes all of it away.", |cx: &Cx, me: Seat, status: Status| {
        cx.lose(me, status.0, i64::MAX)
    });
    api.add(
        "me.lose(status, stacks)",
        "Takes some away, oldest first.",
        |cx: &Cx, me: Seat, status: Status, stacks: i64| cx.lose(me, status.0, stacks),
    );
}

fn others(cx: &Cx, me: Seat, foes: bool) -> Value {
    let state = cx.state();
    let others =
        state.fighters().filter(|&other| other != me && !state.is_out(other) && state.are_foes(me, other) == foes);
    Value::array(others.map(Value::from))
}
