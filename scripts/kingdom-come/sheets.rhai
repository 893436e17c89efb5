// Character Buildin': what a sheet implies, and whether it keeps to the rules.

fn read_sheet(thing) {
    switch thing.kind {
        "fighter" => thing.derive(`Health ${health_of(thing)}`),
        "loot" if thing.damage != () => {
            thing.derive("Attack");
            thing.summarise(weapon_line(thing));
        }
        "move" if thing.about != () => thing.summarise(join(thing.about, " ")),
    }
}

fn weapon_line(weapon) {
    let die = if weapon.die == () { "" } else { `, ${weapon.trait ?? "Trait"} D${weapon.die.highest}` };
    `Damage ${weapon.damage}${die}`
}

fn health_of(sheet) {
    let die = if sheet.npc == true { health_trait(sheet)?.die } else { sheet.grit };
    die?.highest ?? 8
}

fn health_trait(sheet) {
    if sheet.health_trait != () { names::find(sheet.things("trait"), sheet.health_trait) }
}

fn inspect_sheet(thing) {
    switch thing.kind {
        "fighter" if thing.npc == true => inspect_npc(thing),
        "fighter" => inspect_character(thing),
        "loot" => inspect_loot(thing),
        "move" if thing.effect == () && !has_rules(thing) => thing.fault("", "it needs an `effect` or a `rule`"),
    }
}

fn inspect_character(sheet) {
    expect_dice(sheet, "Draw, Grit and Thinkin'", [sheet.draw, sheet.grit, sheet.thinkin], "D4, D6, D10");
    expect_dice(sheet, "Traits", sheet.things("trait").map(|trait| trait.die), "D4, D6, D8");
    expect_dice(sheet, "Loot", sheet.things("loot").map(|loot| loot.die), "D4, D6, D8");
    if sheet.health_trait != () { sheet.fault("health trait", "a player character's Health comes from Grit"); }
    if sheet.grit != () { sheet.remark(`Health ${health_of(sheet)}, from Grit`); }
}

fn inspect_npc(sheet) {
    expect_dice(sheet, "an NPC's Traits", sheet.things("trait").map(|trait| trait.die), "D4, D8, D10");
    for (die, at) in [sheet.draw, sheet.grit, sheet.thinkin] {
        if die != () { sheet.fault(["draw", "grit", "thinkin"][at], "an NPC has no Abilities"); }
    }
    let trait = health_trait(sheet);
    if trait == () && sheet.health_trait != () {
        sheet.fault("health trait", `there is no Trait called "${sheet.health_trait}"`);
    }
    sheet.remark(`Health ${health_of(sheet)}, ${if trait == () { "as no Trait is named" } else { `from ${trait}` }}`);
}

fn expect_dice(sheet, what, dice, wanted) {
    let dice = dice.filter(|die| die != ());
    let sorted = sides::highest_first(dice, dice.map(|die| -die.highest));
    let found = if dice.is_empty() { "none" } else { join(sorted, ", ").to_upper() };
    if found != wanted { sheet.fault("", `${what} must be one each of ${wanted}, not ${found}`); }
}

fn inspect_loot(loot) {
    let is_npcs = loot.owner.npc == true;
    if loot.die == () && !is_npcs { loot.fault("", "Loot needs a die"); }
    if loot.type == "weapon" { return inspect_weapon(loot); }
    if loot.damage != () { loot.fault("damage", "only a weapon has Damage: add `type: weapon`"); }
    if is_npcs { loot.doubt("", "an NPC rolls no Loot, so only a weapon is of use to one"); }
}

fn inspect_weapon(weapon) {
    if weapon.damage == () || weapon.damage > 3 { return weapon.fault("damage", "a weapon has Damage 1, 2 or 3"); }
    let sides = [8, 6, 4][weapon.damage - 1];
    if weapon.die != () && weapon.die.highest != sides {
        weapon.fault("die", `a Damage ${weapon.damage} weapon has a D${sides}`);
    }
}

// One character, for the `party` command.
fn describe_character(me) {
    heading("{}", me);
    say("Draw {}, Grit {}, Thinkin' {}, Luck {}", me.draw, me.grit, me.thinkin, me.luck);
    if !me.things("trait").is_empty() { say("Traits: {}", with_dice(me.things("trait"))); }
    if !me.things("loot").is_empty() { say("Loot: {}", with_dice(me.things("loot"))); }
}

fn with_dice(things) {
    join(things.map(|it| if it.die == () { it.name } else { `${it.name} ${it.die}` }), ", ")
}
