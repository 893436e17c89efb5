// The turn of ../sparring.py, step for step, with the same events.

fn set_up() {
    for me in fighters() { me.hand.fill(me.hand_size); }
}

fn next_turn() {
    let me = next_fighter();
    let hand = me.hand;
    begin_turn(me);
    hand.fill(me.hand_size);
    if me.down { get_up(me, hand); }
    let is_out = (!me.stunned || shakes_off_stun(me)) && attack(me, me.foe);
    hand.discard(hand.choose_one("Discard a card?", "Keep them"));
    hand.fill(me.hand_size);
    if is_out { win(me, "knockout"); }
    if turn_number() == 200 { tie("draw"); }
}

fn get_up(me, hand) {
    me.down = false;
    if hand.count("K") > 0 {
        hand.discard("1K");
    } else {
        for card in 0..2 { hand.discard(hand.choose_one("Discard a card to get up")); }
    }
}

fn shakes_off_stun(me) {
    me.stunned = false;
    flip()
}

// Offers an attack, and another after a clean combo. Gives whether the foe is knocked out.
fn attack(me, foe) {
    let attacks = me.menu("Attack");
    attacks.offer("attack");
    let attack = attacks.choose("Pass");
    if attack == () { return false; }
    attack.pay();
    raise("declare", attack);
    let damage = adjust("damage", attack, attack.amount);
    raise("targeted", foe, attack);

    let defences = foe.menu("Defend", attack);
    defences.offer("defence");
    let defence = defences.choose("Take it");
    let is_clean = defence == () || damage == 0;
    if defence != () {
        defence.pay();
        damage = if damage > defence.amount { damage - defence.amount } else { 0 };
    }
    damage = adjust("incoming", foe, damage);
    if damage > 0 { foe.hits -= damage; }
    if is_clean { raise("land", attack); }
    if damage > 0 { raise("hit", attack); }
    raise("after", attack);
    foe.hits == 0 || (is_clean && attack.has("Combo") && attack(me, foe))
}
