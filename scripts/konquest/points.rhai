// The line of numbered points. It has no ends, and any number of fighters can share a point.

fn line_up_on_points(apart) {
    for me in fighters() { me.point = me.side * apart; }
}

// Asks where to go, and gives the number of points moved.
fn walk_points(me, most, prompt) {
    let shifts = shifts_within(most);
    let foes = me.foes;
    let labels = [];
    for shift in shifts { labels.push(shift_label(shift, me.point, foes)); }
    let shift = shifts[labels.index_of(me.choose(prompt, labels))];
    me.point += shift;
    abs(shift)
}

// In the order offered: staying, each move to the left, and each to the right.
fn shifts_within(most) {
    let shifts = [0];
    for steps in 1..=most { shifts.push(-steps); }
    for steps in 1..=most { shifts.push(steps); }
    shifts
}

// "Left 1: Short range from Goro"
fn shift_label(shift, from, foes) {
    let way = if shift == 0 { "Stay" } else if shift < 0 { `Left ${-shift}` } else { `Right ${shift}` };
    let point = from + shift;
    let foe = foes.best_by(|foe, point| -abs(foe.point - point), point);
    if foe == () { way } else { `${way}: ${range_name(abs(foe.point - point))} range from ${foe.name}` }
}
