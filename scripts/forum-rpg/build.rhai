// The dialogue that builds a character. The rulebook sets no budget, so what they may have is for the GM to say.

fn build_character() {
    let name = guided_build::ask_for_character_name();
    let class = table().choose("Class", things("class"));
    let race = table().choose("Race", things("race"));
    let outfit = choose_outfit();
    let lines = [`class: ${quote(class.name)}`, `race: ${quote(race.name)}`];
    for gear in outfit { lines.push(`wears: ${quote(gear.name)}`); }
    for potion in choose_potions() { lines.push(`potion: ${quote(potion.name)}`); }
    let totals = with_gear(written_statistics(class), outfit);
    let spells = spells_within(totals[1][1]);
    for spell in table().choose("Spells", spells, 0, spells.len()) { lines.push(`spell: ${quote(spell.name)}`); }
    guided_build::declare_fighter(name, lines, []);
    say("{} is ready, with {}.", name, statistics_listed(totals));
}

fn choose_outfit() {
    let outfit = [];
    for slot in ["weapon", "shield", "armor", "ring"] {
        if slot == "shield" && outfit.some(|gear| gear.two_handed == true) {
            say("{} takes both hands, so there is no shield.", outfit[0]);
            continue;
        }
        let fitting = [];
        for gear in things("gear") {
            if gear.slot == slot { fitting.push(gear); }
        }
        let labels = [`No ${slot}`] + fitting.map(|gear| `${gear.name}: ${join(gear_notes(gear), ", ")}`);
        let at = labels.index_of(table().choose(`Which ${slot}?`, labels));
        if at > 0 { outfit.push(fitting[at - 1]); }
    }
    outfit
}

fn choose_potions() {
    let potions = [];
    for potion in table().choose("Potions", things("potion"), 0, things("potion").len()) {
        for each in 0..table().choose_number(`How many of ${potion.name}?`, 1, 9, 1) { potions.push(potion); }
    }
    potions
}

fn spells_within(max_mp) {
    let spells = [];
    for spell in things("spell") {
        if spell.mp_cost <= max_mp { spells.push(spell); }
    }
    spells
}
