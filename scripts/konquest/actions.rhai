// What can be declared, at whom, and what it costs.

// Works out the keywords that a sheet need not state, and the line that menus show.
fn classify(move) {
    if !move.has("Stance") && (!move.has("Personal") || move.strength > 0 || move.has("Hold")) {
        move.derive("Attack");
        if range_of(move).gap > 0 { move.derive("Ranged"); }
    }
    let adds_own = move.has("Attack and not Ranged and not Flat");
    let parts = [`Spd ${move.speed}`, `Str ${if adds_own { sums::signed(move.strength) } else { move.strength }}`];
    if range_of(move).gap > 0 { parts.push(range_of(move)); }
    parts += [move.element, move.power, move.effect].filter(|part| part != ());
    if move.kind == "move" { parts.push("1 Chi"); }
    if move.kind == "artifact" { parts.push("1 charge"); }
    move.summarise(join(parts, ", "));
}

// What holds for the whole menu is settled once. The keywords see to the rest.
fn bar_impossible_declarations(me, menu) {
    if me.turn_lost || me.out { return menu.bar("any", "you have lost this turn"); }
    let nearest = gap_to_nearest_foe(me);
    if nearest > 0 {
        let reason = out_of_range(thing("range", "None"), nearest);
        menu.bar("Attack and not Ranged and not Steals and not Kills and not Loots", reason);
    }
}

// In `on allow`: keeps an attack off the menu unless it reaches a foe.
fn require_range(attack) {
    let range = range_of(attack);
    let nearest = gap_to_nearest_foe(attack.actor);
    if !reaches(range, nearest) { cancel(out_of_range(range, nearest)); }
}

fn out_of_range(range, gap) {
    text("its range is {}, and the nearest foe is at {} range", range, range_at(gap))
}

fn is_aimed(action) {
    action.has("Attack or Kills or Loots")
}

// The weakest comes first, and so is the default.
fn targets_for(action) {
    let me = action.actor;
    if action.has("Kills") { return victims_of(me); }
    if action.has("Loots") { return fallen_with_spoils(me); }
    let range = range_of(action);
    let targets = [];
    for foe in me.foes {
        if reaches(range, gap(me, foe)) && !(action.has("Steals") && spoils(me, foe).is_empty()) { targets.push(foe); }
    }
    sides::least_first(targets, "Body")
}

fn fallen_with_spoils(me) {
    let fallen = [];
    for other in fighters() {
        if other.body <= 0 && gap(me, other) == 0 && !spoils(me, other).is_empty() { fallen.push(other); }
    }
    fallen
}

fn still_has_target(action) {
    if action.has("Kills") { return !action.target.dead; }
    action.target in targets_for(action)
}

fn retarget(action) {
    let me = action.actor;
    let others = if action.has("Kills") { [] } else { targets_for(action) };
    let target = me.choose(text("New target for {}", action.name), others + ["Lose the action"]);
    if type_of(target) == "string" {
        let problem = if action.target.out { "no longer a target" } else { "out of reach" };
        say("{} loses {}: {} is {}.", me, action, action.target, problem);
        return false;
    }
    say("{} turns on {} instead.", me, target);
    action.aim_at(target);
    true
}

fn shortage_for(action) {
    let me = action.actor;
    switch action.thing.kind {
        "move" if me.chi == 0 && me.fate == 0 => "there is no Chi or Fate to fuel it",
        "artifact" if !me.holds(action.thing) => "it has been taken",
        "artifact" if me.item(action.thing).uses == 0 => "it has no charges left",
    }
}

fn pay_for(action) {
    let me = action.actor;
    if action.has("Attack") {
        say("{} attacks {} with {}.", me, action.target, action);
    } else if action.thing.kind == "move" {
        say("{} uses {}.", me, action);
    }
    switch action.thing.kind {
        "move" if me.chi > 0 => { me.chi -= 1; }
        "move" => {
            me.fate -= 1;
            say("{} has no Chi, and fuels it with 1 Fate.", me);
        }
        "artifact" => {
            let item = me.item(action.thing);
            item.uses -= 1;
            say("{} has {} left.", action, sums::counted(item.uses, "charge"));
        }
    }
}

// The artifacts that one fighter could take from another. Nobody can hold two of the same.
fn spoils(me, owner) {
    let spoils = [];
    for artifact in owner.things("artifact") {
        if !me.holds(artifact) { spoils.push(artifact); }
    }
    spoils
}

fn take_an_artifact(me, owner) {
    let spoils = spoils(me, owner);
    let prompt = text("Take which of {}'s artifacts?", owner);
    if !spoils.is_empty() { take_artifact(me, owner, me.choose(prompt, spoils)); }
}

fn take_artifact(me, owner, artifact) {
    owner.hand_over(artifact, me);
    say("{} takes {} from {}, with {}.", me, artifact, owner, sums::counted(me.item(artifact).uses, "charge"));
}
