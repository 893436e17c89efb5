// An attack, from its declaration to its last hit.

fn bar_impossible_attacks(me, menu) {
    if me.hindered > 0 {
        let is_printed = me.has("Knockdown") || me.has("Daze") || me.has("Hold");
        menu.bar("Attack", if is_printed { "you are dazed, down or held" } else { "a status stops you attacking" });
    }
}

// Gives false if the attack does not happen after all.
fn make_attack(attack) {
    let me = attack.actor;
    if (me.untested_stun > 0 && !passes_stun(me)) || !raise("declare", attack) {
        attack.spoiled = true;
        return false;
    }
    say("{} attacks with {} ({}).", me, attack, attack.pay());
    deliver(attack);
    true
}

fn deliver(attack) {
    raise("aim", attack);
    do { strike(attack); } while attack.next_part();
    finish(attack);
}

fn strike(hit) {
    let defence = choose_defence(hit);
    if defence == () { return land(hit); }

    say("{} defends with {} ({}).", defence.actor, defence, defence.pay());
    raise("defend", defence, hit);
    if hit.negated || hit.reduced { hit.spoiled = true; }
    if hit.negated {
        say("{} is negated.", hit);
    } else if option("stack_defences") {
        strike(hit);
    } else {
        land(hit);
    }
    // What can strike back keeps its effects for that.
    if !(defence.has("Attack") && defence.thing.has("Strike Back")) { take_effect(defence); }
    raise("follow_up", defence, hit);
}

// A free action, a plain defence or a trigger is no attack, so nothing can be played against it.
fn take_effect(action) {
    do {
        if action.damage > 0 { land(action); } else { raise("land", action); }
    } while action.next_part();
}

fn land(hit) {
    hit.apply(hit.target, "Hits", -hit.damage);
    let damage = hit.damage;
    hit.dealt += damage;
    if !hit.reduced || (damage > 0 && option("riders") == "unless_stopped") {
        raise("land", hit);
    } else if damage == 0 {
        say("{} is stopped.", hit);
    }
}

fn finish(action) {
    raise("resolved", action);
    keep_hand_limit(action.actor);
    keep_hand_limit(action.target);
}
