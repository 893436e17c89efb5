// An action, from its target to its costs.

fn take_action(action) {
    choose_target(action);
    if action.actor.out { return; }
    resolve(action);
    pay_costs(action);
}

fn choose_target(action) {
    let me = action.actor;
    action.aim_at(if action.has("Attack") { me.choose(text("{} whom?", action), targets(me)) } else { me });
}

// The first is the default: the foe with a streak running, or else the weakest.
fn targets(me) {
    let foes = sides::least_first(me.foes, "HP");
    for (foe, at) in foes {
        if at > 0 && foe.seat == me.streak_target && me.streak > 0 {
            foes.remove(at);
            foes.insert(0, foe);
        }
    }
    foes
}

fn resolve(action) {
    if action.has("Attack") { attack(action); } else { attempt(action); }
    if action.succeeded { raise("succeed", action); }
    continuity::record(action, action.succeeded);
    raise("resolved", action);
}

fn attack(attack) {
    let face = roll_d20(attack, attack.actor.attack_bonus);
    judge_attack(attack, face);
    let verdict = if attack.critical { "a critical hit!" } else if attack.succeeded { "a hit." } else { "a miss." };
    let working = text("{} against {}", sum_shown(attack, face), attack.target.armour_class);
    say("{}'s {} at {}: {}, {}", attack.actor, attack, attack.target, working, verdict);
    if attack.succeeded {
        deal_damage(attack);
        end_if_decided();
    }
}

fn judge_attack(attack, face) {
    attack.critical = face == 20;
    attack.succeeded = face == 20 || (face != 1 && attack.roll >= attack.target.armour_class);
}

// An action that is not an attack, such as a Jump.
fn attempt(action) {
    let face = roll_d20(action, action.actor.skill_bonus);
    let needed = action.difficulty ?? 0;
    action.succeeded = action.roll >= needed;
    let verdict = if action.succeeded { "a success" } else { "a failure" };
    say("{}'s {}: {} against {}, {}.", action.actor, action, sum_shown(action, face), needed, verdict);
}

// Adds up the action's Roll, and gives the die's own face.
fn roll_d20(action, bonus) {
    name_roll(action.actor, "{}", action.thing);
    let face = roll("d20");
    action.roll += face;
    personal_bonus(action, bonus);
    pool_bonus(action);
    raise("aim", action);
    face
}

fn personal_bonus(action, bonus) {
    action.roll += bonus;
}

fn pool_bonus(action) {
    action.roll += points(action.actor, action.pool);
}

fn sum_shown(action, face) {
    text("{} = {}", sums::added(face, action.roll - face), action.roll)
}

fn deal_damage(hit) {
    let dice = roll_damage(hit);
    add_continuity(hit);
    raise("wound", hit);
    let bonus = hit.damage - dice;
    let working = if bonus == 0 { dice } else { sums::added(dice, bonus) };
    if hit.critical {
        working = text(if bonus == 0 { "{} × {}" } else { "({}) × {}" }, working, hit.multiplier);
        critical_hit(hit);
    }
    if hit.damage != dice { say("It deals {} = {}.", working, hit.damage); }
    hit.apply(hit.target, "HP", -hit.damage);
}

fn roll_damage(hit) {
    name_roll(hit.actor, "the damage of {}, {}", hit.thing, hit.deals);
    let dice = roll(hit.deals);
    hit.damage += dice;
    dice
}

fn add_continuity(hit) {
    hit.damage += continuity_bonus(hit);
}

fn continuity_bonus(hit) {
    continuity::bonus(hit)
}

fn critical_hit(hit) {
    hit.damage *= hit.multiplier;
}

fn depict_streak(me) {
    if me.streak == 0 { return; }
    let action = things("action")[me.streak_action];
    let target = fighters()[me.streak_target];
    if action.has("Attack") && !target.out {
        caption(`${me}'s streak: ${action} at ${target}, ${me.streak} in a row`);
    }
}
