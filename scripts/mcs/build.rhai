// The dialogue that builds a fighter. The draft has no rules for that, so it shares out the invented rating of 25.

fn build_character() {
    let name = guided_build::ask_for_character_name();
    let left = 25;
    let hp = table().choose_number(`HP (a point for every 10; ${left} points left)`, 10, 150, 70);
    left -= hp / 10;
    let armour = ask_within("Armour Class (a point for each above 10", 10, 10 + left, 14, left);
    left -= armour - 10;
    let attack = ask_within("Attack Bonus (a point each", 0, left, 4, left);
    left -= attack;
    let initiative = ask_within("Initiative Bonus (a point each", 0, left, 2, left);
    left -= initiative;
    let skill = ask_within("Skill Bonus (a point for every 2", 0, 2 * left + 1, 2, left);
    left -= skill / 2;
    let lines = [
        `max hp: ${hp}`, `armour class: ${armour}`, `attack bonus: ${attack}`,
        `skill bonus: ${skill}`, `initiative bonus: ${initiative}`,
    ];
    guided_build::declare_fighter(name, lines, design_attacks());
    say("{} is ready, with a rating of {}.", name, 25 - left);
}

// No number on a sheet but HP need pass 20.
fn ask_within(prompt, least, most, usual, left) {
    table().choose_number(`${prompt}; ${sums::counted(left, "point")} left)`, least, min(most, 20), usual)
}

fn design_attacks() {
    let attacks = [];
    while attacks.len() < 2 && table().confirm(`Add an attack of their own? (${attacks.len()} of 2 so far)`, false) {
        let taken = attacks.map(|it| it.name) + thing("style", "Basic").things("action").map(|it| it.name);
        let name = guided_build::ask_new_name("What is the attack called?", `Special ${attacks.len() + 1}`, taken);
        attacks.push(#{ kind: "action", name: name, lines: choose_pattern() });
    }
    attacks
}

// These are priced as the built-in fighters' own attacks are.
fn choose_pattern() {
    let patterns = [
        ["Quick: 1d4, Accurate 3", "deals: 1d4", "effect: Accurate 3"],
        ["Jarring: 1d4, Stagger 1", "deals: 1d4", "effect: Stagger 1"],
        ["Heavy: 2d6, critical × 3, for 2 Initiative", "deals: 2d6", "multiplier: 3", "initiative cost: 2"],
        [
            "Throw: 2d8 and Trip, for 2 Initiative and 2 Action",
            "deals: 2d8", "effect: Trip", "initiative cost: 2", "pool cost: 2",
        ],
        ["Blast: 2d8, and needs Ki", "pool: Ki", "deals: 2d8", "effect: Needs Points"],
    ];
    let labels = patterns.map(|pattern| pattern[0]);
    patterns[labels.index_of(table().choose("What sort of attack is it?", labels))].extract(1)
}
