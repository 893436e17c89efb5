// The stats that are worked out from others.

fn fill_in_sheet(me) {
    me.chi_stat = me.sheet.chi;
    me.max_chi += active_chi(me);
    me.chi = me.max_chi;
    if me.sheet.max_body == () { me.max_body += body_formula(me.sheet, me.chi_stat); }
    me.body = me.max_body;
    note_formulas(me);
}

fn note_formulas(me) {
    me.written_chi = me.sheet.chi;
    me.formula_chi = active_chi(me);
    me.formula_body = if me.sheet.max_body == () { body_formula(me, me.chi_stat) } else { 0 };
}

// A sheet may have been edited since the campaign last saw it.
fn follow_sheet(me) {
    if me.chi_stat == me.written_chi { me.chi_stat = me.sheet.chi; }
    follow_formula(me, "Chi", me.formula_chi, active_chi(me));
    if me.sheet.max_body == () {
        follow_formula(me, "Body", me.formula_body, body_formula(me, me.chi_stat));
    } else if me.formula_body != 0 {
        move_maximum(me, "Body", me.sheet.max_body);
    }
    note_formulas(me);
}

// Only the difference is applied, so whatever was added by hand stays.
fn follow_formula(me, bar, before, now) {
    if now == before { return; }
    let added = if before == 0 { 0 } else { me.value(`Max ${bar}`) - before };
    move_maximum(me, bar, max(now + added, 0));
}

// A full bar stays full. Any other keeps its number, as far as it fits.
fn move_maximum(me, bar, most) {
    let old = me.value(`Max ${bar}`);
    if most == old { return; }
    let was_full = me.value(bar) == old && !me.dead;
    say("{}'s Max {} is now {}.", me, bar, most);
    me.set_value(`Max ${bar}`, most);
    if was_full { me.set_value(bar, most); }
}

fn active_chi(me) {
    max(me.chi_stat - chi_in_artifacts(me.sheet), 0)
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
