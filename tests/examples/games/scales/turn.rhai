fn set_up() {
}

fn next_turn() {
    if turn_number() < option("rounds") { return; }
    let me = toss();
    let lead = me.weight + me.heft - me.foe.weight - me.foe.heft + option("edge");
    win(if roll("d20") <= 10 + lead { me } else { me.foe }, "tipped");
}
