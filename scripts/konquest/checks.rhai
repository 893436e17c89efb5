// Contests outside kombat. A contestant is one side of a roll: its total, and the sum in words.

fn is_kombat() {
    turn_number() > 0
}

fn require_alive(me) {
    if me.dead { refuse(`${me.name} is dead`); }
}

fn require_awake(me) {
    require_alive(me);
    if me.body <= 0 { refuse(`${me.name} is incapacitated`); }
}

fn require_two(me, other) {
    if me.seat == other.seat { refuse("that takes two different fighters"); }
}

// Several sheets may use one name, so it is looked for only among these things.
fn named(name, things, missing) {
    names::find(things, name) ?? refuse(if things.is_empty() { missing } else { `${missing}, only ${join(things, ", ")}` })
}

fn contestant(me, stat, descriptor_name, spending) {
    require_awake(me);
    let total = me.value(value_name(stat));
    let parts = [`${stat.name} ${total}`];
    if descriptor_name != () {
        let missing = `${me.name} has no descriptor ${descriptor_name}`;
        let descriptor = named(descriptor_name, me.things("descriptor"), missing);
        total += descriptor.bonus;
        parts.push(`${descriptor.name} ${descriptor.bonus}`);
    }
    if spending != () {
        let bought = spend_as_typed(me, spending);
        total += bought;
        parts.push(`${bought} spent`);
    }
    #{ total: total, sum: if parts.len() > 1 { `(${join(parts, " + ")})` } else { parts[0] } }
}

// Reads "2 chi", "3 fate" or "2 chi and 3 fate".
fn spend_as_typed(me, spending) {
    let words = spending.to_lower().words().filter(|word| word != "and");
    let spent = #{ chi: 0, fate: 0 };
    for at in range(0, words.len(), 2) {
        let pool = words.get(at + 1) ?? "";
        let amount = whole_number(words[at]);
        if amount == () || !(pool in spent) { refuse("write what is spent as 2 chi, 3 fate, or 2 chi and 3 fate"); }
        spent[pool] += amount;
    }
    if spent.chi > me.chi { refuse(`${me.name} cannot spend ${spent.chi} Chi, having ${me.chi}`); }
    if spent.fate > me.fate { refuse(`${me.name} cannot spend ${spent.fate} Fate, having ${me.fate}`); }
    spend(me, spent.chi, spent.fate)
}

// Scripts have no way to turn text into a number but to try each.
fn whole_number(word) {
    for number in 0..1000 {
        if `${number}` == word { return number; }
    }
}

fn obstacle(difficulty) {
    let band = things("difficulty")[0];
    for other in things("difficulty") {
        if other.lowest <= difficulty && other.lowest > band.lowest { band = other; }
    }
    #{ total: difficulty, sum: `${band.name} ${difficulty}` }
}

fn contest(me, acting, opposing) {
    let needed = 5 + acting.total - opposing.total;
    say("5 + {} - {} = {} ({}%).", acting.sum, opposing.sum, needed, 10 * chances_in_ten(needed));
    name_roll(me, "{} against {}, needing {} or less", acting.sum, opposing.sum, needed);
    let rolled = roll("d10");
    let success = succeeds(rolled, needed);
    say("{} {}: {}.", me, needs_and_rolls(needed, rolled), if success { "success" } else { "failure" });
    success
}

fn forbid_in_kombat(descriptor_name) {
    if descriptor_name != () && is_kombat() { refuse("descriptors cannot be used in kombat"); }
}

fn artifact_to_take(me, owner, name) {
    require_two(me, owner);
    require_awake(me);
    let artifact = named(name, owner.things("artifact"), `${owner.name} holds no artifact ${name}`);
    if me.holds(artifact) { refuse(`${me.name} already has one`); }
    artifact
}

// Unlike a check, this has no sure success: a chance of 0 is none at all.
fn elemental_effect(element, what, chance) {
    if chance > 9 { refuse("an elemental chance runs from 0 to 9"); }
    name_roll((), "{} on {}, needing {} or less", element, what, chance);
    let rolled = roll("d10");
    let outcome = if rolled <= chance { element.outcome } else { "is unharmed" };
    say("{} needs {} or less and rolls {}: {} {}.", element, chance, rolled, what, outcome);
}

fn range_in_feet(feet) {
    for range in things("range") {
        if range.feet == () || feet <= range.feet { return range; }
    }
}
