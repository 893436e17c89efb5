//! Results as one page that needs no other file.

use itertools::Itertools;
use minijinja::{Value, context};
use plotters::style::RGBColor;

use super::{Form, words};
use crate::lab::{Estimate, Figures, Measure, Shift, Standing, Study, Verdict};
use crate::report::chart::{self, ABOVE, BELOW, Row};
use crate::report::page::frame;
use crate::report::rates;
use crate::report::{Format, render};
use crate::text::Problem;

pub fn html(study: &Study, form: &Form, command: &str) -> Result<String, Problem> {
    let (shown, subtitle) = match form {
        Form::Sim => (0, String::new()),
        Form::Compare(_) => (1, "With the change".into()),
        Form::Sweep(option) => (study.baseline, format!("With {option} = {}", study.variants[study.baseline].label)),
    };
    let figures = study.figures(shown);
    let rules = &figures.game.rules;
    let page = context! {
        opening => words::opening(study, form),
        conclusions => if let Form::Sim = form { words::verdicts(&figures) } else { words::effects(study, form) },
        comparisons => comparisons(study, form)?,
        subtitle,
        ..context! { ..frame(rules, "balance", command), ..details(&figures)? }
    };
    render("study", Format::Html, page)
}

fn details(figures: &Figures) -> Result<Value, Problem> {
    let ranking = figures.ranking();
    let tier = |it: &Standing| Row {
        label: it.name.to_owned(),
        estimate: it.rate,
        is_above: (it.verdict != Verdict::Noise).then_some(it.verdict < Verdict::Noise),
    };
    let standing = |it: &Standing| {
        let counts = [it.matches, it.draws].map(rates::count);
        [
            &[it.name.to_owned(), rates::percent(it.rate.value), rates::interval(it.rate)],
            &counts[..],
            &[words::remark(figures.plan, it)],
        ]
        .concat()
    };
    let draws: u64 = figures.pairs().map(|(_, pair)| pair.draws()).sum();
    let fair = (1.0 - draws as f64 / figures.matches() as f64) / figures.plan.sides() as f64;
    let tiers = chart::intervals(&ranking.iter().map(tier).collect_vec(), fair, 100.0, "Matches won, in percent")?;
    // A few matches that run to the limit would squeeze all the others into a corner.
    let longest = (2 * figures.length_at(0.98)).min(figures.length_at(1.0)).max(1);
    Ok(context! {
        tiers => Value::from_safe_string(tiers),
        standings => ranking.iter().map(standing).collect_vec(),
        matrix => matrix(figures, &ranking),
        facts => words::facts(figures).into_iter().map(Vec::from).collect_vec(),
        lengths => Value::from_safe_string(chart::lengths(figures.lengths(), longest)?),
        longest,
        longer => figures.lengths().range(longest + 1..).map(|(_, count)| count).sum::<u64>(),
        moves => words::moves(figures).into_iter().map(Vec::from).collect_vec(),
        never_used => words::never_used(figures),
    })
}

/// Where one fighter met all the rest, theirs is the only row.
fn matrix(figures: &Figures, ranking: &[Standing]) -> Option<Value> {
    let (rates, has_focus) = (figures.matrix(), figures.plan.has_focus);
    let columns = ranking.iter().filter(|it| !has_focus || it.contender > 0).collect_vec();
    let row = |row: &Standing| {
        let cell = |column: &&Standing| {
            let won = *rates.get(&[row.contender, column.contender])?;
            let lost = *rates.get(&[column.contender, row.contender])?;
            let tip = format!("{} beats {}: {}", row.name, column.name, rates::rate(won));
            Some(context! { text => format!("{:.0}", 100.0 * won.value), tip, colour => heat(won, lost) })
        };
        context! { name => row.name, cells => columns.iter().map(|it| Value::from(cell(it))).collect_vec() }
    };
    (!rates.is_empty()).then(|| {
        let rows = ranking.iter().filter(|it| !has_focus || it.contender == 0).map(row);
        context! { columns => columns.iter().map(|it| it.name.to_owned()).collect_vec(), rows => rows.collect_vec() }
    })
}

/// White when even. It never gets so dark that black figures are hard to read.
fn heat(won: Estimate, lost: Estimate) -> String {
    let lead = won.value - lost.value;
    let RGBColor(red, green, blue) = if lead > 0.0 { ABOVE } else { BELOW };
    let [red, green, blue] = [red, green, blue].map(|full| (255.0 - f64::from(255 - full) * 0.75 * lead.abs()) as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// For `compare`, one chart of every difference. For `sweep`, one for each measure.
fn comparisons(study: &Study, form: &Form) -> Result<Vec<Value>, Problem> {
    let shifts = (0..study.variants.len()).map(|at| study.shifts(at)).collect_vec();
    match form {
        Form::Sim => Ok(Vec::new()),
        Form::Compare(_) => {
            let rows = shifts[1].iter().map(|shift| (shift.measure.name(&study.plan), shift));
            Ok(vec![comparison("What the change does", &rows.collect_vec())?])
        }
        Form::Sweep(option) => {
            let baseline = &study.variants[study.baseline].label;
            let rows_of = |measure: &Measure| {
                let others = study.variants.iter().zip(&shifts).enumerate().filter(|(at, _)| *at != study.baseline);
                let labelled = others.filter_map(|(_, (variant, shifts))| {
                    Some((format!("{option} = {}", variant.label), shifts.iter().find(|it| it.measure == measure)?))
                });
                (format!("{}, against {option} = {baseline}", measure.name(&study.plan)), labelled.collect_vec())
            };
            let all = study.measures.iter().map(rows_of).enumerate();
            let moved = all.filter(|(at, (_, rows))| *at == 0 || rows.iter().any(|(_, shift)| shift.is_real()));
            moved.map(|(_, (title, rows))| comparison(&title, &rows)).collect()
        }
    }
}

fn comparison(title: &str, shifts: &[(String, &Shift)]) -> Result<Value, Problem> {
    let has_shares = shifts.iter().any(|(_, shift)| shift.measure.is_share());
    let charted = shifts.iter().filter(|(_, shift)| shift.measure.is_share() == has_shares).map(|(label, shift)| Row {
        label: label.clone(),
        estimate: shift.difference,
        is_above: shift.is_real().then_some(shift.difference.value > 0.0),
    });
    let (scale, axis) = if has_shares { (100.0, "Change, in percentage points") } else { (1.0, "Change, in turns") };
    let row = |(label, shift): &(String, &Shift)| {
        let amounts = [shift.before, shift.after].map(|it| words::amount(shift.measure, it));
        let verdict = if shift.is_real() { "real" } else { "noise" };
        [std::slice::from_ref(label), &amounts, &words::difference(shift), &[verdict.into()]].concat()
    };
    let chart = Value::from_safe_string(chart::intervals(&charted.collect_vec(), 0.0, scale, axis)?);
    Ok(context! { title, chart, rows => shifts.iter().map(row).collect_vec() })
}
