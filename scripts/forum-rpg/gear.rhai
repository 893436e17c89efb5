// Gear and the bag. A fighter `holds` only the gear that is equipped; the bag is each item's Count.

fn worn(me, slot) {
    for gear in me.things("gear") {
        if gear.slot == slot { return gear; }
    }
}

fn in_bag(me, kind) {
    let found = [];
    for thing in things(kind) {
        if me.item(thing).count > 0 { found.push(thing); }
    }
    found
}

fn wearable(me) {
    let found = [];
    for gear in in_bag(me, "gear") {
        if obstacle_to_wearing(me, gear) == () { found.push(gear); }
    }
    found
}

// Why nothing in the bag can be equipped, or `()` if something can.
fn obstacle_to_changing(me) {
    let first_obstacle = ();
    for gear in things("gear") {
        if me.item(gear).count == 0 { continue; }
        let obstacle = obstacle_to_wearing(me, gear);
        if obstacle == () { return; }
        first_obstacle = first_obstacle ?? obstacle;
    }
    first_obstacle ?? "there is no gear in the bag"
}

fn obstacle_to_wearing(me, gear) {
    if me.holds(gear) { return text("{} is already equipped", gear); }
    let weapon = if gear.slot == "shield" { worn(me, "weapon") };
    if weapon != () && weapon.two_handed { text("{} takes both hands, and leaves none for {}", weapon, gear) }
}

fn equip(me, gear) {
    say("{} equips {}.", me, gear);
    take_off(me, worn(me, gear.slot));
    if gear.two_handed { take_off(me, worn(me, "shield")); }
    let left = me.item(gear).count - 1;
    me.acquire(gear);
    set_count(me, gear, left);
}

fn take_off(me, gear) {
    if gear == () { return; }
    say("{} puts away {}.", me, gear);
    move_to_bag(me, gear);
}

fn move_to_bag(me, gear) {
    let count = me.item(gear).count + 1;
    me.give_up(gear);
    set_count(me, gear, count);
}

fn put_in_bag(me, thing, count) {
    if thing.kind == "potion" { me.acquire(thing); }
    set_count(me, thing, me.item(thing).count + count);
}

fn take_from_bag(me, thing, count) {
    set_count(me, thing, me.item(thing).count - count);
}

fn set_count(me, thing, count) {
    let item = me.item(thing);
    item.count = count;
}

// A fighter starts out holding all that their sheet names, spare gear included.
fn pack_bag(me) {
    for gear in me.carries {
        if me.holds(gear) && gear !in me.wears { move_to_bag(me, gear); } else { put_in_bag(me, gear, 1); }
    }
    for potion in me.potion { put_in_bag(me, potion, 1); }
}

// What is wrong with equipping all of these together, as texts.
fn clashes(outfit) {
    let found = [];
    for (gear, at) in outfit {
        for (other, other_at) in outfit {
            if at < other_at && gear.slot == other.slot {
                found.push(`${gear.name} and ${other.name} both need the ${gear.slot} slot`);
            } else if gear.two_handed && other.slot == "shield" {
                found.push(`${gear.name} takes both hands, and leaves none for ${other.name}`);
            }
        }
    }
    found
}
