// Earning Fate, and spending it for good.

fn award(party, amount, deed) {
    let earned = amount ?? deed.least;
    if deed != () && (earned < deed.least || earned > deed.most) {
        let worth = if deed.least == deed.most { `${deed.least}` } else { `from ${deed.least} to ${deed.most}` };
        refuse(`${deed.name} is worth ${worth} Fate`);
    }
    if earned < 1 || earned > 999 { refuse("an award is from 1 to 999 Fate"); }
    for me in party {
        require_alive(me);
        me.fate += earned;
        say("{} earns {} Fate, and has {}.", me, earned, me.fate);
    }
}

fn everyone_alive() {
    let living = fighters().filter(|me| !me.dead);
    if living.is_empty() { refuse("nobody is here: name someone, or use `campaign add NAME`"); }
    living
}

fn pay_fate(me, price, what) {
    require_alive(me);
    if me.fate < price { refuse(`${what} costs ${price} Fate, and ${me.name} has ${me.fate}`); }
    me.fate -= price;
    say("{} pays {} Fate for {}, and has {} left.", me, price, what, me.fate);
}

fn raise_stat(me, stat, is_approved) {
    if stat.name == "Body" { refuse("Body cannot be bought: it rises with Strength, Agility, Speed and Chi"); }
    let score = me.value(value_name(stat));
    let is_chi = stat.name == "Chi";
    let priced_from = if is_chi && option("chi_cost") == "original" { me.chi_stat } else { score };
    if score >= 10 && !is_approved {
        refuse(`${stat.name} stops at 10, unless the Kombat Master ends the command with: approved`);
    }
    pay_fate(me, 3 * max(priced_from, 1), `raising ${stat.name} from ${score} to ${score + 1}`);
    let old_body = body_formula(me, me.chi_stat);
    me.set_value(value_name(stat), score + 1);
    if is_chi {
        me.chi_stat += 1;
        me.chi += 1;
    }
    let gained = body_formula(me, me.chi_stat) - old_body;
    me.max_body += gained;
    me.body += gained;
    note_formulas(me);
}

fn split_move(me, name) {
    let known = me.things("move") + own_artifacts(me.sheet);
    let old = named(name, known, `${me.name} has no special move ${name}`);
    pay_fate(me, 25, `splitting ${old.name}`);
    learn(me, old.kind, old);
}

fn buy_move(me, kind) {
    pay_fate(me, 50, `a new ${kind}`);
    learn(me, kind, ());
}

// Adds the move to the sheet, as a house rule that the campaign keeps.
fn learn(me, kind, old) {
    if kind == "artifact" && me.max_chi == 0 { refuse(`${me.name} has no active Chi to put into an artifact`); }
    let taken = (me.things("move") + own_artifacts(me.sheet)).map(|move| move.name);
    let move = design_move(kind, taken, me.max_chi, old);
    move.lines.push(`bought: ${if old == () { "new" } else { "split" }}`);
    let chi = me.chi;
    me.chi = min(chi, me.max_chi - move.chi);
    me.max_chi -= move.chi;
    me.formula_chi -= move.chi;
    declare(`change fighter ${quote(me.sheet.name)} {${guided_build::block_of(move)}` + "}");
    say("{} learns {}.", me, move.name);
}

fn describe_party(party) {
    if party.is_empty() { say("Nobody is here. Name someone, or add them with: campaign add NAME"); }
    for me in party {
        heading("{}{}", me, if me.dead { " (dead)" } else if me.body <= 0 { " (incapacitated)" } else { "" });
        say("Strength {}, Agility {}, Speed {}, Intelligence {}", me.strength, me.agility, me.speed, me.intelligence);
        say("Body {}/{}, Chi {}/{}, Fate {}", me.body, me.max_body, me.chi, me.max_chi, me.fate);
        if me.ambushed { describe_ambush(me); }
        let moves = me.things("move") + me.things("weapon");
        for artifact in me.things("artifact") {
            moves.push(`${artifact.name} ${me.item(artifact).uses}/${artifact.charges}`);
        }
        if !moves.is_empty() { say("Moves: {}", join(moves, ", ")); }
        let descriptors = me.things("descriptor").map(|it| `${it.name} ${sums::signed(it.bonus)}`);
        if !descriptors.is_empty() { say("Descriptors: {}", join(descriptors, ", ")); }
    }
}
