// The stats that are worked out from others.

fn fill_in_sheet(me) {
    me.chi_stat = me.sheet.chi;
    me.max_chi += max(me.chi_stat - chi_in_artifacts(me.sheet), 0);
    me.chi = me.max_chi;
    if me.sheet.max_body == () { me.max_body += body_formula(me.sheet, me.chi_stat); }
    me.body = me.max_body;
}

// `stats` is a sheet, or a fighter whose stats have been raised since.
fn body_formula(stats, chi) {
    10 + stats.strength + chi + body_from_agility_and_speed(stats)
}

fn body_from_agility_and_speed(stats) {
    if option("body") == "literal" { return stats.agility + sums::divide_up(stats.speed, 2); }
    sums::divide_up(stats.agility + stats.speed, 2)
}

// The artifacts that a sheet has paid for, whoever holds them now.
fn own_artifacts(sheet) {
    sheet.things("artifact") + sheet.carries
}

fn chi_in_artifacts(sheet) {
    sums::total(own_artifacts(sheet).map(|artifact| chi_for_charges(artifact.charges)))
}

fn chi_for_charges(charges) {
    sums::divide_up(charges, 3)
}

// The value that holds a stat. For Chi that is the active score, not what is left of it.
fn value_name(stat) {
    if stat.name == "Chi" { "Max Chi" } else { stat.name }
}
