// Reading, checking and showing what is written in the rule files.

fn prepare_thing(thing) {
    switch thing.kind {
        "fighter" => take_class_statistics(thing),
        "gear" => prepare_gear(thing),
        "spell" => prepare_spell(thing),
        "potion" => thing.derive("Support"),
        "move" if !thing.about.is_empty() => thing.summarise(thing.about[0]),
    }
}

// The six statistics of a sheet, a class or a piece of gear, as [name, number]. One not written is `()`.
fn written_statistics(thing) {
    [
        ["Max HP", thing.max_hp], ["Max MP", thing.max_mp], ["AGI", thing.agi],
        ["Atk", thing.atk], ["MAtk", thing.matk], ["Def", thing.def],
    ]
}

fn take_class_statistics(sheet) {
    if sheet.class == () { return; }
    let own = written_statistics(sheet);
    for (usual, at) in written_statistics(sheet.class) {
        if own[at][1] == () { sheet.derive(`${usual[0]} +${usual[1]} from class`); }
    }
}

fn prepare_gear(gear) {
    for bonus in gear_bonuses(gear) { gear.derive(`${bonus} from ${gear.slot}`); }
    if gear.slot == "weapon" { gear.derive("Weapon Attack"); }
    gear.summarise(`${gear.slot}: ${join(gear_notes(gear), ", ")}`);
}

fn gear_bonuses(gear) {
    written_statistics(gear).filter(|it| it[1] != ()).map(|it| `${it[0]} +${it[1]}`)
}

fn gear_notes(gear) {
    let notes = gear_bonuses(gear);
    if gear.two_handed { notes.push("two-handed"); }
    if gear.special != () { notes.push(`${gear.special}`); }
    notes
}

fn prepare_spell(spell) {
    if !spell.has("Support or Magic Attack") {
        spell.derive(if spell.matk != () || spell.has("Drain") || harms_target(spell) { "Magic Attack" } else { "Support" });
    }
    let parts = [];
    if spell.matk != () { parts.push(`MAtk +${spell.matk}`); }
    if spell.effect != () { parts.push(`${spell.effect}`); }
    spell.summarise(`${spell.mp_cost} MP${if parts.is_empty() { "" } else { ": " }}${join(parts, ", ")}`);
}

fn inspect_thing(thing) {
    switch thing.kind {
        "fighter" => inspect_sheet(thing),
        "gear" => inspect_gear(thing),
        "spell" => inspect_spell(thing),
        "potion" if thing.has("Drain") => thing.doubt("effect", "a potion is only used on your own side"),
    }
}

fn inspect_sheet(sheet) {
    for clash in clashes(sheet.wears) { sheet.fault("wears", clash); }
    if sheet.reward != () && !sheet.enemy { sheet.doubt("reward", "a reward is meant for an enemy"); }
    if sheet.class != () {
        inspect_overrides(sheet);
    } else if !sheet.enemy {
        sheet.fault("class", "a player character needs a class");
        return;
    } else {
        let missing = written_statistics(sheet).filter(|it| it[1] == ()).map(|it| it[0]);
        if !missing.is_empty() {
            sheet.fault("", `an enemy needs a class or all six statistics, and this lacks ${join(missing, ", ")}`);
            return;
        }
    }
    let totals = equipped_statistics(sheet);
    sheet.remark(`With gear: ${statistics_listed(totals)}`);
    let max_mp = totals[1][1];
    for spell in sheet.spell {
        if spell.mp_cost > max_mp { sheet.doubt("spell", `${spell.name} takes ${spell.mp_cost} MP, of ${max_mp}`); }
    }
}

// The GM may give other numbers, so these are pointed out and never refused.
fn inspect_overrides(sheet) {
    let usual = written_statistics(sheet.class);
    if sheet.enemy && written_statistics(sheet).all(|it| it[1] != ()) {
        sheet.doubt("class", "all six statistics are written, so the class gives none");
    }
    for (own, at) in written_statistics(sheet) {
        if own[1] != () && own[1] != usual[at][1] {
            sheet.remark(`${own[0]} is ${own[1]}, where a ${sheet.class.name} has ${usual[at][1]}`);
        }
    }
}

fn equipped_statistics(sheet) {
    let totals = written_statistics(sheet);
    for at in 0..totals.len() {
        if totals[at][1] == () { totals[at][1] = written_statistics(sheet.class)[at][1]; }
    }
    with_gear(totals, sheet.wears)
}

fn with_gear(totals, outfit) {
    for gear in outfit {
        for (bonus, at) in written_statistics(gear) { totals[at][1] += bonus[1] ?? 0; }
    }
    totals
}

fn statistics_listed(totals) {
    join(totals.map(|it| `${it[0]} ${it[1]}`), ", ")
}

fn inspect_gear(gear) {
    if gear.slot == "weapon" {
        if gear.atk == () { gear.fault("atk", "a weapon needs an `atk`"); }
    } else {
        if gear.two_handed { gear.fault("two handed", "only a weapon can be two-handed"); }
        if gear.special != () { gear.fault("special", "only a weapon can have a special effect"); }
    }
}

fn inspect_spell(spell) {
    if spell.matk == () && spell.effect == () && !has_rules(spell) {
        spell.fault("", "it needs a `matk` or an `effect`, or a `rule`");
    }
    if spell.has("Support") && (spell.matk != () || spell.has("Magic Attack")) {
        spell.fault("effect", "a spell is cast at a foe or on a friend, so an attack cannot have Support");
    }
    if spell.has("Magic Attack") && spell.has("Heal or Restore or Ward") {
        spell.doubt("effect", "it is aimed at a foe, and would help them");
    }
}

fn statistics(me) {
    let def = if me.magic_def > 0 { text("{} + {} Magic Def", me.def, me.magic_def) } else { me.def };
    text("AGI {}, Atk {}, MAtk {}, Def {}", me.agi, me.atk, me.matk, def)
}

fn statistics_line(me) {
    `${me.name}: ${if me.dead { "dead" } else { statistics(me) }}`
}

fn describe(me) {
    let calling = `level ${me.level} ${me.race.name} ${me.class?.name ?? "adventurer"}`;
    heading(if me.dead { "{}, {} (dead)" } else { "{}, {}" }, me, calling);
    say("HP {}/{}, MP {}/{}, {}", me.hp, me.max_hp, me.mp, me.max_mp, statistics(me));
    let points = if me.points > 0 { `, ${sums::counted(me.points, "point")} to spend` } else { "" };
    say("EXP {} (next level at {}){}", me.exp, exp_to_leave(me.level), points);
    let bag = [];
    for thing in in_bag(me, "gear") + in_bag(me, "potion") { bag.push(with_count(thing, me.item(thing).count)); }
    say_list("Equipped", me.things("gear").map(|gear| gear.name));
    say_list("Bag", bag);
    say_list("Spells", me.things("spell").map(|spell| spell.name));
}

fn say_list(label, names) {
    if !names.is_empty() { say("{}: {}", label, join(names, ", ")); }
}

fn with_count(thing, count) {
    if count == 1 { thing.name } else { `${thing.name} x${count}` }
}
