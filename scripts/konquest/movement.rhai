// Range and movement. What depends on the map is in points.rhai and grid.rhai.

fn on_grid() {
    option("map") == "grid"
}

// Both maps are set out, so that the option can be changed during a kombat.
fn take_positions() {
    let apart = thing("range", option("start_range")).gap;
    line_up_on_points(apart);
    line_up_on_grid(apart);
}

fn stand_beside(me, ally) {
    me.point = ally.point;
    place(me, spot_of(ally));
}

// The distance between two fighters in points: 0 is no range, 1 is Short, and so on.
fn gap(me, other) {
    if on_grid() { grid_gap(spot_of(me), spot_of(other)) } else { abs(me.point - other.point) }
}

fn nearest_foe(me) {
    let foes = me.foes;
    if foes.len() == 1 { foes[0] } else { foes.best_by(|foe, me| -gap(me, foe), me) }
}

fn gap_to_nearest_foe(me) {
    let foe = nearest_foe(me);
    if foe == () { 0 } else { gap(me, foe) }
}

// A move that states no range has none.
fn range_of(move) {
    move.range ?? thing("range", "None")
}

fn range_at(gap) {
    for range in things("range") {
        if reaches(range, gap) { return range; }
    }
}

fn reaches(range, gap) {
    gap <= range.gap || range.feet == ()
}

// As in "no range" and "Short range".
fn range_name(gap) {
    if gap == 0 { "no" } else { range_at(gap).name }
}

fn movement_phase() {
    let movers = fighters().filter(|me| !me.out && !me.turn_lost && !me.has("Immobile"));
    // The lowest total moves first, and of equal totals the lower Speed.
    let earliness = movers.map(|me| -(1000 * movement_roll(me) + me.speed));
    for me in sides::highest_first_by_lot(movers, earliness) {
        if !me.out { take_movement(me); }
    }
}

fn movement_roll(me) {
    let speed = me.speed + spend_on_roll(me, "Speed");
    name_roll(me, "the order of movement");
    let rolled = roll("d10");
    say("{} rolls for movement: {} + Speed {} = {}.", me, rolled, speed, rolled + speed);
    rolled + speed
}

fn move_allowance(me) {
    if option("speed_based_movement") { min(sums::divide_up(max(me.speed, 1), 3), 3) } else { 3 }
}

fn take_movement(me) {
    let most = move_allowance(me);
    let steps = if on_grid() { walk_grid(me, most, ()) } else { walk_points(me, most, "Move") };
    if steps == 0 {
        say("{} stays put.", me);
        return;
    }
    me.move_penalty += steps;
    say("{} moves to {}: initiative -{}.", me, whereabouts(me), steps);
}

fn relocate(me, reach) {
    if me.body <= 0 { return; }
    let steps = if on_grid() { walk_grid(me, reach, reach) } else { walk_points(me, reach, "Move freely") };
    if steps > 0 { say("{} is now at {}.", me, whereabouts(me)); }
}

fn bring_to(me, other) {
    if gap(me, other) == 0 { return; }
    if on_grid() { place(me, spot_of(other)); } else { me.point = other.point; }
    say("{} ends up at no range from {}.", me, other);
}

fn knock_away(me, target) {
    if target.body <= 0 { return; }
    if on_grid() {
        target.huddle = empty_huddle();
    } else {
        let way = me.choose(text("Knock {} which way?", target), ["Right", "Left"]);
        target.point += if way == "Left" { -1 } else { 1 };
    }
    say("{} is knocked to {}.", target, whereabouts(target));
}

// "point 2, Short range from Goro"
fn whereabouts(me) {
    let here = if on_grid() { square_name(me.column, me.row) } else { text("point {}", me.point) };
    let foe = nearest_foe(me);
    if foe == () { here } else { text("{}, {} range from {}", here, range_name(gap(me, foe)), foe) }
}
