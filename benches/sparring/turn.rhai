// The turn of ../sparring.py, step for step, with the same events.

fn set_up() {
    for me in fighters() { refill(me); }
}

fn next_turn() {
    let me = next_fighter();
    let foe = me.foe;
    begin_turn(me);
    refill(me);
    if me.down { get_up(me); }
    let may_attack = !me.stunned || flip();
    me.stunned = false;
    while may_attack { may_attack = attack(me, foe); }
    me.hand.discard(me.hand.choose_one("Discard a card?", "Keep them"));
    refill(me);
    if foe.hits == 0 { win(me, "knockout"); }
    if turn_number() == 200 { tie("draw"); }
}

fn refill(me) {
    me.hand.fill(me.hand_size);
}

fn get_up(me) {
    me.down = false;
    if me.hand.count("K") > 0 {
        me.hand.discard("1K");
    } else {
        for card in 0..2 { me.hand.discard(me.hand.choose_one("Discard a card to get up")); }
    }
}

// Offers one attack, and gives whether a combo earns another.
fn attack(me, foe) {
    let attack = me.choose_move("attack", "Attack", "Pass");
    if attack == () { return false; }
    attack.pay();
    raise("declare", attack);
    let full = adjust("damage", attack, attack.amount);
    raise("targeted", foe, attack);

    let damage = full;
    let defence = foe.choose_answer(attack, "defence", "Defend", "Take it");
    if defence != () {
        defence.pay();
        damage = max(0, damage - defence.amount);
    }
    let is_clean = damage == full;
    damage = adjust("incoming", foe, damage);
    foe.hits -= damage;
    if is_clean { raise("land", attack); }
    if damage > 0 { raise("hit", attack); }
    raise("after", attack);
    is_clean && attack.has("Combo") && foe.hits > 0
}
