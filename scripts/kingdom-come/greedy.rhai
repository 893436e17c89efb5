// The greedy bot. The defaults already aim at the weakest foe and roll the dice that help most.

fn greedy(me, choice) {
    if choice.offers("action") { return best_attack(me, choice.options); }
    let target = fighters().find(|fighter| fighter.threat > 0);
    if choice.offers("roll") && target != () { return best_gamble(me, target, choice.options); }
}

// Damage beyond the target's Health is wasted, so a lighter weapon with a helpful die can be better.
fn best_attack(me, attacks) {
    let health = sides::least_first(me.foes, "Health")[0].health;
    let scores = [];
    for attack in attacks {
        let loot = suggested_pool(me, "attack", attack.thing).loot;
        scores.push(100 * min(attack.damage, health) + (loot?.die?.highest ?? 0));
    }
    sides::highest_first(attacks, scores).get(0)
}

// Luck is saved for a hit that would put somebody out, and earned back against one that hardly matters.
fn best_gamble(me, target, moves) {
    let is_decisive = target.threat >= target.health;
    let is_cheap = target == me && me.threat == 1 && me.health > 4;
    for move in moves {
        if move.has("Lucky") && is_decisive { return move; }
        if move.has("Hurting") && is_cheap && me.luck == 0 { return move; }
    }
}
