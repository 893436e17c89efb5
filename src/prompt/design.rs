//! Which sets of rules `sim`, `compare` and `sweep` measure.

use itertools::Itertools;

use super::options::RuleOptions;
use crate::game::Game;
use crate::lab::Variant;
use crate::packs::Library;
use crate::report::study::Form;
use crate::ruleset::{Numbers, Ruleset, ThingId, Type, Value};
use crate::session::{HouseRule, Rulebook};
use crate::text::{Key, Problem, Problems, Span, listed};

const MOST_VALUES: usize = 41;

/// The sets of rules that an experiment compares.
pub struct Design {
    pub form: Form,
    pub variants: Vec<Variant>,
    pub baseline: usize,
    /// The flags that it was made from.
    pub words: Vec<String>,
    /// The rules as the user has them, if the variants are copies with a number replaced.
    pub unedited: Option<Rulebook>,
}

impl Design {
    pub fn sim(beneath: &Rulebook, rules: &RuleOptions, library: Library) -> Result<Self, Problems> {
        let variants = vec![Variant { label: String::new(), rulebook: rules.laid_over(beneath, library)? }];
        Ok(Self { form: Form::Sim, variants, baseline: 0, words: rules.words(), unedited: None })
    }

    /// `shared` is the packs and settings on both sides. With no `change`, the house rules are the change.
    pub fn compare(
        beneath: &Rulebook,
        change: &RuleOptions,
        shared: &[String],
        library: Library,
    ) -> Result<Self, Problems> {
        let (settings, packs) = shared.iter().cloned().partition(|word| word.contains('='));
        let base = RuleOptions { packs, settings }.laid_over(beneath, library)?;
        let house = base.house.iter().filter(|rule| rule.on).filter_map(HouseRule::name).collect_vec();
        let (name, without, with) = match [&change.packs[..], &change.settings].concat() {
            named if !named.is_empty() => (listed(named, "and"), base.clone(), change.laid_over(&base, library)?),
            _ if house.is_empty() => {
                let advice = "name one with `--with PACK` or `--set OPTION=VALUE`, or type a house rule at the prompt";
                return Err(Problem::new("there is no change to compare").help(advice).into());
            }
            _ => {
                let without = Rulebook::new(base.base.clone());
                (format!("the house rules: {}", listed(house, "and")), without, base)
            }
        };
        let variants = [("without", without), ("with", with)];
        let variants = variants.map(|(label, rulebook)| Variant { label: label.into(), rulebook }).into();
        let base = shared.iter().flat_map(|word| ["--base".to_owned(), word.clone()]);
        Ok(Self {
            form: Form::Compare(name),
            variants,
            baseline: 0,
            words: base.chain(change.words()).collect(),
            unedited: None,
        })
    }

    /// The baseline is the present value, or the first if that is not among them.
    pub fn sweep(
        beneath: &Rulebook,
        options: &RuleOptions,
        over: Option<&str>,
        step: u32,
        library: Library,
    ) -> Result<Self, Problems> {
        let mut fixed = options.clone();
        let ranged = fixed.settings.iter().position(|setting| setting.contains("..") || setting.contains(','));
        let over = over.map(str::to_owned).or_else(|| ranged.map(|at| fixed.settings.remove(at))).ok_or_else(|| {
            Problem::new("there is no option to sweep").help("name one with its range: `--over OPTION=0..10`")
        })?;
        let base = fixed.laid_over(beneath, library)?;
        let rules = &Game::load(&base.recipe())?.rules;
        let (name, range) = over.split_once('=').unwrap_or((&over, ""));
        let variants = match rules.require("option", name) {
            Ok(option) => over_option(&base, rules, option, (range.trim(), step), library)?,
            Err(unknown) if !name.trim().contains(['.', '/', '#', ' ']) => {
                return Err(unknown.note("or give the address of any number; `numbers` lists them").into());
            }
            Err(_) => over_number(&base, rules, name.trim(), (range.trim(), step))?,
        };
        let step = ["--step".to_owned(), step.to_string()].into_iter().filter(|_| step > 1);
        let words = ["--over".to_owned(), over.clone()].into_iter().chain(step).chain(fixed.words()).collect();
        Ok(Self { words, ..variants })
    }

    fn of_values(name: &str, present: &str, variants: Vec<Variant>) -> Self {
        let baseline = variants.iter().position(|it| Key::of(present).is(&it.label)).unwrap_or(0);
        Self { form: Form::Sweep(name.to_owned()), variants, baseline, words: Vec::new(), unedited: None }
    }
}

/// The values as they were typed, and the step between those of a range.
type Range<'a> = (&'a str, u32);

fn over_option(
    base: &Rulebook,
    rules: &Ruleset,
    option: ThingId,
    range: Range,
    library: Library,
) -> Result<Design, Problems> {
    let name = rules.name(option);
    let variant = |label: String| {
        let setting = RuleOptions { settings: vec![format!("{name}={label}")], ..RuleOptions::default() };
        setting.laid_over(base, library).map(|rulebook| Variant { label, rulebook })
    };
    let values = values(rules, name, &rules.option_type(option)?, range)?;
    let variants = values.iter().map(|value| variant(rules.show(value))).try_collect()?;
    Ok(Design::of_values(name, &rules.show(&rules.options[rules[option].index].0), variants))
}

fn over_number(base: &Rulebook, rules: &Ruleset, address: &str, range: Range) -> Result<Design, Problems> {
    let numbers = Numbers::of(rules);
    let number = numbers.require(address)?;
    let variant = |value: i64| {
        number
            .replaced(rules, value)
            .map(|recipe| Variant { label: value.to_string(), rulebook: Rulebook::new(recipe) })
    };
    let values = values(rules, &number.address, &Type::ANY_NUMBER, range)?.into_iter();
    let variants = values.filter_map(|it| if let Value::Number(value) = it { Some(variant(value)) } else { None });
    let design = Design::of_values(&number.address, &number.literal.value.to_string(), variants.try_collect()?);
    Ok(Design { unedited: Some(base.clone()), ..design })
}

fn values(rules: &Ruleset, name: &str, holds: &Type, (range, step): Range) -> Result<Vec<Value>, Problems> {
    let misfit = |what: String| Problem::new(what).help(format!("write it like `--over {name}=0..10`"));
    let values: Vec<String> = match (holds, range.split_once("..")) {
        (Type::OneOf(_) | Type::Flag, _) if range.is_empty() => holds.choices(),
        _ if range.is_empty() => return Err(misfit(format!("`{name}` needs a range")).into()),
        (_, Some((from, to))) => {
            let end = |text: &str| text.trim_matches([' ', '=', '.']).parse::<i64>().ok();
            let (from, to) = end(from).zip(end(to)).ok_or_else(|| misfit(format!("`{range}` is not a range")))?;
            let numbers = (from.min(to)..=from.max(to)).step_by(step as usize);
            numbers.take(MOST_VALUES + 1).map(|number| number.to_string()).collect()
        }
        _ => range.split(',').map(str::to_owned).collect(),
    };
    let read = |value: &String| rules.read(holds, &Span::loose(name, value.trim()), None);
    let values: Vec<Value> = values.iter().map(read).try_collect()?;
    let values = values.into_iter().unique_by(|value| rules.show(value)).collect_vec();
    if !(2..=MOST_VALUES).contains(&values.len()) {
        let problem = Problem::new(format!("a sweep takes from 2 to {MOST_VALUES} values"));
        return Err(problem.help("give a range such as 0..10, and thin a long one with `--step`").into());
    }
    Ok(values)
}
