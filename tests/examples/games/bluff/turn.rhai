fn set_up() {
}

fn settle(leader, stake) {
    win(if roll("d4") <= 2 + stake { leader } else { leader.foe }, "duel");
}

fn next_turn() {
    let me = fighters()[0];
    me.hand.draw(1);
    let threatens = me.confirm("Threaten?", false);
    if threatens && !me.foe.confirm("Stand?", false) { settle(me, 1); }
    settle(if me.hand.count("Blade") == 1 { me } else { me.foe }, if threatens { 2 } else { 1 });
}
