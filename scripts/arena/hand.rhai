// Drawing and discarding.

fn refill(me) {
    me.hand.fill(max(me.hand_size - me.short_refill, 1));
}

fn draw(me, count) {
    say("{} draws {}.", me, count);
    me.hand.draw(count);
}

fn discard(me, prompt, fewest, most) {
    throw_away(me, me.hand.choose(prompt, fewest, most));
}

fn throw_away(me, cards) {
    if cards.size > 0 {
        say("{} discards {}.", me, cards);
        me.hand.discard(cards);
    }
}

fn keep_hand_limit(me) {
    let excess = me.hand.size - me.hand_size;
    if excess <= 0 { return; }
    name_question("hand limit");
    discard(me, "Discard down to your Hand Size", excess, excess);
}
