// The greedy bot. It scores each act in twentieths of a point of damage, and takes the default target.

fn best_act(me, acts) {
    acts.best_by(|action, foe| score_act(action, foe), me.foes.best_by(|foe| -foe.hp))
}

fn score_act(action, foe) {
    let me = action.actor;
    if action.has("Weapon Attack") {
        // One that cannot hit is worse than doing nothing.
        return if chance_in_twenty(me, foe) == 0 { -1 } else { chance_in_twenty(me, foe) * harm(me.atk, foe) };
    }
    if action.has("Magic Attack") { return score_spell(action, foe); }
    if action.has("Support") { return score_support(action, foe); }
    // Worth a try only when nothing else does any good.
    if action.has("Flee") { return if chance_in_twenty(me, foe) > 0 { 1 } else { 0 }; }
    // Better gear pays again in each round to come, so it is worth a few rounds of its gain.
    if action.has("Change Gear") {
        let gain = gain_from(best_gear(me), me);
        return if gain > 0 { 60 * gain } else { -2 };
    }
    20 * action.worth
}

fn best_gear(me) {
    wearable(me).best_by(|gear, me| gain_from(gear, me), me)
}

fn gain_from(gear, me) {
    let displaced = merit(worn(me, gear.slot)) + if gear.two_handed { merit(worn(me, "shield")) } else { 0 };
    merit(gear) - displaced
}

fn merit(gear) {
    if gear == () { 0 } else { 1 + (gear.atk ?? 0) + (gear.def ?? 0) }
}

// Of two spells that would finish the foe, the cheaper scores more.
fn score_spell(action, foe) {
    let damage = if action.matk == () { 0 } else { harm(action.actor.matk + action.matk, foe) };
    let drain = if foe.mp > 0 { action.worth } else { 0 };
    max(0, 20 * (damage + drain) - action.mp_cost)
}

fn score_support(action, foe) {
    let friend = friends_of(action.actor).best_by(|friend, action| need_for(action, friend), action);
    let need = need_for(action, friend);
    if action.has("Heal") {
        // A friend who is down dies if the battle ends, so rescue comes before even the last blow.
        if friend.hp == 0 { return 1000000 + action.worth; }
        return if need >= 65 && harm(action.actor.atk, foe) < foe.hp { 20 * action.worth } else { 0 };
    }
    if action.has("Restore") { return if need >= 80 { 10 * action.worth } else { 0 }; }
    if need > 0 && foe.atk > friend.def { 25 * action.worth } else { 0 }
}

fn harm(strength, foe) {
    min(foe.hp, max(strength - total_def(foe), option("min_damage")))
}

fn chance_in_twenty(me, foe) {
    if 2 * me.agi <= foe.agi { 0 } else { min(20, roll_needed(me.agi, foe.agi)) }
}
