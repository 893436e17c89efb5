// The greedy bot. It makes the attack with the best expected damage, and never kills, steals, loots or spends Fate.

fn greedy(me, choice) {
    if choice.kind == "move" {
        return if choice.offers("defence") { best_defence(choice) } else { best_declaration(me, choice) };
    }
    if choice.kind != "one" || me.foes.is_empty() { return; }
    let prompt = choice.prompt;
    if prompt == "Move" || prompt == "Move freely" { return best_shift(me, choice.options); }
    if prompt.starts_with("Step ") { return best_step(me, choice.options); }
}

fn best_declaration(me, choice) {
    let is_duel = me.foes.len() == 1;
    let odds = ();
    let best = ();
    let top = 0;
    for action in choice.shuffled {
        if me.chi == 0 && action.thing.kind == "move" { continue; }
        let score = if action.has("Attack") {
            if odds == () || !is_duel { odds = odds_against(me, targets_for(action)[0]); }
            attack_score(me, action, odds)
        } else {
            power_score(me, action)
        };
        if score > top {
            best = action;
            top = score;
        }
    }
    best
}

// What the d10 must show to beat the target's dodge and block, whatever the attack.
fn odds_against(me, target) {
    let even = 5 - target.stacks("Elusive");
    #{ target: target, dodge: even + me.agility - target.agility, block: even + me.speed - target.speed }
}

// Scores are in hundredths of a point of damage. Initiative breaks ties.
fn attack_score(me, attack, odds) {
    let initiative = attack.speed + me.speed - me.hit_penalty - me.move_penalty;
    if initiative <= 0 || attack.has("Steals") { return 0; }
    attack.aim_at(odds.target);
    attack_strength(attack);
    let dodging = loss_if_dodging(attack, attack.beats_dodge + odds.dodge);
    10 * min(dodging, loss_if_blocking(attack, attack.beats_block + odds.block)) + initiative
}

fn power_score(me, action) {
    if action.has("Dodges All Out") { return 1; }
    if action.has("Attack Penalty") && !me.has("Elusive") { return 350; }
    if action.has("Movement") && gap_to_nearest_foe(me) > 3 { return 50; }
    if action.has("Shield") && gap_to_nearest_foe(me) <= 2 && me.chi > 3 { return 10; }
    100 * action.worth
}

// Expected losses, in tenths of a point of damage.
fn loss_if_dodging(hit, needed) {
    chances_in_ten(needed) * (hit.damage + hit.worth)
}

fn loss_if_blocking(hit, needed) {
    let me = hit.target;
    let damage = hit.damage;
    let shield = me.stacks("Shielded");
    let leak = if is_reflected(hit) {
        damage - 2 * min(damage, shield)
    } else {
        max(damage - me.strength - shield, 0)
    };
    let chances = chances_in_ten(needed);
    chances * (damage + hit.worth) + (10 - chances) * leak
}

fn best_defence(choice) {
    let hit = choice.against;
    if loss_if_blocking(hit, hit.beats_block) < loss_if_dodging(hit, hit.beats_dodge) {
        choice.options.find(|defence| defence.has("Blocks"))
    } else {
        choice.options.find(|defence| defence.has("Dodges"))
    }
}

// Against a stronger foe, keep to the range of the best missile for as long as it can be paid for.
fn preferred_gap(me, foe) {
    if me.strength >= foe.strength { return 0; }
    let missiles = if me.chi > 0 { me.things("move") } else { [] };
    for artifact in me.things("artifact") {
        if me.item(artifact).uses > 0 { missiles.push(artifact); }
    }
    missiles.retain(|move| move.has("Ranged and not Moves to Target and not Pulls Target"));
    missiles.best_by(|move| move.strength)?.range?.gap ?? 0
}

// Out of range is worse than too near.
fn discomfort(gap, wanted) {
    if gap > wanted { 2 * (gap - wanted) } else { wanted - gap }
}

// Of two places that are as good, the nearer.
fn best_shift(me, offered) {
    let foe = nearest_foe(me);
    let wanted = preferred_gap(me, foe);
    let apart = me.point - foe.point;
    let best = ();
    let least = ();
    for (shift, at) in shifts_within((offered.len() - 1) / 2) {
        let score = 10 * discomfort(abs(apart + shift), wanted) + abs(shift);
        if least == () || score < least {
            best = offered[at];
            least = score;
        }
    }
    best
}

fn best_step(me, offered) {
    let foe = nearest_foe(me);
    let wanted = preferred_gap(me, foe);
    let best = ();
    let least = discomfort(gap(me, foe), wanted);
    let there = spot_of(foe);
    for step in steps_from(me) {
        let score = discomfort(grid_gap(step.spot, there), wanted);
        if score < least && offered.contains(step.label) {
            best = step.label;
            least = score;
        }
    }
    best
}
