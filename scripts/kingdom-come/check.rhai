// The `try` command: one check, as it was typed.

fn written_pool(me, ability, helping, hurting, loot, lucky) {
    if is_npc(me) { refuse(`${me} is an NPC: have a player character roll against them`); }
    if me.out { refuse(`${me} is out of the scene`); }
    let pool = new_pool(me, ability);
    if helping != () { pool.trait = own(me, "trait", helping); }
    if loot != () { pool.loot = own(me, "loot", loot); }
    if hurting != () {
        if helping != () { refuse("a roll has one Trait, either for you or against you"); }
        if lucky { refuse("one roll cannot both spend Luck and earn it"); }
        if loot != () && !option("hurt_keeps_loot") { refuse("no Loot is rolled when a Trait is against you"); }
        if !may_earn_luck(me) { refuse(`${me} has already earned Luck in this scene`); }
        pool = turn_against(pool, own(me, "trait", hurting));
    }
    if lucky && me.luck == 0 { refuse(`${me} has no Luck`); }
    pool.lucky = lucky;
    pool
}

fn own(me, kind, name) {
    let things = if kind == "ability" { things(kind) } else { me.things(kind) };
    names::find(things, name) ?? refuse(`${me} has no ${kind} called "${name}", only: ${join(things, ", ")}`)
}

fn check_difficulty(pool, difficulty) {
    if difficulty.rating != () { return check_number(pool, difficulty.rating, `${difficulty} (${difficulty.rating})`); }
    if pool.lucky || pool.hurts { refuse(`${difficulty} needs no roll, so no Luck is spent or earned on it`); }
    say("{} succeeds: {} needs no roll.", pool.owner, difficulty);
}

fn check_number(pool, rating, label) {
    begin_check(pool, label);
    end_check(pool, passes(pool, rating));
}

fn check_opponent(pool, foe, rolling) {
    if foe == pool.owner { refuse(`${foe} needs somebody else to roll against`); }
    if foe.out { refuse(`${foe} is out of the scene`); }
    let other = opposing_pool(foe, pool.ability, rolling);
    begin_check(pool, foe);
    if rolling == () || !is_npc(foe) {
        other = settle_pool(other, "Resist", (), if pool.lucky { "facing luck" } else { "open" });
    }
    if pool.lucky && other.lucky {
        say("Luck cancels Luck.");
        other.lucky = false;
        pool.lucky = false;
        other = settle_pool(other, "Resist", (), "cancelled");
    }
    end_check(pool, wins_contest(pool, other));
}

// Unless `rolling` says otherwise, a player character resists with the same Ability.
fn opposing_pool(foe, ability, rolling) {
    if !is_npc(foe) { return new_pool(foe, if rolling == () { ability } else { own(foe, "ability", rolling) }); }
    let pool = suggested_pool(foe, "defence", ());
    if rolling != () { pool.trait = own(foe, "trait", rolling); }
    pool
}

fn begin_check(pool, against) {
    heading("{} tries {}", pool.owner, `${pool.ability} against ${against}`);
    if pool.lucky { spend_luck(pool); }
}

fn end_check(pool, passed) {
    say("{} {}.", pool.owner, if passed { "succeeds" } else { "fails" });
}
