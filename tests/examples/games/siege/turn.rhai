fn set_up() {
}

fn next_turn() {
    let mason = fighters()[0];
    let raider = mason.foe;
    if mason.choose("What now?", ["Jab", "Build"]) == "Jab" {
        mason.stones = 0;
        if roll("d10") == 1 { win(mason, "siege"); }
    } else {
        mason.stones += 1;
        if mason.stones == 6 { win(if roll("d5") > 1 { mason } else { raider }, "siege"); }
    }
    if raider.pushes > 0 && raider.confirm("Push?", false) {
        raider.pushes = 0;
        mason.stones -= 2;
    } else {
        mason.health -= 1;
        if mason.health == 0 { win(raider, "siege"); }
    }
}
