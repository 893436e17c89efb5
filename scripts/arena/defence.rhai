// What may answer a hit, and the answers that hit back.

fn choose_defence(hit) {
    let menu = hit.target.menu("Defend", hit);
    menu.offer("defence");
    menu.surcharge(if option("sub_focus") == "required" { "Strike Back" } else { "Counter Air" }, "1F");
    if hit.has("Unblockable") { bar_defences(menu, "the attack is Unblockable"); }
    if hit.has("Returned") { menu.bar("Strike Back or Reflect", "a returned hit cannot be returned again"); }
    if hit.has("Fatality") {
        bar_weak_answers_to_fatality(menu);
    } else if hit.damage == 0 {
        menu.bar("Reduction", "there is no damage to reduce");
    }
    menu.choose("Take the hit")
}

fn bar_defences(menu, reason) {
    menu.bar(if option("friendship_always") { "not Friendship" } else { "any" }, reason);
}

fn bar_weak_answers_to_fatality(menu) {
    switch option("stopped_by") {
        "negate" => menu.bar("Reduction", "a Fatality must be negated"),
        "friendship" => menu.bar("not Friendship", "only a Friendship stops a Fatality"),
    }
}

fn strike_back(attack) {
    let me = attack.actor;
    if me.hindered > 0 || (me.has("Distance") && !attack.has("Ranged")) || !passes_stun(me) {
        say("{} cannot strike back.", me);
    } else if even_chance() {
        say("{} strikes back with {}.", me, attack);
        attack.add("Returned");
        deliver(attack);
    } else {
        say("{} misses the chance to strike back.", me);
    }
}

fn reflect(me, hit) {
    let returned = hit.copy(me);
    returned.negated = false;
    returned.add("Returned");
    say("{} flies back at {}.", hit, hit.actor);
    strike(returned);
}
