// Doin' Stuff: rolling a pool against a Difficulty, or against somebody else's pool.

// What three faces come to. A die that is not in the pool counts as 0.
fn result_of(ability, trait, loot, hurts) {
    if !hurts { return max(ability, max(trait, loot)); }
    if loot == 0 { ability - trait } else { max(ability - trait, loot) }
}

fn meets(result, difficulty) {
    if option("must_exceed") { result > difficulty } else { result >= difficulty }
}

// Above 0 the first fighter wins, and below 0 the other. At 0 they roll again.
fn margin(one, result, other, other_result) {
    if result == other_result { break_tie(one, other) } else { result - other_result }
}

fn break_tie(one, other) {
    if is_npc(one) == is_npc(other) { 0 } else if is_npc(other) { 1 } else { -1 }
}

fn passes(pool, difficulty) {
    let passed = pool.lucky || meets(roll_pool(pool), difficulty);
    earn_luck(pool);
    passed
}

fn wins_contest(pool, other) {
    if pool.lucky != other.lucky { return pool.lucky; }
    let won = rolls_higher(pool, other);
    earn_luck(pool);
    earn_luck(other);
    won
}

fn rolls_higher(pool, other) {
    loop {
        let margin = margin(pool.owner, roll_pool(pool), other.owner, roll_pool(other));
        if margin != 0 { return margin > 0; }
        say("It is a tie, so both roll again.");
    }
}

fn roll_pool(pool) {
    let me = pool.owner;
    let ability = face_for(me, pool.ability, if pool.ability != () { ability_die(me, pool.ability) });
    let trait = face_for(me, pool.trait, pool.trait?.die);
    let loot = face_for(me, pool.loot, pool.loot?.die);
    let attempt = me.begin(pool.ability ?? pool.trait ?? me.sheet);
    attempt.result = result_of(ability, trait, loot, pool.hurts);
    raise("rolled", attempt);
    say("{} rolls {}: {}.", me, faces_shown(pool, ability, trait, loot), attempt.result);
    attempt.result
}

fn face_for(me, rated, die) {
    if die == () { return 0; }
    name_roll(me, "{}", rated);
    roll_die(die)
}

fn roll_die(die) {
    roll(die)
}

// "Draw [7], Quick Hands [3]", or "Draw [7] - Wanted [3]".
fn faces_shown(pool, ability, trait, loot) {
    let faces = [];
    if ability > 0 { faces.push(text("{} [{}]", pool.ability, ability)); }
    if trait > 0 { faces.push(text("{} [{}]", pool.trait, trait)); }
    if pool.hurts { faces = [join(faces, " - ")]; }
    if loot > 0 { faces.push(text("{} [{}]", pool.loot, loot)); }
    faces
}
