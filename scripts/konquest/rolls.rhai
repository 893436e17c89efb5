// The d10 roll that settles every contest, and buying a bonus to it.

fn succeeds(rolled, needed) {
    rolled <= chances_in_ten(needed)
}

// A 1 always succeeds, and a 10 always fails.
fn chances_in_ten(needed) {
    max(1, min(needed, 9))
}

fn needs_and_rolls(needed, rolled) {
    let note = if needed < 1 { " (a 1 always succeeds)" } else if needed > 9 { " (a 10 always fails)" } else { "" };
    text("needs {} or less{} and rolls {}", needed, note, rolled)
}

// Only a player who has typed `pay ask` is asked.
fn spend_on_roll(me, stat) {
    let chi = me.may_spend(text("Chi to add to {} for this roll", stat), me.chi);
    let fate = me.may_spend(text("Fate to add to {} for this roll", stat), me.fate);
    spend(me, chi, fate)
}

fn spend(me, chi, fate) {
    if chi > 0 {
        say("{} spends {} Chi on the roll.", me, chi);
        me.chi -= chi;
    }
    if fate > 0 {
        say("{} spends {} Fate on the roll.", me, fate);
        me.fate -= fate;
    }
    chi + fate
}
