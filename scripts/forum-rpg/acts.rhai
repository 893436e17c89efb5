// Attacking, helping and escaping.

fn attack_with_weapon(attack) {
    let me = attack.actor;
    choose_foe(attack);
    say("{} attacks {} with {}.", me, attack.target, attack);
    if agility_test(attack, attack.target) {
        deal_damage(attack);
        raise("land", attack);
    } else {
        say("{} misses.", me);
        raise("miss", attack);
    }
}

fn attack_with_magic(attack) {
    let me = attack.actor;
    choose_foe(attack);
    say("{} casts {} at {}.", me, attack, attack.target);
    me.mp -= attack.mp_cost;
    if attack.matk != () { deal_damage(attack); }
    raise("land", attack);
}

fn choose_foe(attack) {
    let me = attack.actor;
    let foes = me.foes;
    attack.aim_at(if foes.len() == 1 { foes[0] } else { me.choose("Attack whom?", sides::least_first(foes, "HP")) });
    raise("aim", attack);
}

fn agility_test(action, opponent) {
    let mine = action.actor.agi;
    let theirs = opponent.agi;
    if 2 * mine <= theirs {
        say("AGI {} against {} is half or less: no chance.", mine, theirs);
        return false;
    }
    if mine >= 2 * theirs {
        say("AGI {} against {} is double or more: no roll is needed.", mine, theirs);
        return true;
    }
    action.needed += roll_needed(mine, theirs);
    name_roll(action.actor, "{} against {}, needing {} or less", action.thing, opponent, action.needed);
    let die = roll("d20");
    say("AGI {} against {} needs {} or less. The d20 shows {}.", mine, theirs, action.needed, die);
    die <= action.needed
}

fn roll_needed(mine, theirs) {
    sums::divide_up(10 * mine, theirs)
}

fn deal_damage(attack) {
    let target = attack.target;
    raise("strike", attack);
    let strength = attack.damage;
    raise("defend", attack);
    let statistic = if attack.thing.kind == "spell" { "MAtk" } else { "Atk" };
    say("{} {} against Def {}: {} damage.", statistic, strength, total_def(target), attack.damage);
    attack.apply(target, "HP", -attack.damage);
}

fn support(action, friend) {
    let me = action.actor;
    action.aim_at(friend);
    raise("aim", action);
    let on_whom = if friend.seat == me.seat { "" } else { text(" on {}", friend) };
    if action.thing.kind == "potion" {
        say("{} uses {}{}.", me, action, on_whom);
        take_from_bag(me, action.thing, 1);
    } else {
        say("{} casts {}{}.", me, action, on_whom);
        me.mp -= action.mp_cost;
    }
    raise("land", action);
}

// Those whom an act can help: its actor, and their side but for the dead and the escaped.
fn friends_of(me) {
    let friends = [me];
    for other in fighters() {
        if other.side == me.side && other.seat != me.seat && !other.dead && !other.has("Escaped") {
            friends.push(other);
        }
    }
    friends
}

// The first is the default, so the one who needs it most comes first.
fn neediest_first(action) {
    let friends = friends_of(action.actor);
    let needs = [];
    for friend in friends { needs.push(need_for(action, friend)); }
    sides::highest_first(friends, needs)
}

// From 0 for none to 100 for someone who is unconscious and would be woken.
fn need_for(action, friend) {
    if action.has("Heal") { return 100 * (friend.max_hp - friend.hp) / friend.max_hp; }
    if friend.out { return 0; }
    if action.has("Restore") {
        if friend.max_mp == 0 || friend.things("spell").is_empty() { return 0; }
        return 100 * (friend.max_mp - friend.mp) / friend.max_mp;
    }
    if friend.magic_def > 0 { 0 } else { 100 - 50 * friend.hp / friend.max_hp }
}

fn try_to_escape(action) {
    let me = action.actor;
    let pursuer = me.foes.best_by(|foe| foe.agi);
    action.aim_at(pursuer);
    raise("aim", action);
    say("{} tries to escape from {}.", me, pursuer);
    if agility_test(action, pursuer) {
        me.out = true;
        me.gain("Escaped");
    } else {
        say("{} cannot get away.", me);
    }
}

// Why an act cannot be paid for, or `()` if it can.
fn lack_for(action) {
    let me = action.actor;
    if action.mp_cost > me.mp { return text("it takes {} MP, and {} has {}", action.mp_cost, me, me.mp); }
    if action.thing.kind == "potion" && me.item(action.thing).count == 0 { return text("{} has none left", me); }
}
