//! Results in plain words, which the terminal and the page share.

use itertools::Itertools;

use super::Form;
use crate::lab::{Estimate, FEWEST_TO_JUDGE, Figures, Measure, Plan, Shift, Standing, Study, Verdict};
use crate::report::rates::{count, percent, rate};
use crate::text::{capitalised, listed, listed_up_to, printable};

/// An interval that is wider than this, and holds an even share, tells nothing.
const WIDEST_TELLING: f64 = 0.2;

pub fn amount(measure: &Measure, estimate: Estimate) -> String {
    if measure.is_share() { percent(estimate.value) } else { format!("{:.1}", estimate.value) }
}

/// A difference and its interval. Between shares it is in points.
pub fn difference(shift: &Shift) -> [String; 2] {
    let Estimate { value, low, high, .. } = shift.difference;
    let signed = |it: f64| format!("{:+.1}", if shift.measure.is_share() { 100.0 * it } else { it });
    [signed(value), format!("{} to {}", signed(low), signed(high))]
}

fn bots(figures: &Figures) -> String {
    let plan = figures.plan;
    if plan.has_one_bot() { format!("{} bots", plan.bots[0]) } else { plan.bots.join(" against ") }
}

/// What was played.
pub fn opening(study: &Study, form: &Form) -> String {
    let figures = study.figures(study.baseline);
    let each = match form {
        Form::Sim => String::new(),
        Form::Compare(change) => format!(" (each with and without {change})"),
        Form::Sweep(option) => {
            format!(" for each value of {option} (against {})", study.variants[study.baseline].label)
        }
    };
    let stopped = study.was_cut_short().then(|| format!(" Stopped early, of {} planned.", count(study.plan.matches())));
    format!(
        "{} {} of {}{each}, with {} and seed {}.{}",
        count(study.matches()),
        if study.matches() == 1 { "match" } else { "matches" },
        figures.game.rules.system_name(),
        bots(&figures),
        study.plan.seed,
        stopped.unwrap_or_default()
    )
}

/// How matches end, how long they take, and what the first turn and the bot are worth.
pub fn facts(figures: &Figures) -> Vec<[String; 2]> {
    let ending = |(name, ended): (&str, u64)| format!("{name} {}", percent(ended as f64 / figures.matches() as f64));
    let mean = figures.estimate(&Measure::Turns).map_or(0.0, |turns| turns.value);
    let [short, long] = [0.1, 0.9].map(|share| figures.length_at(share));
    let first = figures.estimate(&Measure::FirstTurn).map(|won| {
        let meaning = match Verdict::of(won, figures.plan.sides()) {
            Verdict::TooStrong | Verdict::Ahead => "an advantage",
            Verdict::Noise => "within noise",
            Verdict::Behind | Verdict::TooWeak => "a handicap",
        };
        ["First turn".into(), format!("wins {} of decided matches: {meaning}", rate(won))]
    });
    let bots = figures.bots().map(|(bot, won)| format!("{bot} wins {}", rate(won))).join(", ");
    let always = [
        ["Endings".into(), figures.endings().map(ending).join(", ")],
        ["Length".into(), format!("{mean:.1} turns on average; four in five take {short} to {long}")],
    ];
    always.into_iter().chain(first).chain((!bots.is_empty()).then(|| ["Bots".into(), bots])).collect()
}

/// Who is too strong or too weak, and what is only noise.
pub fn verdicts(figures: &Figures) -> Vec<String> {
    let (plan, ranking) = (figures.plan, figures.ranking());
    let with = format!("With {}", bots(figures));
    let group = |verdicts: &[Verdict], skipped: Option<usize>| {
        let fitting = ranking.iter().filter(|it| verdicts.contains(&it.verdict) && Some(it.contender) != skipped);
        Some(fitting.map(|it| it.name).collect_vec())
            .filter(|names| !names.is_empty())
            .map(|names| listed(names, "and"))
    };
    let mut lines = Vec::new();
    if ranking.iter().all(|it| it.draws == it.matches) {
        lines.push(format!("{with}, nobody won a match, so there is nothing to judge."));
    } else if plan.is_mirrors() {
        lines.push(format!("{with}, each fighter met only themselves. The rates are those of the first side."));
    } else if let ([leader, other], false) = (ranking.as_slice(), plan.has_focus) {
        lines.push(format!("{with}, {}", duel(leader, other)));
    } else if let Some(focus) = ranking.iter().find(|it| plan.has_focus && it.contender == 0) {
        let (name, won) = (focus.name, rate(focus.rate));
        let of = if focus.verdict == Verdict::Noise { " of an even share" } else { "" };
        lines.push(format!("{with}, {name} wins {won} against the rest, which is {}{of}.", focus.verdict.words()));
        let groups = [
            ("Beats", &[Verdict::Behind, Verdict::TooWeak][..]),
            ("Loses to", &[Verdict::TooStrong, Verdict::Ahead]),
            ("Within noise of", &[Verdict::Noise]),
        ];
        lines.extend(groups.into_iter().filter_map(|(lead, them)| Some(format!("{lead} {}.", group(them, Some(0))?))));
    } else {
        lines.push(format!("{with}:"));
        let all = ranking.iter().map(|it| it.verdict).sorted().dedup();
        lines.extend(
            all.filter_map(|verdict| Some(format!("{}: {}.", capitalised(verdict.words()), group(&[verdict], None)?))),
        );
    }
    let judged = ranking.iter().filter(|it| !plan.has_focus || it.contender == 0);
    let is_vague = |it: &&Standing| it.verdict == Verdict::Noise && it.rate.high - it.rate.low > WIDEST_TELLING;
    if ranking.iter().any(|it| it.matches < FEWEST_TO_JUDGE) {
        lines.push(format!(
            "That is too few matches: nobody is judged on fewer than {FEWEST_TO_JUDGE} matches. Raise -n."
        ));
    } else if !plan.is_mirrors() && judged.clone().any(|it| is_vague(&it)) {
        lines.push("That is too few matches to call anyone fair: noise could hide a large gap. Raise -n.".into());
    }
    lines.extend(untried(figures));
    lines.push("Tiers depend on the bot. `judge` tries skilled play, and hunts for tricks.".into());
    lines
}

/// What the rates say nothing about.
fn untried(figures: &Figures) -> Vec<String> {
    const MOST_NAMED: usize = 4;
    let some = |all: Vec<String>| (!all.is_empty()).then(|| listed_up_to(MOST_NAMED, all, "and"));
    let moves = some(never_used(figures)).map(|moves| format!("This leaves out what was never played: {moves}."));
    let questions = some(never_varied(figures).iter().map(|prompt| format!("\"{prompt}\"")).collect());
    moves.into_iter().chain(questions.map(|questions| format!("Only the default was tried at {questions}."))).collect()
}

pub fn never_varied(figures: &Figures) -> Vec<String> {
    figures.never_varied().into_iter().map(|prompt| printable(&prompt.replace("{}", "…"))).collect()
}

/// What goes beside a fighter's rate. It is only a verdict on them if they met the whole field.
pub fn remark(plan: &Plan, standing: &Standing) -> String {
    match standing.contender {
        _ if plan.is_mirrors() => "as the first side".into(),
        1.. if plan.has_focus => format!("against {}", plan.contenders[0].name),
        _ => standing.verdict.words().into(),
    }
}

fn duel(leader: &Standing, other: &Standing) -> String {
    let (first, second) = (leader.name, other.name);
    match leader.verdict {
        Verdict::TooStrong => format!("{first} is too strong for {second}, and wins {}.", rate(leader.rate)),
        Verdict::Ahead => format!("{first} is a little ahead of {second}, and wins {}.", rate(leader.rate)),
        _ => format!("any gap between {first} and {second} is only noise. A larger -n would show a small one."),
    }
}

/// What a change does, and what is only noise.
pub fn effects(study: &Study, form: &Form) -> Vec<String> {
    let shifts =
        (0..study.variants.len()).filter(|&at| at != study.baseline).map(|at| (at, study.shifts(at))).collect_vec();
    let real = |measure: &Measure| {
        let own = shifts.iter().flat_map(|(at, shifts)| shifts.iter().map(move |shift| (*at, shift)));
        let real = own.filter(|(_, shift)| shift.measure == measure && shift.is_real());
        let (at, shift) =
            real.max_by(|(_, a), (_, b)| a.difference.value.abs().total_cmp(&b.difference.value.abs()))?;
        let [before, after] = [shift.before, shift.after].map(|it| amount(measure, it));
        let place = if let Form::Sweep(option) = form {
            format!(" at {option} = {}", study.variants[at].label)
        } else {
            "".into()
        };
        let way = if shift.difference.value > 0.0 { "up" } else { "down" };
        Some(format!("{}: {way} from {before} to {after}{place}.", measure.name(&study.plan)))
    };
    let (found, with) = (study.measures.iter().filter_map(real).collect_vec(), bots(&study.figures(study.baseline)));
    if found.is_empty() {
        return vec![format!("With {with}, every difference is only noise. A larger -n would show a small one.")];
    }
    let caution = "The rest is noise. By chance alone, about one difference in twenty looks real.";
    [vec![format!("With {with}, these differences are beyond noise:")], found, vec![caution.into()]].concat()
}

pub fn never_used(figures: &Figures) -> Vec<String> {
    let moves = figures.moves().into_iter().filter(|it| it.was_never_used());
    moves.map(|it| figures.game.rules.path(it.thing)).collect()
}

/// The name, the uses, the damage and the damage for each use, of all that was used.
pub fn moves(figures: &Figures) -> Vec<[String; 4]> {
    let used = figures.moves().into_iter().filter(|it| !it.was_never_used());
    used.map(|it| {
        let each = (it.uses > 0 && it.damage > 0).then(|| format!("{:.2}", it.damage as f64 / it.uses as f64));
        [figures.game.rules.path(it.thing), count(it.uses), count(it.damage), each.unwrap_or_default()]
    })
    .collect()
}
