// Doubts about a technique. None of them stops it from being played.

fn lint(technique) {
    // The price formula and the comparison know only keywords and cards.
    if has_rules(technique) { return lint_payment(technique); }
    if technique.effect == () { return technique.fault("", "it needs an `effect` or a `rule`"); }
    if technique.has("Damage") { lint_price(technique); }
    lint_payment(technique);
    lint_rivals(technique);
}

// Damage, plus 1 for each rider, equals the cards paid, plus 1 more for each Focus.
fn lint_price(technique) {
    let damage = 0;
    let riders = 0;
    for used in technique.keywords {
        if used.keyword == "Damage" { damage += used.n; } else { riders += used.worth + used.keyword.premium; }
    }
    let cards = technique.cost.size;
    let focus = 0;
    for suit in technique.cost.suits {
        if suit == "Focus" { focus = technique.cost.count(suit); }
    }
    let excess = damage + riders - cards - focus;
    if excess == 0 { return; }

    let verdict = if excess > 0 { `${excess} too strong` } else { `${-excess} too weak` };
    let gives = `${damage} damage + ${riders} for effects = ${damage + riders}`;
    let costs = `${cards} in cards + ${focus} for Focus = ${cards + focus}`;
    technique.doubt("cost", `${verdict} for its price: ${gives}, but ${costs}`);
}

fn lint_payment(technique) {
    let cost = technique.cost;
    let abilities = technique.owner.keywords;
    let limit = largest_hand(abilities);
    if limit != () && cost.size > limit {
        let need = `it takes ${cost.size} cards`;
        return technique.doubt("cost", `no hand can pay for it: ${need}, and a hand holds ${limit}`);
    }
    let is_scarce = false;
    for suit in cost.suits { is_scarce = is_scarce || cost.count(suit) > suit.count; }
    if !is_scarce { return; }

    for known in known_techniques(technique.owner) { abilities += known.keywords; }
    // Suits compete for the same wild cards, so each group of them must be covered.
    for group in groups_of(cost.suits) {
        let needed = 0;
        for name in group { needed += cost.count(name); }
        let supply = supply(group, abilities);
        if supply != () && needed > supply {
            let need = `it takes ${needed} ${join(group, " and ")}`;
            return technique.doubt("cost", `no hand can pay for it: ${need}, and only ${supply} cards can pay as that`);
        }
    }
}

// Gives `()` where a pack's own keyword makes it unknown.
fn largest_hand(abilities) {
    let start = thing("value", "Hand Size").start;
    let size = 0;
    while size < 100 && `${size}` != start { size += 1; }
    for used in abilities {
        if used.keyword == "Larger Hand" {
            size += used.n;
        } else if used.keyword == "Smaller Hand" {
            size -= used.n;
        } else if `${used.keyword.modifies}`.to_lower().contains("hand size +") {
            return;
        }
    }
    max(size, 1)
}

// Every selection of one or more suits, as arrays of names.
fn groups_of(suits) {
    let groups = [];
    for suit in suits {
        let grown = [[suit.name]];
        for group in groups { grown.push(group + [suit.name]); }
        groups += grown;
    }
    groups
}

// How many of the deck's cards can pay as any of these suits. Gives `()` where a pack's own keyword converts.
fn supply(group, abilities) {
    let payers = group;
    let supply = 0;
    for used in abilities {
        if used.keyword == "Wild" {
            payers.push(used.suit.name);
        } else if used.keyword == "Convert" {
            if used.suit.name in group { supply += used.n; }
        } else if used.keyword == "Use As" {
            for suit in used.wanted {
                if suit.name in group { payers.push(used.held.name); }
            }
        } else if used.keyword.converts != () {
            return;
        }
    }
    for suit in things("suit") {
        if suit.name in payers { supply += suit.count; }
    }
    supply
}

// A style's techniques are judged as if for a fighter who has no abilities, and Basic besides.
fn known_techniques(owner) {
    let known = owner.things("technique");
    for style in if owner.kind == "fighter" { owner.knows ?? [] } else { things("style") } {
        if owner.kind == "fighter" || (style == "Basic" && style != owner) { known += style.things("technique"); }
    }
    known
}

fn lint_rivals(technique) {
    if technique.has("Passive") { return; }
    let cost = technique.cost;
    let size = cost.size;
    let worth = technique.total_worth;
    let mine = ();
    for rival in known_techniques(technique.owner) {
        if rival.total_worth < worth { continue; }
        let price = rival.cost;
        if price.size > size || !is_within(price, cost) || rival == technique || has_rules(rival) { continue; }
        mine = mine ?? profile(technique);
        let edge = edge(profile(rival), mine, price.size < size);
        if edge != () {
            return technique.doubt("", `strictly worse than ${rival.name} (${price}), which ${edge}`);
        }
    }
}

fn is_within(part, whole) {
    for suit in part.suits {
        if part.count(suit) > whole.count(suit) { return false; }
    }
    true
}

// The damage of each hit, and every other keyword under a key made of its name and blanks.
fn profile(technique) {
    let hits = [];
    let others = #{};
    for used in technique.keywords {
        if used.keyword == "Damage" {
            hits.push(used.n);
        } else if used.keyword != "Basic" {
            let key = "";
            for fact in used.keys() {
                if fact != "text" && fact != "implied" { key += `${used[fact]}/`; }
            }
            others[key] = used;
        }
    }
    #{ hits: hits, others: others }
}

// How a rival that costs no more is better, or `()`. A tag cuts both ways, so the tags must be the same.
fn edge(theirs, mine, is_cheaper) {
    if theirs.hits.len() != mine.hits.len() || mine.hits.len() > 1 { return; }
    let more_damage = (theirs.hits.get(0) ?? 0) - (mine.hits.get(0) ?? 0);
    if more_damage < 0 { return; }
    for key in mine.others.keys() {
        if !(key in theirs.others) { return; }
    }
    let does_more = more_damage > 0;
    for key in theirs.others.keys() {
        if key in mine.others { continue; }
        if !is_a_gain(theirs.others[key]) { return; }
        does_more = true;
    }
    if does_more { "does more and costs no more" } else if is_cheaper { "does the same for less" }
}

fn is_a_gain(used) {
    let name = used.keyword.name;
    used.worth > 0 || name.starts_with("Sub for") || name in ["Sub", "Counter Air", "Strike Back"]
}
