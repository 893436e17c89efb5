// A kombat and its turn sequence.

fn set_up() {
    for me in fighters() {
        if me.ambushed && is_ambush_sprung(me) { me.gain("Surprised"); }
        enter_kombat(me);
    }
    take_positions();
}

fn enter_kombat(me) {
    if me.dead { refuse(`${me.name} is dead, and cannot fight`); }
    if me.body <= 0 { refuse(`${me.name} is incapacitated, and must rest before fighting`); }
    if me.ambushed { forget_ambush(me); }
    me.rested = 0;
}

fn next_turn() {
    let kombatants = sides::standing();
    heading("Turn {}", turn_number());
    advance_clock(thing("unit", "Kombat Turns").seconds);
    for me in kombatants { begin_turn(me); }
    count_the_fallen();
    for tied in order_of_action(declare_actions()) { act_together(tied); }
    count_hits(kombatants.len() == 2);
    movement_phase();
    // Someone may have been revived or brought in since the turn began.
    for me in fighters() {
        if !me.out || me in kombatants { close_turn(me); }
    }
    count_the_fallen();
    if turn_number() >= option("turn_limit") { time_up(); }
}

fn declare_actions() {
    let actions = [];
    seal();
    for me in sides::standing() {
        if !me.turn_lost { actions.push(choose_action(me)); }
    }
    reveal();
    // An ambush can be sprung, or someone felled by hand, while the declarations are being made.
    actions.retain(|action| !action.actor.turn_lost && !action.actor.out);
    for action in actions { announce(action); }
    for me in fighters() { me.move_penalty = 0; }
    actions
}

fn choose_action(me) {
    let menu = me.menu("Declare a move");
    menu.offer("declaration");
    let action = menu.choose("Wait") ?? me.begin(thing("manoeuvre", "Wait"));
    if is_aimed(action) { action.aim_at(me.choose(text("Target of {}", action.name), targets_for(action))); }
    action
}

fn announce(action) {
    let me = action.actor;
    total_initiative(action);
    raise("declare", action);
    if is_aimed(action) {
        say("{} declares {} on {}: initiative {}.", me, action, action.target, action.initiative);
    } else {
        say("{} declares {}: initiative {}.", me, action, action.initiative);
    }
    if action.initiative <= 0 { me.gain("Immobile"); }
    for victim in victims_of(me) { victim.felled_by = 0; }
}

fn total_initiative(action) {
    let me = action.actor;
    action.initiative += action.speed;
    action.initiative += me.speed;
    if me.hit_penalty > 0 { action.initiative -= me.hit_penalty; }
    if me.move_penalty > 0 { action.initiative -= me.move_penalty; }
}

// Groups of actions that happen together: every stance, then each initiative from the highest down.
fn order_of_action(actions) {
    let groups = [actions.filter(|action| action.has("Stance"))];
    let others = actions.filter(|action| !action.has("Stance"));
    let last = ();
    for action in sides::highest_first(others, others.map(|action| action.initiative)) {
        if action.initiative == last { groups[-1].push(action); } else { groups.push([action]); }
        last = action.initiative;
    }
    groups
}

// Nobody falls, moves or is held until all of the tied attacks have been rolled.
fn act_together(tied) {
    let actions = tied.filter(|action| goes_ahead(action));
    if actions.len() > 1 && !actions[0].has("Stance") {
        say("{} act at the same moment.", join(actions.map(|action| action.actor), " and "));
    }
    for action in actions { pay_for(action); }
    for action in actions {
        if action.has("Attack") { attack(action); }
    }
    for action in actions {
        if action.has("Attack") && !action.stopped { raise("land", action); }
        raise("resolved", action);
    }
    count_the_fallen();
}

fn goes_ahead(action) {
    let me = action.actor;
    if me.out { return false; }
    me.acted = true;
    let obstacle = hindrance_to(action) ?? shortage_for(action);
    if obstacle != () {
        say("{} loses {}: {}.", me, action, obstacle);
        return false;
    }
    !is_aimed(action) || still_has_target(action) || retarget(action)
}

fn hindrance_to(action) {
    let me = action.actor;
    if action.has("Stance") || action.name == "Wait" { return; }
    if me.turn_lost { return "held before acting"; }
    if me.has("Immobile") { return "immobile"; }
    if me.fresh_hits > 0 && option("hit_interrupts") { return "hit before acting"; }
}

fn count_hits(duel) {
    let struck = fighters().filter(|me| !me.out && me.fresh_hits > 0);
    if duel && struck.len() == 2 {
        say("Both were hit, so neither loses initiative for it.");
        return;
    }
    for me in struck { me.hit_penalty += me.fresh_hits; }
}

fn close_turn(me) {
    end_turn(me);
    me.fresh_hits = 0;
    me.acted = false;
    me.turn_lost = false;
}

fn time_up() {
    say("Time is up. The kombat is a draw.");
    tie("draw");
}
