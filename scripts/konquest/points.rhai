// The line of numbered points. It has no ends, and any number of fighters can share a point.

fn line_up_on_points(apart) {
    for me in fighters() { me.point = me.side * apart; }
}

// Asks where to go, and gives the number of points moved.
fn walk_points(me, most, prompt) {
    let shifts = [0];
    for steps in 1..=most { shifts.push(-steps); }
    for steps in 1..=most { shifts.push(steps); }
    let labels = [];
    for shift in shifts { labels.push(shift_label(me, shift)); }
    let shift = shifts[labels.index_of(me.choose(prompt, labels))];
    me.point += shift;
    abs(shift)
}

// "Left 1: Short range from Goro"
fn shift_label(me, shift) {
    let way = if shift == 0 { "Stay" } else if shift < 0 { `Left ${-shift}` } else { `Right ${shift}` };
    let point = me.point + shift;
    let nearest = ();
    for foe in me.foes {
        if nearest == () || abs(foe.point - point) < abs(nearest.point - point) { nearest = foe; }
    }
    if nearest == () { way } else { `${way}: ${range_from(abs(nearest.point - point), nearest)}` }
}
