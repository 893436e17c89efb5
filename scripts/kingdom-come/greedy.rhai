// The greedy bot. The defaults already aim at the weakest foe and roll the dice that help most.

fn greedy(me, choice) {
    if choice.offers("action") { return best_attack(me, choice.shuffled); }
    if !choice.offers("roll") { return; }
    let target = fighters().find(|fighter| fighter.threat > 0);
    if target != () { best_gamble(me, target, choice) }
}

fn best_attack(me, attacks) {
    attacks.best_by(|attack, health| attack_score(attack, health), me.foes.best_by(|foe| -foe.health).health)
}

// Damage beyond the target's Health is wasted, so a lighter weapon with a helpful die can be better.
fn attack_score(attack, health) {
    if attack.damage == 0 && has_rules(attack.thing) { return 100 * attack.worth; }
    let loot = suggested_loot(attack.actor, "attack", attack.thing);
    100 * min(attack.damage, health) + (loot?.die?.highest ?? 0)
}

// Luck is saved for a hit that would put somebody out, and earned back against one that hardly matters.
fn best_gamble(me, target, choice) {
    let is_decisive = target.threat >= target.health;
    let is_cheap = target == me && me.threat == 1 && me.health > 4 && me.luck == 0;
    if !is_decisive && !is_cheap { return; }
    for move in choice.options {
        if (is_decisive && move.has("Lucky")) || (is_cheap && move.has("Hurting")) { return move; }
    }
}
