fn set_up() {
}

fn next_turn() {
    let shown = [];
    seal();
    for me in fighters() { shown.push(me.choose("Which hand?", ["Fist", "Claw", "Palm"])); }
    reveal();
    for me in fighters() {
        let quarters = switch `${shown[me.seat]} ${shown[1 - me.seat]}` {
            "Fist Claw" => 4,
            "Claw Palm" | "Palm Fist" => 3,
            _ => 0,
        };
        if quarters > 0 { win(if roll("d4") <= quarters { me } else { me.foe }, "round"); }
    }
    win(pick(fighters()), "round");
}
