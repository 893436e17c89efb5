//! Results as a page.

use itertools::Itertools;

use super::{Form, words};
use crate::lab::{Figures, Measure, Shift, Standing, Study, Verdict};
use crate::report::chart::{Cell, Chart, Row};
use crate::report::page::{Page, Section};
use crate::report::rates;

const MOST_MOVES_UNFOLDED: usize = 30;

pub fn page(study: &Study, form: &Form, command: &str) -> Page {
    let (shown, variant) = match form {
        Form::Sim => (0, String::new()),
        Form::Compare(_) => (1, ", with the change".into()),
        Form::Sweep(option) => (study.baseline, format!(", with {option} = {}", study.variants[study.baseline].label)),
    };
    let figures = &study.figures(shown);
    let ranking = &figures.ranking();
    let details =
        [Some(tiers(figures, ranking)), match_ups(figures, ranking), Some(lengths(figures)), Some(moves(figures))];
    let details = details.into_iter().flatten().map(|it| Section { title: it.title + variant.as_str(), ..it });
    Page {
        opening: words::opening(study, form),
        conclusions: if let Form::Sim = form { words::verdicts(figures) } else { words::effects(study, form) },
        sections: comparisons(study, form).into_iter().chain(details).collect(),
        ..Page::about(&figures.game.rules, "balance", command)
    }
}

fn tiers(figures: &Figures, ranking: &[Standing]) -> Section {
    let tier = |it: &Standing| Row {
        label: it.name.to_owned(),
        estimate: it.rate,
        is_above: (it.verdict != Verdict::Noise).then_some(it.verdict < Verdict::Noise),
    };
    let standing = |it: &Standing| {
        let ([matches, draws], remark) = ([it.matches, it.draws].map(rates::count), words::remark(figures.plan, it));
        [it.name.to_owned(), rates::percent(it.rate.value), rates::interval(it.rate), matches, draws, remark]
    };
    let draws: u64 = figures.pairs().map(|(_, pair)| pair.draws()).sum();
    let fair = (1.0 - draws as f64 / figures.matches() as f64) / figures.plan.sides() as f64;
    Section { is_folded: true, ..Section::titled("Tiers") }
        .with_chart(
            Chart::intervals(ranking.iter().map(tier), fair, 100.0, "Matches won, in percent"),
            "Whiskers are 95% intervals, and the line is a fair share of the wins. Grey is within noise.",
        )
        .with_table(["Fighter", "Wins", "95% interval", "Matches", "Draws", "Verdict"], ranking.iter().map(standing))
}

/// Where one fighter met all the rest, theirs is the only row.
fn match_ups(figures: &Figures, ranking: &[Standing]) -> Option<Section> {
    const CAPTION: &str = "How often each row beats each column, in percent. Red favours the row, and blue the column. \
                           Point at a cell for its interval.";
    let (rates, has_focus) = (figures.matrix(), figures.plan.has_focus);
    let columns = ranking.iter().filter(|it| !has_focus || it.contender > 0).collect_vec();
    let row = |row: &Standing| {
        let cell = |column: &&Standing| {
            let won = *rates.get(&[row.contender, column.contender])?;
            let lost = *rates.get(&[column.contender, row.contender])?;
            let tip = format!("{} beats {}: {}", row.name, column.name, rates::rate(won));
            Some(Cell { text: format!("{:.0}", 100.0 * won.value), tip, lead: won.value - lost.value })
        };
        (row.name.to_owned(), columns.iter().map(cell).collect())
    };
    let rows = ranking.iter().filter(|it| !has_focus || it.contender == 0).map(row).collect();
    let matrix = Chart::Matrix { columns: columns.iter().map(|it| it.name.to_owned()).collect(), rows };
    (!rates.is_empty()).then(|| Section::titled("Match-ups").with_chart(Some(matrix), CAPTION))
}

fn lengths(figures: &Figures) -> Section {
    // A few matches that run to the limit would squeeze all the others into a corner.
    let longest = (2 * figures.length_at(0.98)).min(figures.length_at(1.0)).max(1);
    let longer: u64 = figures.lengths().range(longest + 1..).map(|(_, count)| count).sum();
    let caption = (longer > 0).then(|| format!("Not shown: {longer} that took more than {longest} turns."));
    let lines = words::facts(figures).into_iter().map(|[name, fact]| format!("{name}: {fact}.")).collect();
    Section { lines, ..Section::titled("Matches") }
        .with_chart(Some(Chart::lengths(figures.lengths(), longest)), caption.unwrap_or_default())
}

fn moves(figures: &Figures) -> Section {
    let (moves, unused) = (words::moves(figures), words::never_used(figures));
    let line =
        if unused.is_empty() { "Every move was used.".into() } else { format!("Never used: {}.", unused.join(", ")) };
    Section { lines: vec![line], is_folded: moves.len() > MOST_MOVES_UNFOLDED, ..Section::titled("Moves") }
        .with_table(["Move", "Uses", "Damage", "Damage a use"], moves)
}

/// For `compare`, one chart of every difference. For `sweep`, one for each measure.
fn comparisons(study: &Study, form: &Form) -> Vec<Section> {
    let shifts = (0..study.variants.len()).map(|at| study.shifts(at)).collect_vec();
    match form {
        Form::Sim => Vec::new(),
        Form::Compare(_) => {
            let rows = shifts[1].iter().map(|shift| (shift.measure.name(&study.plan), shift));
            vec![comparison("What the change does", &rows.collect_vec())]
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

fn comparison(title: &str, shifts: &[(String, &Shift)]) -> Section {
    let has_shares = shifts.iter().any(|(_, shift)| shift.measure.is_share());
    let charted = shifts.iter().filter(|(_, shift)| shift.measure.is_share() == has_shares).map(|(label, shift)| Row {
        label: label.clone(),
        estimate: shift.difference,
        is_above: shift.is_real().then_some(shift.difference.value > 0.0),
    });
    let (scale, axis) = if has_shares { (100.0, "Change, in percentage points") } else { (1.0, "Change, in turns") };
    let row = |(label, shift): &(String, &Shift)| {
        let [before, after] = [shift.before, shift.after].map(|it| words::amount(shift.measure, it));
        let ([change, interval], verdict) = (words::difference(shift), if shift.is_real() { "real" } else { "noise" });
        [label.clone(), before, after, change, interval, verdict.into()]
    };
    Section::titled(title)
        .with_chart(
            Chart::intervals(charted, 0.0, scale, axis),
            "Whiskers are 95% intervals. One that crosses the line is only noise.",
        )
        .with_table(["", "Baseline", "Changed", "Change", "95% interval", "Verdict"], shifts.iter().map(row))
}
