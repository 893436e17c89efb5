// Streaks of one action against one target. Rules that call this module declare three values
// for fighters: "Streak", "Streak Action" and "Streak Target".

// How many successes in a row this action continues.
fn bonus(action) {
    let me = action.actor;
    if me.streak_action == action.thing.index && me.streak_target == action.target.seat { me.streak } else { 0 }
}

// A success adds to the streak or starts another. Anything else ends it.
fn record(action, succeeded) {
    let me = action.actor;
    me.streak = if succeeded { bonus(action) + 1 } else { 0 };
    me.streak_action = action.thing.index;
    me.streak_target = action.target.seat;
}

fn reset(me) {
    me.streak = 0;
}
