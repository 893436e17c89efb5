// The picture under the board.

// Those who have left the kombat are no longer on the map. The fallen are.
fn on_the_map() {
    fighters().filter(|me| !me.out || me.body <= 0)
}

fn draw_points() {
    let drawn = on_the_map();
    if drawn.is_empty() { return; }
    let points = points_to_draw(drawn.map(|me| me.point));
    let width = drawn.reduce(|widest, me| max(widest, me.name.len()), 5);
    let ruler = padded("Point", width);
    for point in points { ruler += right_aligned(`${point ?? "…"}`, 4); }
    caption(ruler);
    for me in drawn {
        let line = padded(me.name, width);
        let marker = if me.out { "x" } else { "●" };
        for point in points { line += right_aligned(if point == me.point { marker } else { "·" }, 4); }
        caption(line + notes_on(me));
    }
}

// A short stretch is drawn whole. Otherwise `()` stands for each run of empty points.
fn points_to_draw(occupied) {
    occupied.sort(|a, b| a - b);
    let points = [];
    if occupied[-1] - occupied[0] <= 6 {
        for point in occupied[0] - 1..=occupied[-1] + 1 { points.push(point); }
        return points;
    }
    for point in occupied {
        if points.contains(point) { continue; }
        if !points.is_empty() && point > points[-1] + 1 { points.push(()); }
        points.push(point);
    }
    points
}

fn draw_grid() {
    for row in 0..option("grid_rows") {
        let line = if row % 2 == 1 { spaces(5) } else { "" };
        for column in 0..option("grid_columns") {
            let name = square_name(column, row);
            let room = 8 - name.len();
            line += `[${name}${right_aligned(markers_in(column, row, room - 1), room)}]`;
        }
        caption(line);
    }
    for me in on_the_map() { caption(`${me.seat + 1} ${me.name} in ${square_name(me.column, me.row)}${notes_on(me)}`); }
}

// "1+2 3": the first two are touching. A crowd loses its spaces, and then its numbers.
fn markers_in(column, row, room) {
    let huddles = #{};
    for me in on_the_map() {
        if me.column != column || me.row != row { continue; }
        let key = `${me.huddle}`;
        huddles[key] = if key in huddles { `${huddles[key]}+${me.seat + 1}` } else { `${me.seat + 1}` };
    }
    let markers = join(huddles.values(), " ");
    if markers.len() > room && fighters().len() < 10 { markers = join(huddles.values(), ""); }
    if markers.len() > room { "many" } else { markers }
}

fn notes_on(me) {
    if me.out { return if me.dead { "  dead" } else { "  incapacitated" }; }
    let notes = [];
    if !me.foes.is_empty() { notes.push(`range ${range_at(gap_to_nearest_foe(me)).name}`); }
    let penalty = me.hit_penalty + me.move_penalty;
    if penalty > 0 { notes.push(`initiative -${penalty}`); }
    if notes.is_empty() { "" } else { `  ${join(notes, ", ")}` }
}

fn spaces(count) {
    let text = "";
    for each in 0..count { text += " "; }
    text
}

fn padded(text, width) {
    text + spaces(width - text.len())
}

fn right_aligned(text, width) {
    spaces(width - text.len()) + text
}
