// The rules for building a character. Each shows its sum, whether or not it is kept.

fn apply_creation_rules(thing) {
    switch thing.kind {
        "fighter" => {
            check_stats(thing);
            check_extras(thing);
            check_number_of_moves(thing);
            check_descriptors(thing);
        }
        "move" => check_move(thing),
        "artifact" => {
            check_move(thing);
            check_artifact(thing);
        }
        "descriptor" => check_descriptor(thing),
        "attack" | "weapon" => compare_with_standard_attacks(thing),
    }
}

fn is_approved(thing) {
    thing.approved == true || thing.owner?.approved == true
}

fn broken(thing, field, text) {
    if is_approved(thing) { thing.remark(`${text} (approved)`); } else { thing.fault(field, text); }
}

fn unusual(thing, field, text) {
    if is_approved(thing) { thing.remark(`${text} (approved)`); } else { thing.doubt(field, text); }
}

fn check_stats(sheet) {
    let written = [sheet.strength, sheet.agility, sheet.speed, sheet.intelligence, sheet.chi];
    let parts = [];
    for (stat, at) in ["Strength", "Agility", "Speed", "Intelligence", "Chi"] {
        let score = written[at];
        parts.push(`${stat} ${score}`);
        if score < 1 || score > 10 { broken(sheet, stat.to_lower(), `${stat} ${score}: a stat runs from 1 to 10`); }
    }
    let total = sums::total(written);
    let rolled = sheet.stat_roll;
    if rolled != () && (rolled < 1 || rolled > 10) { broken(sheet, "stat roll", `a d10 cannot roll ${rolled}`); }
    let allowed = if rolled == () { "26 to 35" } else { `${25 + rolled} (25 + a roll of ${rolled})` };
    let sum = `${total} stat points of ${allowed}: ${join(parts, ", ")}`;
    let is_right = if rolled == () { total >= 26 && total <= 35 } else { total == 25 + rolled };
    if is_right { sheet.remark(sum); } else { broken(sheet, if rolled == () { "" } else { "stat roll" }, sum); }
    if sheet.max_body == () {
        let share = body_from_agility_and_speed(sheet);
        let terms = `base 10, Strength +${sheet.strength}, Chi +${sheet.chi}, Agility and Speed +${share}`;
        sheet.remark(`Body ${body_formula(sheet, sheet.chi)}: ${terms}`);
    }
}

fn check_extras(sheet) {
    if (sheet.armor ?? 0) != 0 { broken(sheet, "armor", `armor ${sheet.armor}: a new character cannot buy armor`); }
    if sheet.max_body != () { broken(sheet, "max body", `Body ${sheet.max_body}: it should come from the formula`); }
    if (sheet.fate ?? 0) < 0 { sheet.fault("fate", "Fate cannot be less than 0"); }
}

fn check_number_of_moves(sheet) {
    let artifacts = own_artifacts(sheet);
    let first_artifacts = artifacts.filter(|artifact| artifact.bought == ());
    let first_moves = sheet.things("move").filter(|move| move.bought == ()) + first_artifacts;
    if first_moves.len() > 3 {
        broken(sheet, "", `${first_moves.len()} special moves of 3, counting artifacts: ${join(first_moves, ", ")}`);
    }
    if first_artifacts.len() > 2 {
        broken(sheet, "", `${first_artifacts.len()} artifacts of 2: ${join(first_artifacts, ", ")}`);
    }
    if artifacts.is_empty() { return; }
    let active = sheet.chi - chi_in_artifacts(sheet);
    let shares = artifacts.map(|artifact| `${artifact.name} -${chi_for_charges(artifact.charges)}`);
    let sum = `active Chi ${active}: Chi ${sheet.chi}, ${join(shares, ", ")}`;
    // An artifact that was bought later may have been paid for with Chi that was raised in play.
    let at_first = sheet.chi - sums::total(first_artifacts.map(|artifact| chi_for_charges(artifact.charges)));
    if at_first < 0 { broken(sheet, "chi", `${sum}; it cannot be less than 0`); } else { sheet.remark(sum); }
}

fn check_descriptors(sheet) {
    let descriptors = sheet.things("descriptor");
    if descriptors.is_empty() { return; }
    let total = sums::total(descriptors.map(|descriptor| descriptor.bonus));
    let parts = descriptors.map(|descriptor| `${descriptor.name} ${sums::signed(descriptor.bonus)}`);
    let sum = `${total} descriptor points of 10: ${join(parts, ", ")}`;
    if total > 10 { broken(sheet, "", sum); } else { sheet.remark(sum); }
}

fn check_descriptor(descriptor) {
    let bonus = descriptor.bonus;
    if bonus < 2 || bonus > 5 { broken(descriptor, "bonus", `a bonus of ${bonus}: it must be from 2 to 5`); }
    if descriptor.name.words().len() > 2 { broken(descriptor, "", "a descriptor is one or two words"); }
    let first_job = descriptor.owner.things("descriptor").find(|other| other.job);
    if descriptor.job && first_job.index != descriptor.index {
        broken(descriptor, "job", `a character has only one job, and ${first_job.name} is already one`);
    }
    if ["strong", "agile", "speedy", "smart"].contains(descriptor.name.to_lower()) {
        unusual(descriptor, "", "it would add to a stat in every situation, which the rulebook advises against");
    }
}

fn check_move(move) {
    if move.speed < 0 { broken(move, "speed", `Speed ${move.speed}: it cannot be less than 0`); }
    if move.strength < 0 { broken(move, "strength", `Strength ${move.strength}: it cannot be less than 0`); }
    check_budget(move);
    if move.has("Reflects Ranged and Reflects Close") {
        broken(move, "power", "a shield reflects ranged attacks or close ones, but not both");
    }
    if move.has("Movement") && range_of(move).gap == 0 { broken(move, "range", "a Movement power needs a range"); }
    if !move.has("Attack or Movement") && range_of(move).gap > 0 {
        broken(move, "range", "only an attack or a Movement power has a range");
    }
    if !move.has("Attack") && move.has("Hold or Moves to Target or Pulls Target") {
        broken(move, "power", "it is not an attack, so it has no target to hold, reach or pull");
    }
}

fn check_budget(move) {
    let lines = budget_lines(range_of(move), move.element, power_prices(move));
    let spent = move.speed + move.strength;
    let budget = budget_total(lines);
    let sum = `${spent} points of ${budget}: ${budget_text(lines)}`;
    if spent > budget {
        broken(move, "strength", `${sum}; ${sums::counted(spent - budget, "point")} over budget`);
    } else if spent < budget {
        unusual(move, "strength", `${sum}; ${sums::counted(budget - spent, "point")} unspent`);
    } else {
        move.remark(sum);
    }
}

fn powers() {
    things("keyword").filter(|keyword| keyword.points != ())
}

// The name and price of each power that a move has. Those that are priced per number make one line together.
fn power_prices(move) {
    let prices = [];
    let numbered = [];
    for power in powers() {
        if !move.has(power.name) { continue; }
        if power.per == "number" { numbered.push(power); } else { prices.push(power_price(power, range_of(move), 1)); }
    }
    prices + [#{ label: join(numbered, " and "), points: adjust("appraise", move, 0) }]
}

fn power_price(power, range, number) {
    #{ label: power.name, points: power.points * if power.per == "range" { range.gap } else { number } }
}

fn budget_lines(range, element, prices) {
    let lines = [#{ label: range.name, points: range.budget }];
    for price in prices { lines.push(#{ label: price.label.to_lower(), points: -price.points }); }
    if element != () { lines.push(#{ label: element.name.to_lower(), points: -1 }); }
    lines.filter(|line| line.points != 0)
}

fn budget_total(lines) {
    10 + sums::total(lines.map(|line| line.points))
}

fn budget_text(lines) {
    join(["base 10"] + lines.map(|line| `${line.label} ${sums::signed(line.points)}`), ", ")
}

fn check_artifact(artifact) {
    let charges = artifact.charges;
    if charges < 1 || charges > 6 { broken(artifact, "charges", `${charges} charges: an artifact holds from 1 to 6`); }
    if !artifact.has("Attack") || !artifact.has("Ranged or Hold") {
        broken(artifact, "range", "an artifact must be a missile or a hold: an attack with a range, or with Hold");
    }
}

// Several printed attacks are never worth choosing. They stay as printed, and `show` says so.
fn compare_with_standard_attacks(attack) {
    for other in things("attack") {
        if other.name == attack.name || range_of(other).gap != range_of(attack).gap { continue; }
        if other.speed < attack.speed || other.strength < attack.strength { continue; }
        let is_alike = join([other.effect], "") == join([attack.effect], "");
        if other.speed == attack.speed && other.strength == attack.strength {
            if is_alike { attack.remark(`it is the same as ${other.name}`); }
        } else if attack.effect == () && !other.has("Flat") {
            attack.remark(`${other.name} is at least as fast and as strong`);
        }
    }
}
