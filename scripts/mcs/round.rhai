// The fight, its rounds and whose turn it is.

fn set_up() {
    for me in fighters() { fill_pools(me); }
}

fn next_turn() {
    if highest_initiative() == 0 { start_round(); }
    let me = next_to_act();
    heading("{}, with Initiative {}", me, me.initiative);
    begin_turn(me);
    end_if_decided();
    while !me.out && me.initiative > 0 {
        act(me);
        end_if_decided();
        if !keeps_going(me) { break; }
    }
    if option("turns") == "one_action" { me.initiative = 0; }
    end_turn(me);
    end_if_decided();
    if table().round >= option("round_limit") && highest_initiative() == 0 { time_up(); }
}

fn start_round() {
    let fight = table();
    fight.round += 1;
    heading("Round {}", fight.round);
    for me in sides::standing() {
        if option("refill") == "round" && fight.round > 1 { refill_pools(me); }
        roll_initiative(me);
        raise("round_start", me);
    }
    end_if_decided();
}

fn roll_initiative(me) {
    name_roll(me, "Initiative");
    let face = roll("d20");
    me.initiative = max(face + me.initiative_bonus, 1);
    say("{} rolls {} for Initiative {}.", me, sums::added(face, me.initiative_bonus), me.initiative);
}

fn highest_initiative() {
    let highest = 0;
    for me in fighters() {
        if !me.out && me.initiative > highest { highest = me.initiative; }
    }
    highest
}

fn next_to_act() {
    let highest = highest_initiative();
    let tied = [];
    for me in fighters() {
        if !me.out && me.initiative == highest { tied.push(me); }
    }
    if tied.len() == 1 { tied[0] } else { sides::highest_first_by_lot(tied, tied.map(|me| me.initiative_bonus))[0] }
}

fn act(me) {
    let action = actions_of(me, "Choose an action").choose("Pass");
    if me.out { return; }
    if action == () { pass(me); } else { take_action(action); }
}

fn actions_of(me, prompt) {
    let menu = me.menu(prompt);
    // A line typed at this prompt may have felled someone.
    end_if_decided();
    if !me.out { menu.offer("turn"); }
    menu
}

fn pass(me) {
    say("{} passes.", me);
    me.initiative = 0;
}

fn keeps_going(me) {
    switch option("turns") {
        "highest_acts" => me.initiative >= highest_initiative(),
        "spend_all" => true,
        "one_action" => false,
    }
}

fn knock_out(me) {
    say("{} is knocked out.", me);
    me.out = true;
    me.initiative = 0;
}

// Someone who is revived has no Initiative, and so waits for the next round.
fn follow_hp_given(me, before) {
    if me.out && before == 0 && me.hp > 0 {
        me.out = false;
        say("{} is back in the fight.", me);
    }
    for other in sides::standing() {
        if other.hp == 0 { knock_out(other); }
    }
    end_if_decided();
}

// This waits until an effect is over, so that those whom it fells together draw.
fn end_if_decided() {
    if sides::is_decided() { sides::end_if_decided("knockout", "draw"); }
}

fn time_up() {
    say("Time is up. The match is a draw.");
    tie("draw");
}
