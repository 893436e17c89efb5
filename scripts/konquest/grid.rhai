// The staggered grid for miniatures. Every second row is shifted half a square to the right, so a square has six
// neighbours. A spot is a square, and a huddle of fighters who touch each other within it.

fn line_up_on_grid(apart) {
    let last_column = option("grid_columns") - 1;
    let squares = max(apart - 1, 0);
    let first = max((last_column - squares * fighters()[-1].side) / 2, 0);
    for me in fighters() {
        me.column = min(first + squares * me.side, last_column);
        me.row = (option("grid_rows") - 1) / 2;
        me.huddle = if apart == 0 { 0 } else { me.seat };
    }
}

fn spot_of(me) {
    #{ column: me.column, row: me.row, huddle: me.huddle }
}

fn place(me, spot) {
    me.column = spot.column;
    me.row = spot.row;
    me.huddle = spot.huddle;
}

fn empty_huddle() {
    fighters().reduce(|highest, me| max(highest, me.huddle), 0) + 1
}

fn squares_between(here, there) {
    let down = there.row - here.row;
    let across = (there.column - there.row / 2) - (here.column - here.row / 2);
    (abs(down) + abs(across) + abs(down + across)) / 2
}

fn grid_gap(here, there) {
    let squares = squares_between(here, there);
    if squares == 0 && here.huddle == there.huddle { 0 } else { squares + 1 }
}

fn square_name(column, row) {
    let letters = ["A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L"];
    `${letters[min(column, 11)]}${row + 1}`
}

// Asks for one step at a time, and gives the number taken. A `reach` keeps them within that range of the start.
fn walk_grid(me, most, reach) {
    let start = spot_of(me);
    for taken in 0..most {
        let steps = [];
        for step in steps_from(me) {
            if reach == () || grid_gap(start, step.spot) <= reach { steps.push(step); }
        }
        let labels = steps.map(|step| step.label);
        let chosen = me.choose(text("Step {} of {}", taken + 1, most), ["Stay"] + labels);
        if chosen == "Stay" { return taken; }
        place(me, steps[labels.index_of(chosen)].spot);
    }
    most
}

// Touching someone is a step of its own, taken from within their square.
fn steps_from(me) {
    let here = spot_of(me);
    let alone = empty_huddle();
    let steps = [];
    let is_touching = false;
    for other in fighters() {
        if other.seat == me.seat || (other.out && other.body > 0) { continue; }
        switch gap(me, other) {
            0 => { is_touching = true; }
            1 => steps.push(#{ label: `Touch ${other.name}`, spot: spot_of(other) }),
        }
    }
    if is_touching { steps.push(#{ label: "Step apart", spot: #{ column: me.column, row: me.row, huddle: alone } }); }
    for row in max(me.row - 1, 0)..min(me.row + 2, option("grid_rows")) {
        for column in max(me.column - 1, 0)..min(me.column + 2, option("grid_columns")) {
            let spot = #{ column: column, row: row, huddle: alone };
            if squares_between(here, spot) == 1 { steps.push(#{ label: square_name(column, row), spot: spot }); }
        }
    }
    steps
}
