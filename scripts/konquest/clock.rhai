// Game time, and what it heals.

fn advance_clock(seconds) {
    let world = table();
    world.clock += seconds;
}

fn duration(count, unit) {
    let ten_years = 3650 * 86400;
    if count < 1 || count > ten_years / unit.seconds { refuse("give a time from one second to ten years"); }
    count * unit.seconds
}

// Time passes for everyone in the campaign at once.
fn pass_time(seconds) {
    advance_clock(seconds);
    for me in fighters() {
        if me.ambushed { forget_ambush(me); }
        if me.dead { continue; }
        let rested = me.rested + seconds;
        me.rested = rested % 120;
        recover(me, rested / 120);
        for artifact in me.things("artifact") { recharge(me.item(artifact), seconds); }
        raise("time_passes", me, seconds);
    }
    tell_time();
}

fn recover(me, n) {
    let was_down = me.body <= 0;
    me.body += n * sums::divide_up(me.max_body, 10);
    me.chi += n;
    if was_down && me.body > 0 { say("{} comes round.", me); }
}

fn recharge(item, seconds) {
    let before = item.uses;
    if before == item.charges { return; }
    let waited = item.recharging + seconds;
    item.uses += waited / 3600;
    item.recharging = if item.uses == item.charges { 0 } else { waited % 3600 };
    let after = item.uses;
    if after > before { say("{}: {} charges {} → {}", item.holder, item.thing, before, after); }
}

fn tell_time() {
    let now = table().clock;
    let parts = [now / 3600 % 24, now / 60 % 60, now % 60];
    let digits = parts.map(|part| if part < 10 { `0${part}` } else { `${part}` });
    say("The clock reads day {}, {}.", now / 86400 + 1, join(digits, ":"));
}

// "1 hour 2 minutes"
fn in_words(seconds) {
    let counts = [seconds / 86400, seconds / 3600 % 24, seconds / 60 % 60, seconds % 60];
    let parts = [];
    for (unit, at) in ["day", "hour", "minute", "second"] {
        if counts[at] > 0 { parts.push(sums::counted(counts[at], unit)); }
    }
    join(parts, " ")
}

fn rest(seconds) {
    say("Everyone rests for {}.", in_words(seconds));
    pass_time(seconds);
}

// Feet in a Standard turn. A party goes at the pace of its slowest.
fn pace_of(party) {
    for me in party { require_awake(me); }
    10 * max(sides::least_first(party, "Speed")[0].speed, 1)
}

fn travel_distance(party, count, measure) {
    if count < 1 || count > 1000000 { refuse("give a distance from 1 to 1000000"); }
    let feet = if measure.starts_with("mile") { 5280 * count } else { count };
    journey(party, feet, sums::divide_up(feet, pace_of(party)) * thing("unit", "Turns").seconds);
}

fn travel_time(party, seconds) {
    journey(party, sums::divide_up(seconds * pace_of(party), thing("unit", "Turns").seconds), seconds);
}

fn journey(party, feet, seconds) {
    say("{}: {} feet in {}, at {} feet a turn.", join(party, " and "), feet, in_words(seconds), pace_of(party));
    pass_time(seconds);
}
