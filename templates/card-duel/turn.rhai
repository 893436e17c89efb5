// The order of play, in a scripting language called rhai. `help scripts` at Kumite's prompt lists what it can call.

// Kumite calls this once, before the first turn.
fn set_up() {
    for me in fighters() { me.hand.draw(option("opening_hand")); }
}

// Kumite calls this again and again, until somebody wins or the match is drawn.
fn next_turn() {
    heading("Turn {}", turn_number());
    for me in fighters() { begin_turn(me); }
    look_for_a_knockout();

    let cards = choose_face_down();
    show_cards(cards);
    clash(fastest_first(cards));

    for me in fighters() {
        me.hand.draw(1);
        end_turn(me);
    }
    look_for_a_knockout();
    if turn_number() >= option("turn_limit") { tie("draw"); }
}

// Between `seal` and `reveal`, nobody learns what the other has chosen.
fn choose_face_down() {
    let cards = [];
    seal();
    for me in fighters() {
        let menu = me.menu("Play a card face down");
        menu.offer("turn");
        let card = menu.choose();
        if card != () { cards.push(card); }
    }
    reveal();
    cards
}

fn show_cards(cards) {
    for card in cards {
        // This takes it from the hand, to the discards or to where it is `played to`.
        card.pay();
        say("{} turns up {}.", card.actor, card);
    }
    for card in cards { raise("reveal", card); }
    look_for_a_knockout();
}

fn fastest_first(cards) {
    if cards.len() < 2 { return cards; }
    let keeps_order = if cards[0].speed == cards[1].speed { flip() } else { cards[0].speed > cards[1].speed };
    if keeps_order { cards } else { [cards[1], cards[0]] }
}

fn clash(cards) {
    let is_spoilt = false;
    for card in cards {
        if is_spoilt {
            say("{} is spoilt.", card);
            raise("miss", card);
        } else {
            let health = card.target.health;
            carry_out(card, guard_of(card.target, cards));
            is_spoilt = card.target.health < health;
        }
        look_for_a_knockout();
    }
}

fn guard_of(me, cards) {
    for card in cards {
        if card.actor == me { return card.guard; }
    }
    0
}

fn carry_out(card, guard) {
    card.apply(card.actor, "Distance", card.steps);
    if !card.has("Strike or Throw") {
        raise("land", card);
    } else if card.actor.distance > card.reach {
        say("{} falls short.", card);
        raise("miss", card);
    } else {
        attack(card, guard);
    }
}

fn attack(card, guard) {
    raise("aim", card);
    if !card.has("Throw") { card.damage -= guard; }
    if card.damage == 0 {
        say("{} does no harm.", card);
        raise("miss", card);
    } else {
        say("{} hits with {}.", card.actor, card);
        card.apply(card.target, "Health", -card.damage);
        raise("land", card);
    }
}

fn look_for_a_knockout() {
    let standing = fighters().filter(|me| me.health > 0);
    if standing.is_empty() { tie("draw"); }
    if standing.len() == 1 { win(standing[0], "knockout"); }
}
