// The order of play, in a scripting language called rhai. `help scripts` at Kumite's prompt lists what it can call.

// Kumite calls this once, before the first turn. This game has nothing to set up.
fn set_up() {
}

// Kumite calls this again and again, until somebody wins or the match is drawn.
fn next_turn() {
    // A coin decides who starts. After that, the turn passes to the foe of whoever had the last one.
    let me = if turn_number() == 1 { toss() } else { active().foe };
    heading("Turn {}: {}", turn_number(), me);

    begin_turn(me);
    let move = choose_move(me);
    if move == () { say("{} waits.", me); } else { try_move(move); }
    end_turn(me);

    if turn_number() >= option("turn_limit") { tie("draw"); }
}

// Gives the move that they choose, or () if they choose to wait.
fn choose_move(me) {
    let menu = me.menu("Choose a move");
    menu.offer("turn");
    menu.choose("Wait")
}

fn try_move(move) {
    raise("play", move);
    let die = roll("d6");
    if die >= move.needs {
        say("{} rolls {}, and {} lands.", move.actor, die, move);
        // Its keywords and its rule now take effect.
        raise("land", move);
    } else {
        say("{} rolls {}, and {} misses.", move.actor, die, move);
        raise("miss", move);
    }
}
