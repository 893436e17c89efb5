// What a character is asked before a contested roll.

// `weapon` is `()` for any roll but an attack.
// `moment` is "open", "facing luck" if the other side has spent Luck, or "cancelled" once both have.
fn settle_pool(pool, title, weapon, moment) {
    let me = pool.owner;
    if is_npc(me) { return if moment == "facing luck" { pool } else { name_npc_trait(pool, title) }; }
    let terms = if moment == "facing luck" { "against Luck" } else { text("with {}", describe(pool)) };
    let menu = me.menu(text("{} {}", title, terms));
    menu.offer("roll");
    bar_impossible_moves(menu, moment);
    let move = menu.choose(if moment == "facing luck" { "Give In" } else { "Roll" });
    if move == () { return pool; }
    if move.has("Lucky") { return spend_luck(pool); }
    if move.has("Naming") { return name_loot(name_trait(pool), weapon); }
    if move.has("Hurting") { return name_hurting_trait(pool, weapon); }
    pool
}

fn bar_impossible_moves(menu, moment) {
    if moment == "facing luck" { menu.bar("Naming or Hurting", "only Luck can answer Luck"); }
    if moment == "cancelled" { menu.bar("Lucky", "you have already spent Luck on this roll"); }
}

fn name_npc_trait(pool, title) {
    let me = pool.owner;
    pool.trait = pick_die(me, text("{} with which Trait?", title), me.things("trait"), pool.trait, ());
    pool
}

fn name_trait(pool) {
    pool.trait = pick_die(pool.owner, "Which Trait applies?", pool.owner.things("trait"), pool.trait, "No Trait");
    pool
}

fn name_loot(pool, weapon) {
    pool.loot = pick_die(pool.owner, "Which Loot applies?", usable_loot(pool.owner, weapon), pool.loot, "No Loot");
    pool
}

fn name_hurting_trait(pool, weapon) {
    let traits = smallest_first(pool.owner.things("trait"));
    let pool = turn_against(pool, pick_die(pool.owner, "Which Trait works against you?", traits, traits[0], ()));
    if option("hurt_keeps_loot") { name_loot(pool, weapon) } else { pool }
}

// The suggestion is listed first, as the default. `none` is the label for picking nothing, if that is allowed.
fn pick_die(me, prompt, things, suggested, none) {
    let options = [suggested];
    if none != () { things.push(()); }
    for thing in things {
        if thing != suggested { options.push(thing); }
    }
    let labels = [];
    for thing in options { labels.push(if thing == () { none } else { `${rated(thing)}` }); }
    options[labels.index_of(me.choose(prompt, labels))]
}
