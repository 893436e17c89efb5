// One attack: its numbers, the defence against it, and its damage.

fn attack(hit) {
    attack_strength(hit);
    strike(hit);
}

fn attack_strength(hit) {
    hit.damage += hit.strength ?? 0;
    if adds_own_strength(hit) { hit.damage += hit.actor.strength; }
}

fn adds_own_strength(hit) {
    if hit.has("Ranged") { return false; }
    !hit.has("Flat") || (hit.thing.kind == "attack" && hit.has("Hold") && option("sweep_adds_str"))
}

fn strike(hit) {
    agility_contest(hit);
    speed_contest(hit);
    attack_penalty(hit);
    raise("aim", hit);
    let defence = choose_defence(hit);
    if defence != () { raise("defend", defence, hit); }
    let target = hit.target;
    if hit.stopped { shake_off_hits(target); } else { target.fresh_hits += 1; }
    wound(hit);
}

fn agility_contest(hit) {
    hit.beats_dodge += 5;
    hit.beats_dodge += hit.actor.agility;
    hit.beats_dodge -= hit.target.agility;
    if hit.target.has("Dodging") { all_out_dodge(hit); }
}

fn all_out_dodge(hit) {
    hit.beats_dodge -= 2;
}

fn speed_contest(hit) {
    hit.beats_block += 5;
    hit.beats_block += hit.actor.speed;
    hit.beats_block -= hit.target.speed;
}

fn attack_penalty(hit) {
    let penalty = hit.target.stacks("Elusive");
    if penalty == 0 { return; }
    hit.beats_dodge -= penalty;
    hit.beats_block -= penalty;
}

fn choose_defence(hit) {
    let me = hit.target;
    if me.has("Held") && option("held") == "helpless" {
        say("{} is held, and cannot defend.", me);
        return;
    }
    let menu = me.menu(text("Defend against {}, who hits on a d10 up to the Beats number", hit.actor), hit);
    menu.offer("defence");
    menu.choose()
}

fn dodge(hit) {
    let bought = bids(hit, "Agility");
    if bought != 0 { hit.beats_dodge += bought; }
    if attack_roll(hit, "tries to dodge", hit.beats_dodge, "a miss") { return; }
    hit.stopped = true;
    hit.damage = 0;
}

fn block(hit) {
    let bought = bids(hit, "Speed");
    if bought != 0 { hit.beats_block += bought; }
    if attack_roll(hit, "tries to block", hit.beats_block, "blocked") { return; }
    hit.stopped = true;
    if is_reflected(hit) { reflect(hit); } else { soak(hit); }
}

// The attacker spends first, so the defender knows what there is to match.
fn bids(hit, stat) {
    let attackers = spend_on_roll(hit.actor, stat);
    attackers - spend_on_roll(hit.target, stat)
}

fn attack_roll(hit, defends, needed, failure) {
    name_roll(hit.actor, "{} against {}, needing {} or less", hit.thing, hit.target, needed);
    let rolled = roll("d10");
    let hits = succeeds(rolled, needed);
    let result = if hits { "a hit" } else { failure };
    say("{} {}. {} {}: {}.", hit.target, defends, hit.actor, needs_and_rolls(needed, rolled), result);
    hits
}

fn soak(hit) {
    let full = hit.damage;
    if full == 0 { return; }
    let shield = hit.target.stacks("Shielded");
    hit.damage -= hit.target.strength;
    if shield > 0 { hit.damage -= shield; }
    say("{} damage against Strength {} leaves {}.", full, hit.target.strength + shield, hit.damage);
}

fn is_reflected(hit) {
    let reflecting = if hit.has("Ranged") { "Reflecting Ranged" } else { "Reflecting Close" };
    hit.target.has(reflecting) && hit.damage > 0 && hit.name != "Rebound"
}

fn reflect(hit) {
    let me = hit.target;
    let returned = min(hit.damage, me.stacks("Shielded"));
    hit.damage -= returned;
    say("{} sends {} damage back, and {} overflows.", me, returned, hit.damage);
    if returned == 0 { return; }
    let rebound = me.begin(thing("manoeuvre", "Rebound"));
    rebound.aim_at(hit.actor);
    rebound.initiative += hit.initiative;
    rebound.damage += returned;
    strike(rebound);
    if !rebound.stopped { raise("land", rebound); }
}

// Hits taken in this same turn are not yet in the penalty, so they stay.
fn shake_off_hits(me) {
    if me.hit_penalty == 0 { return; }
    me.hit_penalty = 0;
    say("{} shakes off the earlier hits.", me);
}

fn wound(hit) {
    let target = hit.target;
    if hit.damage > 0 && target.armor > 0 { armor(hit); }
    if hit.damage == 0 { return; }
    let was_standing = target.body > 0;
    hit.apply(target, "Body", -hit.damage);
    if was_standing && target.body <= 0 { target.felled_by = hit.actor.seat + 1; }
}

fn armor(hit) {
    say("{}'s armor takes off {}.", hit.target, min(hit.target.armor, hit.damage));
    hit.damage -= hit.target.armor;
}

fn hold(me) {
    if me.body <= 0 { return; }
    if option("lose") == "pending_action" && !me.acted && !me.turn_lost {
        me.gain("Held", 1, 0, me);
        if me.has("Held") { me.turn_lost = true; }
    } else {
        me.gain("Held");
    }
}

// A second use replaces the first.
fn become_elusive(me, penalty) {
    me.lose("Elusive");
    me.gain("Elusive", penalty, option("penalty_turns"), me);
}
