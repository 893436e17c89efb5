// Magic Def. Each spell is timed apart, so that a weak one still counts when a stronger one has ended.

fn total_def(me) {
    me.def + me.magic_def
}

fn raise_ward(action, strength, turns) {
    let caster = action.actor;
    let ward = action.target.item(action.thing);
    ward.ward = strength;
    ward.ward_caster = caster.seat;
    ward.ward_ends = table().round + turns;
    if ward.ward_ends > caster.warding_until { caster.warding_until = ward.ward_ends; }
    say("It gives {} Magic Def for {}.", strength, sums::counted(turns, "turn"));
    apply_strongest_ward(action.target);
}

fn let_wards_end(caster) {
    let round = table().round;
    if caster.warding_until < round { return; }
    for me in fighters() {
        if me.magic_def == 0 { continue; }
        for ward in wards_on(me) {
            if ward.ward_caster == caster.seat && ward.ward_ends <= round {
                ward.ward = 0;
                say("{} wears off {}.", ward.thing, me);
                apply_strongest_ward(me);
            }
        }
    }
}

fn apply_strongest_ward(me) {
    let strongest = 0;
    for ward in wards_on(me) {
        if ward.ward > strongest { strongest = ward.ward; }
    }
    me.magic_def = strongest;
}

fn wards_on(me) {
    let wards = [];
    for source in things("spell") + things("potion") {
        let item = me.item(source);
        if item.ward > 0 { wards.push(item); }
    }
    wards
}
