// The tags that a technique's row need not state.

fn classify(technique) {
    if technique.kind == "technique" && technique.owner == "Basic" { technique.derive("Basic"); }
    if technique.has("Free Action or Chain or Closing or Passive") { return; }

    if technique.has("Damage or Fatality or Strike Back") {
        technique.derive("Attack");
    } else if technique.windows.is_empty() {
        technique.derive(if option("utility_is_free") { "Free Action" } else { "Attack" });
    }
    if needs_a_type(technique) {
        let limb = commonest_limb(technique.cost);
        if limb != () { technique.derive(limb); }
    }
}

fn needs_a_type(technique) {
    technique.has("Damage and not Punch and not Kick and not Grab") && switch option("typing") {
        "derived" => !technique.has("Ranged or Weapon or Energy"),
        "cost_only" => true,
        _ => false,
    }
}

// On a tie, the one that is written first.
fn commonest_limb(cost) {
    let limb = ();
    for suit in cost.suits {
        if suit.name in ["Punch", "Kick", "Grab"] && (limb == () || cost.count(suit) > cost.count(limb)) {
            limb = suit.name;
        }
    }
    limb
}
