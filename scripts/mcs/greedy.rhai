// The greedy bot. It takes the action that promises most for each point of Initiative, and the default target.

fn most_promising(actions) {
    let rolled = actions.filter(|action| action.has("Rolled"));
    if !rolled.is_empty() { rolled.best_by(|action, target| promise(action, target), targets(rolled[0].actor).get(0)) }
}

// The faces of the d20 that succeed, times what success brings in half points of damage.
// The dice count as their top total plus 1, which is twice the mean of one die and near enough for more.
fn promise(action, target) {
    let me = action.actor;
    let faces = 21 + action.roll + points(me, action.pool);
    let gain = 2 * action.worth;
    if action.has("Attack") {
        action.aim_at(target);
        faces = min(max(faces + me.attack_bonus - target.armour_class, 1), 19);
        gain += action.deals.highest + 1 + 2 * continuity_bonus(action);
    } else {
        faces = min(max(faces + me.skill_bonus - (action.difficulty ?? 0), 0), 20);
    }
    faces * gain / action.initiative_cost
}
