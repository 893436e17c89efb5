// Motion, Action and Ki, and what actions cost.

fn fill_pools(me) {
    let rolled = [];
    for pool in things("pool") {
        let held = me.item(pool);
        name_roll(me, "the {} pool, {}", pool, pool.starts_at);
        held.rolled = roll(pool.starts_at);
        me.set_value(pool.name, held.rolled);
        rolled.push(text("{} {}", pool, held.rolled));
    }
    say("{} has {}.", me, rolled);
}

fn refill_pools(me) {
    for pool in things("pool") { me.set_value(pool.name, max(points(me, pool), me.item(pool).rolled)); }
}

fn points(me, pool) {
    me.value(pool.name)
}

fn pool_cost(action) {
    action.pool_cost ?? option("pool_cost")
}

// In `on allow`: keeps the action off the menu unless its actor can afford this much.
fn require_costs(action, initiative, points) {
    let me = action.actor;
    if me.initiative < initiative {
        cancel("it needs {} Initiative, and you have {}", initiative, me.initiative);
    } else if option("empty") == "forbid" || action.has("Needs Points") {
        let left = points(me, action.pool);
        if left < points { cancel("it needs {} {}, and you have {}", points, action.pool, left); }
    }
}

// A pool that is short pays what it has.
fn pay_costs(action) {
    let me = action.actor;
    let pool = action.pool.name;
    me.initiative -= action.initiative_cost;
    me.set_value(pool, max(me.value(pool) - pool_cost(action), 0));
}
