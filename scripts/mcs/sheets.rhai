// What a sheet need not state, and what it must not.

fn classify(action) {
    action.derive("Rolled");
    if action.deals != () { action.derive("Attack"); }

    let cost = `${pool_cost(action)} ${action.pool}`;
    if action.initiative_cost > 1 { cost += ` and ${action.initiative_cost} Initiative`; }
    let does = if action.deals != () { `${action.deals}` } else { `difficulty ${action.difficulty ?? 0}` };
    if action.effect != () { does += `, ${action.effect}`; }
    action.summarise(`${cost}: ${does}`);
}

fn inspect_action(action) {
    if action.deals == () && action.difficulty == () {
        action.fault("", "an action needs `deals`, if it is an attack, or else a `difficulty`");
    }
    if action.deals != () && action.difficulty != () {
        action.fault("difficulty", "an attack is rolled against armour class, so it has no difficulty");
    }
    if action.deals == () && action.has("Attack or Trip or Stagger") {
        action.fault("effect", "this effect is for attacks, and the action `deals` no damage");
    }
    if action.deals != () && action.has("Leap") {
        action.fault("effect", "an attack ends a Leap, so it cannot begin one");
    }
    let most = action.pool.starts_at.highest;
    if action.has("Needs Points") && (action.pool_cost ?? 0) > most {
        action.doubt("pool cost", `${action.pool} starts at ${most} at most, which cannot pay for this`);
    }
}

fn inspect_fighter(fighter) {
    if !knows_an_attack(fighter) { fighter.fault("", "a fighter needs at least one attack"); }

    let rating = rating(fighter);
    fighter.remark(`Rating ${rating}. One over 25 draws a warning.`);
    if rating > 25 { fighter.doubt("", `a rating of ${rating} is over 25, and will outclass the built-in fighters`); }
}

fn knows_an_attack(fighter) {
    let actions = fighter.things("action");
    for style in fighter.knows { actions += style.things("action"); }
    actions.some(|action| action.deals != ())
}

// An invented yardstick: the draft has no rules for making a fighter. Skill counts half, since attacks do not use it.
fn rating(fighter) {
    fighter.max_hp / 10 + fighter.armour_class - 10 + fighter.attack_bonus + fighter.initiative_bonus
        + fighter.skill_bonus / 2
}
