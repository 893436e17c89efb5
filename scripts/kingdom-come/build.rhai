// Character Buildin', as a dialogue. Each question allows only answers that leave the sheet legal.

fn build_character() {
    let name = guided_build::ask_for_character_name();
    let dice = share_out_abilities();
    let lines = [`draw: D${dice["Draw"]}`, `grit: D${dice["Grit"]}`, `thinkin: D${dice["Thinkin'"]}`];
    let parts = [];
    for sides in [8, 6, 4] { parts.push(design_trait(sides, parts.map(|part| part.name))); }
    for sides in [8, 6, 4] { parts.push(design_loot(sides, parts.map(|part| part.name))); }
    guided_build::declare_fighter(name, lines, parts);
    say("{} is ready, with Health {} and 1 Luck.", name, dice["Grit"]);
}

// Gives the sides of each Ability's die, by its name.
fn share_out_abilities() {
    let left = ["Draw", "Grit", "Thinkin'"];
    let dice = #{};
    for sides in [10, 6, 4] {
        let ability = table().choose(`Which Ability gets the D${sides}? (Grit's die is also Health)`, left);
        if left.len() == 1 { say("That leaves {} with the D{}.", ability, sides); }
        left.remove(left.index_of(ability));
        dice[ability] = sides;
    }
    dice
}

fn design_trait(sides, taken) {
    let name = guided_build::ask_new_name(`What is their D${sides} Trait?`, `Trait D${sides}`, taken);
    #{ kind: "trait", name: name, lines: [`die: D${sides}`] + ask_what_it_helps(name) }
}

fn design_loot(sides, taken) {
    let name = guided_build::ask_new_name(`What is their D${sides} Loot?`, `Loot D${sides}`, taken);
    let damage = [8, 6, 4].index_of(sides) + 1;
    let labels = ["Helpful", "Vehicle", `Weapon, with Damage ${damage}`];
    let chosen = table().choose(`What sort of Loot is ${name}?`, labels);
    let sort = ["helpful", "vehicle", "weapon"][labels.index_of(chosen)];
    let good_for = table().ask(`What is its D${sides} good for?`, "Handy");
    let lines = [`type: ${sort}`, `trait: ${quote(good_for)}`, `die: D${sides}`];
    if sort == "weapon" { lines.push(`damage: ${damage}`); }
    #{ kind: "loot", name: name, lines: lines + ask_what_it_helps(name) }
}

fn ask_what_it_helps(name) {
    switch table().choose(`Does ${name} help in a fight?`, ["No", "Attack", "Defence", "Both"]) {
        "No" => [],
        "Attack" => ["helps: attack"],
        "Defence" => ["helps: defence"],
        "Both" => ["helps: attack", "helps: defence"],
    }
}
