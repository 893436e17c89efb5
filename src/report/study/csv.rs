//! Results for a spreadsheet: one table, with a header.

use itertools::Itertools;

use super::Form;
use crate::lab::{Estimate, Figures, Study};
use crate::text::{Problem, to_cell};

pub fn csv(study: &Study, form: &Form) -> Result<String, Problem> {
    let (header, rows) = match form {
        Form::Sim => {
            ("fighter,opponent,bot,matches,wins,draws,losses,win_rate,low,high,mean_turns", sides(&study.figures(0)))
        }
        _ => ("rules,measure,value,low,high,difference,difference_low,difference_high", shifts(study, form)),
    };
    let mut writer = csv::Writer::from_writer(Vec::new());
    let written =
        writer.write_record(header.split(',')).and_then(|()| rows.iter().try_for_each(|row| writer.write_record(row)));
    let bytes =
        written.ok().and_then(|()| writer.into_inner().ok()).ok_or_else(|| Problem::new("cannot lay out the table"))?;
    // Without a byte-order mark, Excel reads the file in the computer's own code page.
    let mark = if bytes.is_ascii() { "" } else { "\u{feff}" };
    Ok(format!("{mark}{}", String::from_utf8_lossy(&bytes)))
}

fn cells(Estimate { value, low, high, .. }: Estimate) -> [String; 3] {
    [value, low, high].map(|number| format!("{number:.4}"))
}

/// A row for each side of each pair, so that a pivot table gives the matrix.
fn sides(figures: &Figures) -> Vec<Vec<String>> {
    let rows = figures.pairs().flat_map(|(sides, pair)| {
        let names = figures.plan.side_names(sides);
        (0..sides.len()).map(move |side| {
            let others = names.iter().enumerate().filter(|(at, _)| *at != side).map(|(_, name)| name).join(" and ");
            let (wins, draws) = (pair.wins[side], pair.draws());
            let who = [&names[side], &others, &figures.plan.bots[side]].map(|words| to_cell(words));
            let counts = [pair.matches, wins, draws, pair.matches - wins - draws].map(|count| count.to_string());
            let turns = format!("{:.2}", pair.turns as f64 / pair.matches.max(1) as f64);
            [&who[..], &counts, &cells(Estimate::share(wins, pair.matches)), &[turns]].concat()
        })
    });
    rows.collect()
}

/// A row for each measure under each set of rules.
fn shifts(study: &Study, form: &Form) -> Vec<Vec<String>> {
    let rows = study.variants.iter().enumerate().flat_map(|(at, variant)| {
        let rules =
            if let Form::Sweep(option) = form { format!("{option}={}", variant.label) } else { variant.label.clone() };
        study.shifts(at).into_iter().map(move |shift| {
            let difference = if at == study.baseline { Default::default() } else { cells(shift.difference) };
            [&[to_cell(&rules), to_cell(&shift.measure.name(&study.plan))][..], &cells(shift.after), &difference]
                .concat()
        })
    });
    rows.collect()
}
