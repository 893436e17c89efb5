fn set_up() {
}

fn next_turn() {
    let me = fighters()[(turn_number() + 1) % 2];
    let pile = table();
    pile.coins -= me.choose_number("How many?", 1, min(3, pile.coins), 1);
    if pile.coins == 0 { win(me, "last coin"); }
}
