fn set_up() {
    for me in fighters() { me.hand.draw(3); }
}

fn next_turn() {
    let me = next_fighter();
    begin_turn(me);
    let move = me.choose_move("turn", "Play a card", "Wait");
    if move != () {
        move.pay();
        say("{} plays {}.", me, move);
        raise("land", move);
    }
    me.confirm("Ready?", true);
    me.hand.fill(3);
    end_turn(me);
    if turn_number() == 60 { tie("draw"); }
}
