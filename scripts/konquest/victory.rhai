// Falling, leaving, Fatalities and the end of a kombat.

fn count_the_fallen() {
    for me in fighters() {
        if me.body > 0 || me.out { continue; }
        me.out = true;
        say("{} is incapacitated.", me);
        raise("incapacitated", me);
    }
    if sides::is_decided() { end_kombat(); }
}

// Those who left the kombat on their feet stay away.
fn follow_life_given(me, what, before) {
    let was_down = if what == "Dead" { before == 1 } else { before <= 0 };
    if me.dead && me.body > 0 && what == "Body" {
        say("{} is still dead. `give {} dead = no` brings them back.", me, me.name.to_lower());
    } else if me.out && was_down && me.body > 0 && !me.dead {
        me.out = false;
        me.felled_by = 0;
        say("{} is back on their feet.", me);
    } else if is_kombat() && !me.out && me.body <= 0 {
        count_the_fallen();
    }
}

fn leave_kombat(me) {
    if me.body <= 0 { return; }
    me.out = true;
    me.hit_penalty = 0;
    say("{} leaves the kombat.", me);
}

// Those on whom this fighter may still perform a Fatality.
fn victims_of(me) {
    let victims = [];
    for other in fighters() {
        if other.felled_by == me.seat + 1 && other.body <= 0 && !other.dead { victims.push(other); }
    }
    victims
}

fn perform_fatality(me, victim) {
    let description = me.ask("Describe the Fatality", me.fatality ?? `${me.name} strikes one last blow.`);
    heading("Fatality! {} kills {}.", me, victim);
    say(description);
    victim.dead = true;
    raise("killed", victim, me);
}

fn end_kombat() {
    let winners = sides::standing();
    if winners.is_empty() {
        say("Nobody is left standing. The kombat is a draw.");
        tie("draw");
    }
    let side = winners[0].side;
    let ending = "retreat";
    for me in fighters() {
        if me.side != side && me.body <= 0 { ending = "knockout"; }
    }
    for me in winners {
        if offer_last_fatality(me) { ending = "fatality"; }
    }
    for me in winners { loot_the_losers(me); }
    for me in fighters() {
        let has_left = me.out && me.body > 0;
        if me.side == side && !me.dead && !has_left { reward_victory(me); }
    }
    win(winners[0], ending);
}

// With no foe left there is no next turn to declare it in, so it is offered at once.
fn offer_last_fatality(me) {
    let victims = victims_of(me);
    if victims.is_empty() || !me.confirm(`Finish ${join(victims, " or ")} with a Fatality?`, false) { return false; }
    perform_fatality(me, me.choose("Target of Fatality", victims));
    true
}

fn loot_the_losers(me) {
    for loser in fighters() {
        if loser.side == me.side || loser.body > 0 { continue; }
        let spoils = spoils(me, loser);
        if spoils.is_empty() { continue; }
        let wanted = me.choose(`Loot ${loser.name}?`, spoils, 0, spoils.len());
        for artifact in wanted { take_artifact(me, loser, artifact); }
    }
}

fn reward_victory(me) {
    let earned = thing("deed", "Win").least;
    me.fate += earned;
    say("{} earns {} Fate for the win.", me, earned);
}
