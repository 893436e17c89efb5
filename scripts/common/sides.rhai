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
    let standing = standing();
    standing.is_empty() || standing[0].foes.is_empty()
}

// The items from the highest score down. Equal scores keep their order.
fn highest_first(items, scores) {
    let ranked = [];
    for (item, at) in items { ranked.push([scores[at], at, item]); }
    ranked.sort(|a, b| if a[0] == b[0] { a[1] - b[1] } else { b[0] - a[0] });
    ranked.map(|entry| entry[2])
}

// The same, with each tie settled by chance: a coin for two, a die for more.
fn highest_first_by_lot(items, scores) {
    let ranked = highest_first(items, scores);
    scores.sort(|a, b| b - a);
    for at in 0..ranked.len() {
        let tied = [];
        for other in at..ranked.len() {
            if scores[other] == scores[at] { tied.push(other); }
        }
        if tied.len() > 1 { ranked.insert(at, ranked.remove(pick(tied))); }
    }
    ranked
}

// The fighters from the least of a value up. The first of an array is a choice's default.
fn least_first(fighters, value) {
    let scores = [];
    for me in fighters { scores.push(-me.value(value)); }
    highest_first(fighters, scores)
}
