//! Results for a program. Rates run from 0 to 1.

use itertools::Itertools;
use serde_json::{Value, json};

use super::{Form, words};
use crate::lab::{Estimate, Figures, Measure, Study};

/// The keys of `sim` are at the top of each form: for `compare` with the change, and for `sweep` at the baseline.
pub fn json(study: &Study, form: &Form, command: &str) -> Value {
    let variant = |at: usize| figures(&study.figures(at));
    let mut json = variant(if matches!(form, Form::Compare(_)) { 1 } else { study.baseline });
    match form {
        Form::Sim => {}
        Form::Compare(change) => {
            (json["change"], json["without"]) = (change.as_str().into(), variant(0));
            json["differences"] = differences(study, 1);
        }
        Form::Sweep(option) => {
            let value = |at: usize| {
                let mut json = variant(at);
                json["value"] = study.variants[at].label.as_str().into();
                json["differences"] = if at == study.baseline { json!([]) } else { differences(study, at) };
                json
            };
            json["option"] = option.as_str().into();
            json["baseline"] = study.variants[study.baseline].label.as_str().into();
            json["values"] = (0..study.variants.len()).map(value).collect();
        }
    }
    json["seed"] = study.plan.seed.into();
    json["interrupted"] = study.was_cut_short().into();
    json["command"] = command.into();
    json
}

fn rate(Estimate { value, low, high, .. }: Estimate) -> Value {
    json!({ "win_rate": value, "low": low, "high": high })
}

fn figures(figures: &Figures) -> Value {
    let (plan, rules) = (figures.plan, &figures.game.rules);
    let fighters = figures.standings().into_iter().map(|it| {
        json!({
            "name": it.name, "win_rate": it.rate.value, "low": it.rate.low, "high": it.rate.high,
            "matches": it.matches, "wins": it.wins, "draws": it.draws, "verdict": it.verdict.words(),
        })
    });
    let pairs = figures.pairs().map(|(sides, pair)| {
        let sides = plan.side_names(sides);
        json!({ "sides": sides, "matches": pair.matches, "wins": pair.wins, "draws": pair.draws() })
    });
    let bots = plan.bots.iter().enumerate().map(|(side, name)| {
        let wins = figures.pairs().map(|(_, pair)| pair.wins[side]).sum();
        let mut json = rate(Estimate::share(wins, figures.matches()));
        json["name"] = name.as_str().into();
        json
    });
    let moves = figures.moves().into_iter().map(|it| {
        let owner = rules[it.thing].owner.map(|owner| rules.name(owner));
        json!({ "name": rules.name(it.thing), "owner": owner, "kind": rules.kind_name(it.thing), "uses": it.uses, "damage": it.damage })
    });
    json!({
        "matches": figures.matches(),
        "decisions": figures.decisions(),
        "endings": figures.endings().collect::<Value>(),
        "fighters": fighters.collect_vec(),
        "pairs": pairs.collect_vec(),
        "bots": bots.collect_vec(),
        "turns": {
            "mean": figures.estimate(&Measure::Turns).map(|turns| turns.value),
            "median": figures.length_at(0.5),
            "counts": figures.lengths().iter().collect_vec(),
        },
        "first_turn": figures.estimate(&Measure::FirstTurn).map(rate),
        "moves": moves.collect_vec(),
        "never_used": words::never_used(figures),
        "never_varied": words::never_varied(figures),
    })
}

fn differences(study: &Study, variant: usize) -> Value {
    let shifts = study.shifts(variant).into_iter().map(|it| {
        json!({
            "measure": it.measure.name(&study.plan), "before": it.before.value, "after": it.after.value,
            "difference": it.difference.value, "low": it.difference.low, "high": it.difference.high, "real": it.is_real(),
        })
    });
    shifts.collect()
}
