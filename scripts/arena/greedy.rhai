// The greedy bot. It goes by each keyword's `worth`, and takes the default of any other question.

fn greedy(me, choice) {
    switch choice.kind {
        "move" if choice.offers("defence") => best_defence(choice),
        "move" if choice.offers("free action") => best_action(me, choice),
        "move" => choice.best,
        "cards" if choice.min == 0 => odd_cards(me.hand),
    }
}

fn best_action(me, choice) {
    let may_attack = me.attacks_left > 0 && me.hindered == 0;
    let best = choice.best;
    if may_attack && best != () && best.has("Attack") { return best; }
    for action in choice.shuffled {
        if action.has("Chain or Shake Off") || (may_attack && action.has("Closing")) { return action; }
    }
    if may_attack || (best != () && best.worth > best.price.size) { best }
}

// Cards spent on defence come back before the next attack, so any defence beats none.
fn best_defence(choice) {
    let best = ();
    let top = 0;
    for defence in choice.shuffled {
        let score = 10 * defence.worth - defence.price.size;
        // Its worth is that of an attack, and leaves out the negation.
        if defence.has("Strike Back") { score += 40; }
        if score > top {
            best = defence;
            top = score;
        }
    }
    best
}

// A lone card seldom pays for anything worth having. Focus, Warriors and one Link are kept.
fn odd_cards(hand) {
    let odd = cards("none").plus("1L", hand.count("L") - 1);
    for suit in ["P", "K", "G", "A"] {
        if hand.count(suit) == 1 { odd = odd.plus(suit, 1); }
    }
    odd
}
