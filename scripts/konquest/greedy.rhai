// The greedy bot. It makes the attack with the best expected damage, and never kills, steals, loots or spends Fate.

fn greedy(me, choice) {
    if choice.kind == "move" {
        return if choice.offers("defence") { best_defence(choice) } else { best_declaration(me, choice) };
    }
    if choice.kind != "one" || me.foes.is_empty() { return; }
    if choice.prompt == "Move" { return best_shift(me, move_allowance(me)); }
    if choice.prompt == "Move freely" { return best_shift(me, (choice.options.len() - 1) / 2); }
    if choice.prompt.starts_with("Step ") { return best_step(me, choice.options); }
}

fn best_declaration(me, choice) {
    let best = ();
    let top = 0;
    for action in choice.options {
        if action.thing.kind == "move" && me.chi == 0 { continue; }
        let score = if action.has("Attack") { attack_score(me, action) } else { power_score(me, action) };
        if score > top {
            best = action;
            top = score;
        }
    }
    best
}

// Scores are in hundredths of a point of damage. Initiative breaks ties.
fn attack_score(me, action) {
    let initiative = action.speed + me.speed - me.hit_penalty - me.move_penalty;
    if initiative <= 0 || action.has("Steals") { return 0; }
    action.aim_at(targets_for(action)[0]);
    attack_strength(action);
    agility_contest(action);
    speed_contest(action);
    attack_penalty(action);
    10 * min(loss_if_dodging(action), loss_if_blocking(action)) + initiative
}

fn power_score(me, action) {
    if action.has("Dodges All Out") { return 1; }
    if action.has("Attack Penalty") && !me.has("Elusive") { return 350; }
    if action.has("Movement") && gap_to_nearest_foe(me) > 3 { return 50; }
    if action.has("Shield") && gap_to_nearest_foe(me) <= 2 && me.chi > 3 { return 10; }
    100 * action.worth
}

// Expected losses, in tenths of a point of damage.
fn loss_if_dodging(hit) {
    chances_in_ten(hit.beats_dodge) * (hit.damage + hit.worth)
}

fn loss_if_blocking(hit) {
    let me = hit.target;
    let chances = chances_in_ten(hit.beats_block);
    let shield = me.stacks("Shielded");
    let leak = if is_reflected(hit) {
        hit.damage - 2 * min(hit.damage, shield)
    } else {
        max(hit.damage - me.strength - shield, 0)
    };
    chances * (hit.damage + hit.worth) + (10 - chances) * leak
}

fn best_defence(choice) {
    let hit = choice.against;
    let wanted = if loss_if_blocking(hit) < loss_if_dodging(hit) { "Blocks" } else { "Dodges" };
    for defence in choice.options {
        if defence.has(wanted) { return defence; }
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
    if missiles.is_empty() { return 0; }
    sides::highest_first(missiles, missiles.map(|move| move.strength))[0].range.gap
}

// Out of range is worse than too near.
fn discomfort(gap, wanted) {
    if gap > wanted { 2 * (gap - wanted) } else { wanted - gap }
}

fn best_shift(me, most) {
    let foe = nearest_foe(me);
    let wanted = preferred_gap(me, foe);
    let best = 0;
    let least = ();
    for shift in -most..=most {
        let score = 10 * discomfort(abs(me.point + shift - foe.point), wanted) + abs(shift);
        if least == () || score < least {
            best = shift;
            least = score;
        }
    }
    shift_label(me, best)
}

fn best_step(me, offered) {
    let foe = nearest_foe(me);
    let wanted = preferred_gap(me, foe);
    let best = ();
    let least = discomfort(gap(me, foe), wanted);
    for step in steps_from(me) {
        let score = discomfort(grid_gap(step.spot, spot_of(foe)), wanted);
        if score < least && offered.contains(step.label) {
            best = step.label;
            least = score;
        }
    }
    best
}
