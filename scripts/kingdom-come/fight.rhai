// A fight. The rulebook has Health and weapons but no turn sequence, so this one is invented.

fn set_up() {
    begin_scene();
    roll_for_order();
}

fn roll_for_order() {
    let rolls = [];
    for me in fighters() {
        let pool = suggested_pool(me, "attack", ());
        rolls.push(roll_pool(if is_npc(me) { pool } else { new_pool(me, pool.ability) }));
    }
    let order = sides::highest_first_by_lot(fighters(), rolls);
    for (me, at) in order { me.place = at + 1; }
    say("The order is {}.", order);
}

fn next_turn() {
    let me = next_in_order();
    heading("Round {}: {}", table().round, me);
    begin_turn(me);
    if !me.out { take_action(me); }
    end_turn(me);
    end_if_decided();
}

fn next_in_order() {
    end_if_decided();
    let next = if active() != () { next_after(active().place) };
    if next != () { return next; }

    let fight = table();
    if fight.round >= option("round_limit") { time_up(); }
    fight.round += 1;
    sides::standing().best_by(|me| -me.place)
}

fn next_after(place) {
    let next = ();
    for me in fighters() {
        if !me.out && me.place > place && (next == () || me.place < next.place) { next = me; }
    }
    next
}

fn take_action(me) {
    if me.foes.is_empty() { return; }
    let menu = me.menu("Your action");
    // A line typed at this prompt may have felled them.
    if me.out { return; }
    menu.offer("action");
    let attack = menu.choose("Hold Fire");
    if attack == () {
        say("{} holds fire.", me);
        return;
    }
    if !attack.has("Attack") && has_rules(attack.thing) { return use_in_place_of_attack(attack); }
    attack.aim_at(me.choose("Attack whom?", sides::least_first(me.foes, "Health")));
    if !me.out { make_attack(attack); }
}

// A Trait, a piece of Loot or a move that has a `rule` and no Damage takes the turn, and needs no roll.
fn use_in_place_of_attack(action) {
    say("{} uses {}.", action.actor, action);
    raise("hit", action);
}

fn make_attack(attack) {
    raise("aim", attack);
    say("{} attacks {} ({}, Damage {}).", attack.actor, attack.target, attack, attack.damage);
    let target = attack.target;
    target.threat = attack.damage;
    let hits = gets_through(attack);
    target.threat = 0;
    if hits {
        deal_damage(attack);
    } else {
        say("{} misses.", attack.actor);
        raise("missed", attack);
        if option("loser_takes_damage") { strike_back(target, attack.actor); }
    }
}

fn gets_through(attack) {
    let pool = settle_pool(suggested_pool(attack.actor, "attack", attack.thing), "Attack", attack.thing, "open");
    let defence = suggested_pool(attack.target, "defence", ());
    defence = settle_pool(defence, "Defend", (), if pool.lucky { "facing luck" } else { "open" });
    if pool.lucky && defence.lucky {
        say("Luck cancels Luck.");
        pool.lucky = false;
        defence.lucky = false;
        pool = settle_pool(pool, "Attack", attack.thing, "cancelled");
        defence = settle_pool(defence, "Defend", (), "cancelled");
    }
    wins_contest(pool, defence)
}

fn deal_damage(attack) {
    if !raise("hit", attack) { return; }
    let target = attack.target;
    say("{} hits for {}.", attack.actor, attack.damage);
    attack.apply(target, "Health", -attack.damage);
}

fn strike_back(me, attacker) {
    let weapon = thing("move", "Unarmed");
    for loot in me.things("loot") {
        if (loot.damage ?? 0) > weapon.damage { weapon = loot; }
    }
    let attack = me.begin(weapon);
    attack.aim_at(attacker);
    say("{} strikes back ({}).", me, weapon);
    deal_damage(attack);
}

fn drop_the_fallen() {
    for me in fighters() {
        if me.health == 0 && !me.out { drop_out(me); }
    }
}

fn drop_out(me) {
    me.out = true;
    say("{} is out of the scene.", me);
}

// Someone who is revived keeps their place in the order.
fn follow_health_given(me, before) {
    if me.out && before == 0 && me.health > 0 {
        me.out = false;
        say("{} is back in the scene.", me);
    }
    end_if_decided();
}

fn take_last_place(me) {
    me.place = fighters().best_by(|other| other.place).place + 1;
}

// Whatever follows a fight is another scene.
fn end_if_decided() {
    // Health that a test or a standing bonus sets raises no event.
    drop_the_fallen();
    if !sides::is_decided() { return; }
    begin_scene();
    sides::end_if_decided("last standing", "draw");
}

fn time_up() {
    say("Time is up. The fight is a draw.");
    begin_scene();
    tie("draw");
}
