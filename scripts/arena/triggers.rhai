// The effects of triggers such as `When hit: Draw 1`.

// The effect is free and cannot be defended. It sets off no other trigger, so two can never feed each other.
fn trigger(me, source, effect) {
    let world = table();
    if world.trigger_turn == turn_number() { return; }
    let action = me.begin(source, effect);
    if !raise("allow", action) { return; }

    // A plain yes would stay set if a pack ended the turn in the middle of the effect.
    world.trigger_turn = turn_number();
    say("{} triggers {}.", me, effect);
    take_effect(action);
    finish(action);
    world.trigger_turn = 0;
}

// A Stun comes with its coin.
fn give_status(me, status) {
    if status == "Stun" { stun(me, 1); } else { me.gain(status); }
}
