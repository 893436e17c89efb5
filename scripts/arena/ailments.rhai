// Stun, Injury, Knockdown and Hold: getting them and getting rid of them.

fn even_chance() {
    flip()
}

fn stun(me, tokens) {
    for token in 0..tokens { me.gain("Stun"); }
    me.untested_stun += tokens;
    if option("stun_flip") == "on_receipt" { passes_stun(me); }
}

// Flips every coin that is still owed, and gives whether the fighter may attack.
fn passes_stun(me) {
    for token in 0..me.untested_stun {
        if even_chance() { me.gain("Daze"); }
    }
    me.untested_stun = 0;
    !me.has("Daze")
}

fn dizzy(me) {
    if option("dizzy") == "off" { return; }
    let dizzied = if option("dizzy") == "attacker" { me } else { me.foe };
    say("{} is dizzy from the combo.", dizzied);
    stun(dizzied, 1);
}

fn injure(me) {
    if even_chance() {
        me.gain("Injury");
        keep_hand_limit(me);
    } else {
        say("{} escapes injury.", me);
    }
}

fn ailments(me) {
    let ailments = [];
    for status in me.statuses {
        if status.shake_off != () { ailments.push(status); }
    }
    ailments
}

fn shake_off(me) {
    let ailments = ailments(me);
    if ailments.is_empty() { return; }
    let ailment = me.choose("Shake off which?", ailments);
    if ailment.shake_off == "all" {
        me.lose(ailment);
    } else if even_chance() {
        say("{} shakes off one {}.", me, ailment);
        me.lose(ailment, 1);
    } else {
        say("The {} stays.", ailment);
    }
}

fn recover(me) {
    if me.has("Knockdown") { break_free(me, "Knockdown", "K", "Get up by paying"); }
    if me.has("Hold") { break_free(me, "Hold", "G", "Break the hold by paying"); }
}

fn break_free(me, status, suit, prompt) {
    let card = "1" + suit;
    let ways = [];
    if me.can_pay(card) { ways.push(card); }
    if me.hand.size - me.hand.count(suit) >= 2 { ways.push("Two other cards"); }
    if ways.is_empty() { return say("{} cannot pay to end the {}.", me, status); }

    if me.choose(prompt, ways) == card {
        say("{} pays {}.", me, me.pay(card));
    } else {
        throw_away(me, me.hand.choose_other("Choose the two cards", 2, 2, suit));
    }
    me.lose(status);
}
