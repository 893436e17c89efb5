// The order of play, in a scripting language called rhai. `help scripts` at Kumite's prompt lists what it can call.

// Kumite calls this once, before the first turn. This game has nothing to set up.
fn set_up() {
}

// Kumite calls this again and again, until somebody wins or the match is drawn.
fn next_turn() {
    let me = next_fighter();
    heading("Turn {}: {}", turn_number(), me);

    begin_turn(me);
    roll_dice(me);
    make_moves(me);
    me.fist = 0;
    me.boot = 0;
    me.star = 0;
    end_turn(me);

    if turn_number() >= option("turn_limit") { tie("draw"); }
}

fn roll_dice(me) {
    let count = if turn_number() == 1 { option("opening_dice") } else { me.dice };
    let pool = roll_pool(me.die, count);
    say("{} rolls {}.", me, pool);

    for done in 0..me.rerolls {
        pool = me.reroll(text("Reroll {} of {}", done + 1, me.rerolls), pool);
        if pool.rerolled == 0 { break; }
        say("{} rolls {} again, and has {}.", me, pool.rerolled, pool);
    }

    // Each symbol goes to the value of its name.
    for symbol in pool.symbols { me.set_value(symbol, pool.showing(symbol)); }
}

fn make_moves(me) {
    loop {
        let menu = me.menu("Spend your symbols");
        menu.offer("turn");
        let move = menu.choose("End the turn");
        if move == () { return; }

        say("{} plays {}.", me, move);
        // This takes its cost.
        raise("play", move);
        if move.has("Attack") { strike(move); } else { raise("land", move); }
    }
}

fn strike(attack) {
    let damage = attack.damage - defend(attack);
    if damage > 0 {
        attack.apply(attack.target, "Health", -damage);
        raise("land", attack);
    } else {
        say("{} is blocked.", attack);
        raise("miss", attack);
    }
}

// Gives how much of the attack is blocked.
fn defend(attack) {
    let menu = attack.target.menu("Defend", attack);
    menu.offer("defence");
    let defence = menu.choose("Take it");
    if defence == () { return 0; }

    say("{} answers with {}.", attack.target, defence);
    raise("play", defence);
    raise("land", defence);
    defence.block
}
