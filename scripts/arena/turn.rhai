// The match and its turn sequence.

fn set_up() {
    deal();
}

fn deal() {
    for me in fighters() { me.hand.draw(7); }
    for me in fighters() { keep_hand_limit(me); }
}

fn next_turn() {
    let me = next_fighter();
    heading("Turn {}: {}", turn_number(), me);
    begin_turn(me);
    first_refresh(me);
    if me.hindered > 0 { recover(me); }
    let attacks = attack_phase(me);
    if attacks > 0 { counter_attack(me.foe); }
    tactical_phase(me);
    second_refresh(me);
    end_turn(me);
    if attacks >= 3 { dizzy(me); }
    if turn_number() >= option("turn_limit") { time_up(); }
}

fn first_refresh(me) {
    refill(me);
}

fn attack_phase(me) {
    let attacks = 0;
    let may_chain = false;
    me.attacks_left = 1;
    for played in 0..option("action_limit") {
        let action = choose_action(me, may_chain);
        if action == () { break; }
        if action.has("Attack") {
            me.attacks_left -= 1;
            if make_attack(action) { attacks += 1; }
            may_chain = !action.spoiled;
        } else {
            take_free_action(action);
            if action.has("Chain") { may_chain = false; }
        }
    }
    attacks
}

fn choose_action(me, may_chain) {
    let menu = me.menu("Attack phase");
    menu.offer("attack");
    menu.offer("free action");
    if may_chain { menu.offer("chain"); }
    if me.attacks_left == 0 {
        menu.bar("Attack", "you have had your attack");
    } else {
        bar_impossible_attacks(me, menu);
    }
    menu.choose("End the Attack phase")
}

fn take_free_action(action) {
    say("{} plays {} ({}).", action.actor, action, action.pay());
    take_effect(action);
    finish(action);
}

fn counter_attack(me) {
    let counter = me.knowing("Counter Attack");
    if counter == () || !me.can_pay(counter.cost) { return; }
    let menu = me.menu("Counter Attack?");
    menu.offer("attack");
    menu.surcharge("Attack", counter.cost);
    bar_impossible_attacks(me, menu);
    let attack = menu.choose("No Counter Attack");
    if attack != () {
        say("{} plays {}.", me, counter);
        make_attack(attack);
    }
}

fn tactical_phase(me) {
    name_question("tactical discard");
    // Not the hand's size, since cards may be given at this very prompt.
    discard(me, "Tactical phase: discard any cards", 0, cards_in_play());
}

fn second_refresh(me) {
    refill(me);
}

fn declare_winner(me, ending) {
    say("{} wins by {}.", me, ending);
    win(me, ending);
}

fn time_up() {
    say("Time is up. The match is a draw.");
    tie("draw");
}
