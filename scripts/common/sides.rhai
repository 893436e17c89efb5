// Teams and turn order. Call these as `sides::standing()`.

// Everyone who is still in the fight.
fn standing() {
    fighters().filter(|me| !me.out)
}

// Ends the match if at most one side is standing: as a win, or as a draw if none is.
fn end_if_decided(won, drawn) {
    let standing = standing();
    if standing.is_empty() { tie(drawn); }
    if standing[0].foes.is_empty() { win(standing[0], won); }
}

fn is_decided() {
    for me in fighters() {
        if !me.out { return me.foes.is_empty(); }
    }
    true
}

// The items from the highest score down. Equal scores keep their order.
fn highest_first(items, scores) {
    if items.len() < 2 { return items; }
    let ranked = [];
    for (item, at) in items { ranked.push([scores[at], at, item]); }
    ranked.sort(|a, b| if a[0] == b[0] { a[1] - b[1] } else { b[0] - a[0] });
    ranked.map(|entry| entry[2])
}

// The same, with each tie settled by chance: a coin for two, a die for more.
fn highest_first_by_lot(items, scores) {
    let ranked = [];
    while items.len() > 1 {
        let top = scores.best_by(|score| score);
        let tied = [];
        for (score, at) in scores {
            if score == top { tied.push(at); }
        }
        let next = if tied.len() == 1 { tied[0] } else { draw_lots(items, tied) };
        scores.remove(next);
        ranked.push(items.remove(next));
    }
    ranked + items
}

// One of these places in `items`.
fn draw_lots(items, places) {
    let tied = [];
    for at in places { tied.push(items[at]); }
    name_roll((), if tied.len() == 2 { "a tie: {} (heads is the first)" } else { "a tie: {} (1 is the first)" }, tied);
    pick(places)
}

// The fighters from the least of a value up. The first of an array is a choice's default.
fn least_first(fighters, value) {
    if fighters.len() < 2 { return fighters; }
    let scores = [];
    for me in fighters { scores.push(-me.value(value)); }
    highest_first(fighters, scores)
}
