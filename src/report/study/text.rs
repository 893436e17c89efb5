//! Results for a terminal. The verdict comes last, where the eye is.

use itertools::Itertools;
use textwrap::core::display_width;

use super::{Form, words};
use crate::lab::{Figures, Shift, Study};
use crate::report::rates;
use crate::report::{BOLD, DIM, columns, paint, table, wrap};

const USUAL_MOVES: usize = 10;
/// More columns than this do not fit a line.
const WIDEST_MATRIX: usize = 20;
const NAME_IN_MATRIX: usize = 13;

pub fn text(study: &Study, form: &Form, lists_all_moves: bool) -> String {
    let figures = study.figures(study.baseline);
    let (parts, conclusions) = match form {
        Form::Sim => {
            let facts = columns("", &words::facts(&figures));
            (
                vec![moves(&figures, lists_all_moves), matrix(&figures), standings(&figures), facts],
                words::verdicts(&figures),
            )
        }
        Form::Compare(_) => (vec![comparison(study)], words::effects(study, form)),
        Form::Sweep(option) => (sweep(study, option), words::effects(study, form)),
    };
    let conclusions = conclusions.iter().enumerate().map(|(at, line)| match at {
        0 => wrap("", &paint(BOLD, line)),
        _ => wrap("  ", line),
    });
    let all = [wrap("", &words::opening(study, form))].into_iter().chain(parts).chain([conclusions.collect()]);
    all.filter(|part| !part.is_empty()).join("\n")
}

fn moves(figures: &Figures, lists_all: bool) -> String {
    let (used, unused) = (words::moves(figures), words::never_used(figures));
    let shown = if lists_all { used.len() } else { used.len().min(USUAL_MOVES) };
    let rows = used[..shown]
        .iter()
        .map(|[name, uses, damage, each]| [name, uses, damage, each, &String::new()].map(String::clone));
    let mut text = table(["Move", "Uses", "Damage", "A use", ""], &[1, 2, 3], rows);
    if shown < used.len() {
        text += &wrap("", &paint(DIM, format!("and {} more, which --moves lists", used.len() - shown)));
    }
    if used.is_empty() {
        text.clear();
    }
    if unused.is_empty() { text } else { text + wrap("Never used: ", &unused.join(", ")).as_str() }
}

fn standings(figures: &Figures) -> String {
    let (plan, ranking) = (figures.plan, figures.ranking());
    let rows = ranking.iter().sorted_by_key(|it| !(plan.has_focus && it.contender == 0)).map(|it| {
        let is_a_foil = plan.has_focus && it.contender > 0;
        let name = if is_a_foil { format!("  {}", it.name) } else { it.name.to_owned() };
        let verdict = words::remark(plan, it);
        [name, rates::percent(it.rate.value), rates::interval(it.rate), rates::count(it.draws), paint(DIM, verdict)]
    });
    table(["Fighter", "Wins", "95% interval", "Draws", ""], &[1, 2, 3], rows)
}

/// It is left out where the standings already say it all.
fn matrix(figures: &Figures) -> String {
    let (ranking, rates) = (figures.ranking(), figures.matrix());
    if figures.plan.pairs.len() <= ranking.len() && rates.len() < 2 * ranking.len() {
        return String::new();
    }
    if ranking.len() > WIDEST_MATRIX {
        return wrap("", &paint(DIM, "The match-ups are too many for a terminal. --html and --csv have them."));
    }
    let lead = |rank: String, name: &str| {
        let fits = |end: &usize| name.is_char_boundary(*end) && display_width(&name[..*end]) <= NAME_IN_MATRIX;
        let name = &name[..(0..=name.len()).rfind(fits).unwrap_or(0)];
        format!("{rank:>2} {name}{}", " ".repeat(NAME_IN_MATRIX - display_width(name)))
    };
    let numbers = (1..=ranking.len()).map(|rank| format!("{rank:>3}")).join("");
    let rows = ranking.iter().enumerate().map(|(at, row)| {
        let cells = ranking.iter().map(|column| match rates.get(&[row.contender, column.contender]) {
            // Three digits would run into the cell before.
            Some(rate) if rate.value >= 0.995 => " **".into(),
            Some(rate) => format!("{:>3.0}", 100.0 * rate.value),
            None => "  ·".into(),
        });
        format!("{}{}\n", lead((at + 1).to_string(), row.name), cells.format(""))
    });
    let title = "How often each row beats each column, in percent (** is 100)";
    format!("{}\n{}\n{}", paint(DIM, title), paint(DIM, lead(String::new(), "") + numbers.as_str()), rows.format(""))
}

fn judged(shift: &Shift) -> String {
    if shift.is_real() { paint(BOLD, "real") } else { paint(DIM, "noise") }
}

fn comparison(study: &Study) -> String {
    let row = |shift: &Shift| {
        let [before, after] = [shift.before, shift.after].map(|it| words::amount(shift.measure, it));
        let [difference, interval] = words::difference(shift);
        [shift.measure.name(&study.plan), before, after, difference, interval, judged(shift)]
    };
    table(["", "Without", "With", "Change", "95% interval", ""], &[1, 2, 3, 4], study.shifts(1).iter().map(row))
}

/// A table for the first measure, and for each other that the option moves.
fn sweep(study: &Study, option: &str) -> Vec<String> {
    // An address would make the table too wide, and the first line has given it.
    let heading = if option.contains('.') { "Value" } else { option };
    let shifts = (0..study.variants.len()).map(|at| study.shifts(at)).collect_vec();
    let tables = study.measures.iter().enumerate().filter_map(|(place, measure)| {
        let own =
            shifts.iter().enumerate().filter_map(|(at, all)| Some((at, all.iter().find(|it| it.measure == measure)?)));
        let rows = own.clone().map(|(at, shift)| {
            let [difference, interval] = words::difference(shift);
            let (label, amount) = (study.variants[at].label.clone(), words::amount(measure, shift.after));
            match at == study.baseline {
                true => [label, amount, String::new(), String::new(), paint(DIM, "the baseline")],
                false => [label, amount, difference, interval, judged(shift)],
            }
        });
        (place == 0 || own.clone().any(|(_, shift)| shift.is_real()))
            .then(|| table([heading, &measure.name(&study.plan), "Change", "95% interval", ""], &[1, 2, 3], rows))
    });
    tables.collect()
}
