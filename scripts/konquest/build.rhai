// The dialogue that builds a character. Each question allows only answers that leave the sheet legal.

fn build_character() {
    let name = guided_build::ask_for_character_name();
    name_roll((), "{}'s stat points", name);
    let rolled = roll("d10");
    say("{} rolls {}, so there are {} points for stats.", name, rolled, 25 + rolled);
    let stats = share_out_stats(25 + rolled);
    let lines = [`stat roll: ${rolled}`];
    for stat in ["strength", "agility", "speed", "intelligence", "chi"] { lines.push(`${stat}: ${stats[stat]}`); }
    let parts = design_moves(stats.chi) + choose_descriptors();
    let weapon = guided_build::choose_or_none("Which weapon do they carry?", "No weapon", things("weapon"));
    if weapon != () { lines.push(`weapon: ${weapon.name}`); }
    guided_build::declare_fighter(name, lines, parts);
    say("{} is ready, with Body {}.", name, body_formula(stats, stats.chi));
}

fn share_out_stats(points) {
    let stats = #{};
    for (stat, at) in ["Strength", "Agility", "Speed", "Intelligence", "Chi"] {
        let later = 4 - at;
        let least = max(points - 10 * later, 1);
        let most = min(points - later, 10);
        let score = table().choose_number(`${stat} (${points} points left)`, least, most, points / (later + 1));
        if least == most { say("That leaves {} {}.", stat, score); }
        stats[stat.to_lower()] = score;
        points -= score;
    }
    stats
}

fn design_moves(chi) {
    let moves = [];
    while moves.len() < 3 {
        let choices = ["No more", "Special move"];
        if chi > 0 && moves.filter(|move| move.kind == "artifact").len() < 2 { choices.push("Artifact"); }
        let chosen = table().choose(`Add a special move? (${moves.len()} of 3 so far)`, choices);
        if chosen == "No more" { break; }
        let kind = if chosen == "Artifact" { "artifact" } else { "move" };
        let move = design_move(kind, moves.map(|move| move.name), chi, ());
        chi -= move.chi;
        moves.push(move);
    }
    moves
}

// A move that is split from an `old` one keeps its element.
fn design_move(kind, taken, chi, old) {
    let name = guided_build::ask_new_name(`What is the ${kind} called?`, `Special ${taken.len() + 1}`, taken);
    loop {
        let move = #{ kind: kind, name: name, lines: ask_for_numbers(old), chi: 0 };
        if kind == "artifact" {
            let charges = table().choose_number("Charges (every three cost 1 Chi for good)", 1, min(3 * chi, 6), 3);
            move.lines.push(`charges: ${charges}`);
            move.chi = chi_for_charges(charges);
        }
        let faults = faults_of(move);
        if faults.is_empty() { return move; }
        say("That is not legal. {}. Try again.", join(faults, "; "));
    }
}

fn ask_for_numbers(old) {
    let range = choose_range();
    let element = old?.element;
    if old == () { element = guided_build::choose_or_none("Element (1 point)", "No element", things("element")); }
    let prices = choose_powers(range);
    let sum = budget_lines(range, element, prices);
    let budget = budget_total(sum);
    say("{} points for Speed and Strength: {}.", budget, budget_text(sum));
    let is_harmless = prices.some(|price| price.label == "Movement" || price.label == "Attack Penalty");
    let suggested = if is_harmless { 0 } else { budget / 2 };
    let strength = table().choose_number("Strength (the rest is Speed)", 0, budget, suggested);
    let lines = [`speed: ${budget - strength}`, `strength: ${strength}`, `range: ${range.name}`];
    if element != () { lines.push(`element: ${element.name}`); }
    if !prices.is_empty() { lines.push(`power: ${join(prices.map(|price| price.written), ", ")}`); }
    lines
}

// None comes last: an artifact is usually a missile, so it would be a poor default.
fn choose_range() {
    let ranges = things("range");
    ranges.push(ranges.shift());
    let labels = ranges.map(|range| `${range.name}: ${budget_total(budget_lines(range, (), []))} points`);
    ranges[labels.index_of(table().choose("Range, and the budget that it gives", labels))]
}

// Gives the price of each power chosen, and how it is written on a sheet.
fn choose_powers(range) {
    let powers = powers();
    let labels = [];
    for power in powers {
        let price = sums::counted(power_price(power, range, 1).points, "point");
        labels.push(`${power.name}: ${price}${if power.per == "number" { " each" } else { "" }}`);
    }
    let prices = [];
    for label in table().choose("Powers", labels, 0, labels.len()) {
        let power = powers[labels.index_of(label)];
        let number = if power.per == "number" { table().choose_number(`How much ${power.name}?`, 1, 10, 1) };
        let written = if number == () { power.name } else { `${power.name} ${number}` };
        prices.push(power_price(power, range, number ?? 1) + #{ written: written });
    }
    prices
}

fn choose_descriptors() {
    let descriptors = [];
    let points = 10;
    let has_job = false;
    while points >= 2 {
        let name = table().ask(`A descriptor of one or two words (${points} points left)`, "no more");
        if ["no more", "none", "no", ""].contains(name.to_lower()) { break; }
        if !has_letter(name) {
            say("Name the descriptor first, such as Sneaky. Its bonus is the next question.");
            continue;
        }
        if name.words().len() > 2 || !guided_build::is_free(name, descriptors.map(|it| it.name)) {
            say("A descriptor is one or two words, and is taken only once.");
            continue;
        }
        let bonus = table().choose_number(`Bonus for ${name}`, 2, min(points, 5), 3);
        let lines = [`bonus: ${bonus}`];
        if !has_job && table().confirm(`Is ${name} their job?`, false) {
            has_job = true;
            lines.push("job: yes");
        }
        descriptors.push(#{ kind: "descriptor", name: name, lines: lines });
        points -= bonus;
    }
    if points > 0 { say("That leaves {} unspent.", sums::counted(points, "descriptor point")); }
    descriptors
}

// Letters of scripts that have no capitals count too.
fn has_letter(text) {
    for letter in text.chars() {
        if letter > '~' { return true; }
    }
    text.to_lower() != text.to_upper()
}

// Tries a move on a sheet that is otherwise legal.
fn faults_of(move) {
    let stats = ["strength: 5", "agility: 5", "speed: 5", "intelligence: 5", "chi: 10"];
    faults_in(guided_build::sheet_of("A Sheet on Trial", stats, [move]))
}
