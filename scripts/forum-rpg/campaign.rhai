// Between battles: rest, EXP, levels and belongings.

fn player_characters() {
    fighters().filter(|me| !me.enemy)
}

fn living_characters() {
    let living = player_characters().filter(|me| !me.dead);
    if living.is_empty() { refuse("the party has no living character: name one, or use `campaign add NAME`"); }
    living
}

fn require_living(me) {
    if me.enemy { refuse(`${me.name} is an enemy, and keeps nothing between battles`); }
    if me.dead { refuse(`${me.name} is dead`); }
}

fn rest(me) {
    require_living(me);
    say("{} rests.", me);
    me.hp = me.max_hp;
    me.mp = me.max_mp;
}

fn award(me, exp) {
    require_living(me);
    me.exp += exp;
    say("{} gains {} EXP, and has {}.", me, exp, me.exp);
    for level in me.level..50 {
        if me.exp < exp_to_leave(level) { break; }
        gain_level(me);
    }
}

// Each level is listed at twice the last: 200, 400, 800. Paid one after another they come to 200, 600, 1400.
fn exp_to_leave(level) {
    let listed = 100 * 2 ** level;
    if option("exp") == "total" { listed } else { 2 * listed - 200 }
}

fn gain_level(me) {
    me.level += 1;
    me.points += 1;
    say("{} reaches level {}, and has {} to spend.", me, me.level, sums::counted(me.points, "point"));
    grow(me, "HP", me.race.hp_per_level);
    grow(me, "MP", me.race.mp_per_level);
    raise("level_up", me);
}

fn grow(me, pool, amount) {
    let now = me.value(pool);
    me.set_value(`Max ${pool}`, me.value(`Max ${pool}`) + amount);
    me.set_value(pool, now + amount);
}

fn spend_point(me, statistic) {
    require_living(me);
    if me.points == 0 { refuse(`${me.name} has no level point to spend`); }
    me.points -= 1;
    if statistic == "HP" || statistic == "MP" {
        let amount = if statistic == "HP" { 10 } else { 5 };
        say("{} spends a point on {} Max {}.", me, amount, statistic);
        grow(me, statistic, amount);
    } else {
        me.set_value(statistic, me.value(statistic) + 1);
        say("{} spends a point on {}, which is now {}.", me, statistic, me.value(statistic));
    }
}

fn receive(me, thing, count) {
    require_living(me);
    if count < 1 || count > 99 { refuse("a character receives from 1 to 99 at a time"); }
    put_in_bag(me, thing, count);
    say("{} receives {}.", me, with_count(thing, count));
}

// The gear or potion that "elixirs" or "axes" means.
fn singular(plural) {
    let typed = join(plural.to_lower().words(), " ");
    for thing in things("gear") + things("potion") {
        let name = thing.name.to_lower();
        if typed == name + "s" || typed == name + "es" { return thing; }
    }
    refuse(`no gear or potion is called "${plural}": ` + "see `list gear` and `list potion`");
}

fn learn(me, spell) {
    require_living(me);
    if me.holds(spell) { refuse(`${me.name} already knows ${spell.name}`); }
    me.acquire(spell);
    say("{} learns {}.", me, spell);
}

fn discard_from_bag(me, thing, count) {
    if count < 1 { refuse("a character discards at least 1"); }
    require_in_bag(me, thing, count);
    take_from_bag(me, thing, count);
    say("{} parts with {}.", me, with_count(thing, count));
}

fn require_in_bag(me, thing, count) {
    let held = me.item(thing).count;
    if held == 0 { refuse(`${me.name} has no ${thing.name} in the bag`); }
    if held < count { refuse(`${me.name} has only ${held} in the bag`); }
}

fn wear(me, gear) {
    require_living(me);
    let obstacle = obstacle_to_wearing(me, gear);
    if obstacle != () { refuse(`${obstacle}`); }
    require_in_bag(me, gear, 1);
    equip(me, gear);
}

fn stow(me, gear) {
    if !me.holds(gear) { refuse(`${me.name} does not have ${gear.name} equipped`); }
    take_off(me, gear);
}

fn apply_between_battles(me, thing, friend) {
    require_living(me);
    require_living(friend);
    if !me.holds(thing) { refuse(`${me.name} does not have ${thing.name}`); }
    if !thing.has("Support") || thing.has("Ward") { refuse(`${thing.name} is only of use in a battle`); }
    let action = me.begin(thing);
    let lack = lack_for(action);
    if lack != () { refuse(`${lack}`); }
    support(action, friend);
}
