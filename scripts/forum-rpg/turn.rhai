// The battle: who goes next, one act a turn, and how it ends.

fn set_up() {
    heading("The battle begins");
    for me in fighters() { enter(me); }
    settle_ties();
    next_round();
}

fn enter(me) {
    if me.dead {
        me.out = true;
        say("{} is dead, and takes no part.", me);
    } else {
        say("{}: {}, {}.", me, text("HP {}/{}, MP {}/{}", me.hp, me.max_hp, me.mp, me.max_mp), statistics(me));
    }
}

// A latecomer's first turn is in the next round, and they lose ties of AGI.
fn enter_late(me) {
    if me.dead { refuse(`${me.name} is dead, and cannot fight`); }
    me.last_round = table().round;
    enter(me);
}

// The GM settles a tie with `--first`. Any other goes by lot.
fn settle_ties() {
    let scores = [];
    for me in fighters() {
        let is_favoured = false;
        for other in fighters() {
            if other.agi == me.agi && wins_tie(me, other) { is_favoured = true; }
        }
        scores.push(2 * me.agi + if is_favoured { 1 } else { 0 });
    }
    let order = sides::highest_first_by_lot(fighters(), scores);
    for (me, at) in order { me.precedence = order.len() - at; }
}

fn next_turn() {
    take_stock();
    let me = next_to_act();
    heading("Round {}: {}", table().round, me);
    begin_turn(me);
    take_stock();
    if !me.out { take_turn(me); }
    end_turn(me);
    let_wards_end(me);
    take_stock();
    if table().round >= option("round_limit") && everyone_has_acted() { time_up(); }
}

// Those who are out keep their place in the order, so that their spells still run out.
fn next_to_act() {
    loop {
        let me = fastest_waiting();
        if me == () {
            next_round();
        } else {
            me.last_round = table().round;
            if !me.out { return me; }
            let_wards_end(me);
        }
    }
}

fn fastest_waiting() {
    let round = table().round;
    let fastest = ();
    for me in fighters() {
        if me.last_round < round && (fastest == () || goes_before(me, fastest)) { fastest = me; }
    }
    fastest
}

fn goes_before(me, other) {
    if me.agi == other.agi { me.precedence > other.precedence } else { me.agi > other.agi }
}

fn next_round() {
    let battle = table();
    battle.round += 1;
}

fn everyone_has_acted() {
    sides::standing().all(|me| me.last_round == table().round)
}

fn time_up() {
    end_battle();
    say("Nobody has won after {}.", sums::counted(table().round, "round"));
    tie("draw");
}

fn take_turn(me) {
    let menu = me.menu("Your act");
    // A line typed at this prompt may have felled them.
    if me.out { return; }
    menu.offer("attack");
    menu.offer("support");
    menu.offer("tactic");
    let action = menu.choose();
    if action == () { say("{} can do nothing.", me); } else { raise("perform", action); }
}

// HP is looked at here, and not where it changes, so that house rules need no care.
fn take_stock() {
    let someone_is_out = false;
    for me in fighters() {
        if me.hp == 0 || me.out || me.dead {
            fall_or_wake(me);
            someone_is_out = true;
        }
    }
    if someone_is_out && sides::is_decided() {
        let ending = if losers_escaped() { "escape" } else { "knockout" };
        end_battle();
        sides::end_if_decided(ending, "draw");
    }
}

fn follow_life_given(me, what, before) {
    if what == "HP" && me.dead && me.hp > 0 {
        say("{} is still dead. `give {} dead = no` brings them back.", me, me.name.to_lower());
    }
    if what == "Dead" && before == 1 && !me.dead {
        say(if me.hp > 0 { "{} lives again." } else { "{} lives again, but needs HP to wake." }, me);
        me.out = me.has("Unconscious") || me.has("Escaped");
    }
    if turn_number() > 0 { take_stock(); }
}

fn fall_or_wake(me) {
    if me.dead || me.has("Escaped") {
        me.out = true;
    } else if me.hp == 0 && !me.out {
        me.out = true;
        me.gain("Unconscious");
        raise("fall", me);
    } else if me.hp > 0 && me.has("Unconscious") {
        me.out = false;
        me.lose("Unconscious");
    }
}

fn losers_escaped() {
    let winning_side = sides::standing().get(0)?.side;
    let escaped = false;
    for me in fighters() {
        if me.side == winning_side { continue; }
        if me.has("Unconscious") { return false; }
        if me.has("Escaped") { escaped = true; }
    }
    escaped
}

fn end_battle() {
    heading("The battle ends");
    let reward = 0;
    for me in fighters() {
        if me.has("Unconscious") && raise("die", me) {
            me.dead = true;
            say("{} dies.", me);
            reward += me.reward ?? 0;
        }
    }
    if reward > 0 && !player_characters().all(|me| me.dead) { say("The fallen enemies are worth {} EXP.", reward); }
}
