// A pool is the dice that one character is about to roll. Any of its three dice may be `()`.

fn new_pool(me, ability) {
    #{ owner: me, ability: ability, trait: (), loot: (), hurts: false, lucky: false }
}

fn is_npc(me) {
    me.sheet.npc == true
}

fn ability_die(me, ability) {
    switch ability.name {
        "Draw" => me.sheet.draw,
        "Grit" => me.sheet.grit,
        "Thinkin'" => me.sheet.thinkin,
    }
}

// `purpose` is "attack" or "defence". An NPC has to roll something, so falls back on its least Trait.
fn suggested_pool(me, purpose, weapon) {
    let traits = me.things("trait");
    let pool = new_pool(me, ());
    pool.trait = best_for(traits, purpose);
    if is_npc(me) {
        pool.trait = pool.trait ?? traits.best_by(|trait| -trait.die.highest);
    } else {
        pool.ability = thing("ability", if purpose == "attack" { "Draw" } else { "Grit" });
        pool.loot = suggested_loot(me, purpose, weapon);
    }
    pool
}

fn suggested_loot(me, purpose, weapon) {
    if !is_npc(me) { best_for(usable_loot(me, weapon), purpose) }
}

// An attacker has one weapon in hand, so the dice of the others are no help.
fn usable_loot(me, weapon) {
    let usable = [];
    for loot in me.things("loot") {
        if loot.die != () && (weapon == () || loot == weapon || loot.damage == ()) { usable.push(loot); }
    }
    usable
}

// The largest die that helps, and of two alike the later.
fn best_for(things, purpose) {
    let best = ();
    for thing in things {
        if purpose in thing.helps && (best == () || thing.die.highest >= best.die.highest) { best = thing; }
    }
    best
}

fn smallest_first(things) {
    sides::highest_first(things, things.map(|thing| -thing.die.highest))
}

fn turn_against(pool, trait) {
    pool.trait = trait;
    pool.hurts = true;
    if !option("hurt_keeps_loot") { pool.loot = (); }
    pool
}

// "Quick Hands D8", or "Long Rifle (Night Sight) D4".
fn rated(thing) {
    let name = if thing.kind == "loot" && thing.trait != () { text("{} ({})", thing, thing.trait) } else { thing };
    text("{} D{}", name, thing.die.highest)
}

fn describe(pool) {
    let dice = [];
    if pool.ability != () { dice.push(text("{} D{}", pool.ability, ability_die(pool.owner, pool.ability).highest)); }
    if pool.trait != () { dice.push(rated(pool.trait)); }
    if pool.loot != () { dice.push(rated(pool.loot)); }
    dice
}
