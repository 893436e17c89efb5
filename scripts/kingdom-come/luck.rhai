// Spending Luck, and earning it by turning a Trait against yourself.

fn spend_luck(pool) {
    let me = pool.owner;
    me.luck -= 1;
    say("{} spends 1 Luck, and has {} left.", me, me.luck);
    pool.lucky = true;
    pool
}

fn earn_luck(pool) {
    if !pool.hurts { return; }
    let me = pool.owner;
    me.luck += 1;
    me.earned_luck = true;
    say("{} earns 1 Luck from {}, and has {}.", me, pool.trait, me.luck);
}

fn may_earn_luck(me) {
    !(option("luck_once_per_scene") && me.earned_luck)
}

fn begin_scene() {
    for me in fighters() {
        me.earned_luck = false;
        raise("new_scene", me);
    }
}
