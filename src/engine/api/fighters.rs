//! Fighters and their statuses.

use rhai::Dynamic;

use super::Api;
use super::arguments::{Kind, Status, Tags};
use crate::engine::host::{Cx, Res};
use crate::ruleset::{CoreEvent, ThingId};
use crate::state::{Held, Seat};

pub fn register(api: &mut Api) {
    api.topic("Fighters");
    api.add("fighters()", "Everyone in the match, in seat order.", |cx: &Cx| {
        Ok(cx.state().fighters().collect::<Vec<_>>())
    });
    api.add("me.name", "Their name in this match.", |cx: &Cx, me: Seat| Ok(cx.state().name(me).to_owned()));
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
            Ok(state.seats[me.0]
                .kit
                .known
                .iter()
                .copied()
                .filter(|&thing| state.rules[thing].kind == kind.0)
                .collect::<Vec<_>>())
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
        Ok(state.statuses(me).map(|status| state.rules.statuses[status].thing).collect::<Vec<_>>())
    });
    api.add("me.gain(status)", "Gives them one, for as long as it `lasts`.", |cx: &Cx, me: Seat, status: Status| {
        gain(cx, me, status, 1, None)
    });
    api.add("me.gain(status, stacks)", "Gives them several.", |cx: &Cx, me: Seat, status: Status, stacks: i64| {
        gain(cx, me, status, stacks, None)
    });
    api.add(
        "me.gain(status, stacks, turns, whose)",
        "Gives it until `whose` has begun and ended that many more turns. At 0 it goes when their present turn ends.",
        |cx: &Cx, me: Seat, status: Status, stacks: i64, turns: i64, whose: Seat| {
            gain(cx, me, status, stacks, Some((turns, whose)))
        },
    );
    api.add("me.lose(status)", "Takes all of it away.", |cx: &Cx, me: Seat, status: Status| {
        lose(cx, me, status, i64::MAX)
    });
    api.add("me.lose(status, stacks)", "Takes some away, oldest first.", lose);
}

fn others(cx: &Cx, me: Seat, foes: bool) -> Vec<Seat> {
    let state = cx.state();
    state.fighters().filter(|&other| other != me && !state.is_out(other) && state.are_foes(me, other) == foes).collect()
}

fn gain(cx: &Cx, me: Seat, Status(status): Status, stacks: i64, lasting: Option<(i64, Seat)>) -> Res<()> {
    let rules = cx.rules();
    let def = &rules.statuses[status];
    if stacks <= 0
        || cx.announce(CoreEvent::StatusGain, || [Dynamic::from(me), Dynamic::from(def.thing)])?.cancelled.is_some()
    {
        return Ok(());
    }
    let (turns, clock) =
        lasting.map_or((def.lasts, me), |(turns, whose)| (Some(turns.clamp(0, u32::MAX.into()) as u32), whose));
    let is_news = def.stacks || cx.state().stacks(me, status) == 0;
    cx.host.meter.burn(cx.state().held().len())?;
    let bearer = cx.state().bearer(me, status);
    cx.write()?.position.state.gain(Held { bearer, status, stacks, turns, clock });
    if is_news { cx.tell(|| tidings(cx, me, def.thing, "gained", "gains")) } else { Ok(()) }
}

fn lose(cx: &Cx, me: Seat, Status(status): Status, stacks: i64) -> Res<()> {
    if stacks <= 0 || cx.state().stacks(me, status) == 0 {
        return Ok(());
    }
    cx.write()?.position.state.lose(me, status, stacks);
    cx.after_losing(me, status)
}

fn tidings(cx: &Cx, me: Seat, status: ThingId, field: &str, verb: &str) -> String {
    let (state, rules) = (cx.state(), cx.rules());
    let bearer = state.name(state.bearer(me, rules[status].index));
    rules
        .text(status, field)
        .map_or_else(|| format!("{bearer} {verb} {}.", rules.name(status)), |line| line.replace("{}", state.name(me)))
}

impl Cx<'_> {
    pub(super) fn expire_statuses(&self, clock: Seat) -> Res<()> {
        loop {
            let Some(expired) = self.write()?.position.state.expire_one(clock) else { return Ok(()) };
            let bearer = if expired.bearer == self.state().table() { clock } else { expired.bearer };
            self.after_losing(bearer, expired.status)?;
        }
    }

    fn after_losing(&self, me: Seat, status: usize) -> Res<()> {
        if self.state().stacks(me, status) == 0 {
            let thing = self.state().rules.statuses[status].thing;
            self.tell(|| tidings(self, me, thing, "lost", "loses"))?;
            self.consult(thing, CoreEvent::StatusLost, &[Dynamic::from(me), Dynamic::from(thing)]).map(drop)?;
            self.announce(CoreEvent::StatusLost, || [Dynamic::from(me), Dynamic::from(thing)])?;
        }
        Ok(())
    }
}
