// Ambushes. One that is laid before a kombat waits for it, for as long as the clock stands still.

// During a kombat it can only be sprung before anyone has acted.
fn ambush(me, acting, victim, opposing) {
    require_two(me, victim);
    if turn_number() > 1 || fighters().some(|other| other.acted) { refuse("it is too late for an ambush"); }
    if !contest(me, acting, opposing) {
        say("{} sees it coming.", victim);
    } else if is_kombat() {
        victim.gain("Surprised", 1, 0, victim);
        victim.turn_lost = true;
    } else {
        victim.ambushed = true;
        let record = victim.item(me.sheet);
        record.ambush_time = table().clock + 1;
        say("{} will lose the first turn of the coming kombat.", victim);
    }
}

// One roll for each victim. A descriptor helps those who have it.
fn ambush_party(me, acting, victims, descriptor_name) {
    let is_unused = descriptor_name != ();
    for victim in victims {
        let descriptor = if descriptor_name != () { names::find(victim.things("descriptor"), descriptor_name) };
        if descriptor != () { is_unused = false; }
        ambush(me, acting, victim, contestant(victim, thing("stat", "Intelligence"), descriptor?.name, ()));
    }
    if is_unused { refuse(`none of them has a descriptor ${descriptor_name}`); }
}

// The sheets of those whose ambush for the victim was laid at this time or later.
fn ambushers_since(victim, time) {
    let sheets = [];
    for sheet in things("fighter") {
        if victim.item(sheet).ambush_time > time { sheets.push(sheet); }
    }
    sheets
}

// With no ambusher on record, it was set by hand, and counts against anyone.
fn is_ambush_sprung(victim) {
    let waiting = ambushers_since(victim, table().clock);
    for foe in victim.foes {
        if foe.sheet in waiting { return true; }
    }
    ambushers_since(victim, 0).is_empty()
}

fn forget_ambush(victim) {
    victim.ambushed = false;
    for sheet in ambushers_since(victim, 0) {
        let record = victim.item(sheet);
        record.ambush_time = 0;
    }
}

fn describe_ambush(victim) {
    let waiting = ambushers_since(victim, table().clock);
    if !waiting.is_empty() {
        say("Ambushed by {}, until time passes", join(waiting, " and "));
    } else if ambushers_since(victim, 0).is_empty() {
        say("Ambushed, until time passes");
    }
}
