//! `like:`. A variation holds only its differences until every layer is merged. Then it takes the
//! rest from its model, and so follows whatever any layer has done to that.

use itertools::Itertools;

use super::draft::{Draft, Drafts, Verb};
use super::merge::Merge;
use crate::text::{Key, Problem, Source, Span};

const LONGEST_CHAIN: usize = 32;
/// Variations inside variations multiply, so a short file could otherwise fill the memory.
const MOST_LINES_TAKEN: usize = 500_000;

/// Where a variation and its model are.
struct Link {
    variation: Vec<usize>,
    model: Result<Vec<usize>, Problem>,
}

impl Merge {
    /// Completes each variation, in rounds: one waits until its model is complete.
    pub fn complete_variations(&mut self) -> Result<(), Problem> {
        let (mut drafts, mut lines) = (std::mem::take(&mut self.drafts), 0);
        for round in 0.. {
            let links = waiting(&drafts).into_iter().map(|route| self.link(&drafts, route)).collect_vec();
            let mut ready = Vec::new();
            for link in &links {
                let Some(model) = link.model.as_ref().ok().and_then(|route| drafts.at(route)) else { continue };
                if model.like.is_none() && waiting(&model.children).is_empty() {
                    lines += size(model);
                    refuse_excess(round, lines, like(&drafts, &link.variation))?;
                    ready.push((&link.variation, model.clone(), drafts.path(link.model.as_deref().unwrap_or(&[]))));
                }
            }
            if ready.is_empty() {
                self.report_stuck(&drafts, &links)?;
                break;
            }
            for (route, model, path) in ready {
                if let Some(variation) = drafts.inside(&route[..route.len() - 1]).get_mut(route[route.len() - 1]) {
                    self.complete(variation, model, &path);
                }
            }
        }
        self.drafts = drafts;
        Ok(())
    }

    /// A model is looked for beside its variation, and then anywhere.
    fn link(&self, drafts: &Drafts, variation: Vec<usize>) -> Link {
        let (owner, own) = variation.split_at(variation.len() - 1);
        let model = drafts.at(&variation).and_then(|it| Some((&it.kind, it.like.as_ref()?))).map(|(kind, name)| {
            let beside = drafts.at(owner).and_then(|owner| owner.children.slot(&Key::of(kind.text()), name.text()));
            match beside.filter(|slot| *slot != own[0]) {
                Some(slot) => Ok([owner, &[slot]].concat()),
                None => drafts.locate_other(kind, name, &variation).map_err(|it| self.removals.explain(it)),
            }
        });
        Link { model: model.unwrap_or_else(|| Ok(Vec::new())), variation }
    }

    fn complete(&mut self, variation: &mut Draft, mut model: Draft, path: &str) {
        take_over(&mut model, path, variation.layer);
        let replaced = variation.fields.iter().filter(|it| it.verb == Verb::Set).map(|it| &it.key).collect_vec();
        // A name leads to one thing, so the model keeps its own.
        model.fields.retain(|it| !replaced.contains(&&it.key) && it.key.as_str() != "also");
        if matches!(Key::of(model.kind.text()).as_str(), "keyword" | "command") {
            for phrase in model.fields.iter_mut().filter(|it| it.key.as_str() == "phrase") {
                phrase.value = self
                    .problems
                    .keep(renamed(&phrase.value, &model.name, &variation.name))
                    .unwrap_or(phrase.value.clone());
            }
        }
        variation.fields.splice(..0, model.fields);
        model.handlers.retain(|old| !variation.handlers.iter().any(|own| own.takes_the_place_of(old)));
        variation.handlers.splice(..0, model.handlers);
        (variation.like, variation.model) = (None, model.model);

        let mut own = std::mem::take(&mut variation.children);
        for difference in own.awaited.take().into_iter().flatten() {
            self.apply_awaited(&mut model.children, variation, difference);
        }
        own.into_iter().for_each(|child| model.children.put(child));
        variation.children = model.children;
    }

    /// What can never be completed has a model that does not exist, or leads round to itself.
    fn report_stuck(&mut self, drafts: &Drafts, links: &[Link]) -> Result<(), Problem> {
        let Some(first) = links.first() else { return Ok(()) };
        let mut unknown = links.iter().filter_map(|link| link.model.clone().err());
        if let Some(problem) = unknown.next() {
            unknown.for_each(|other| self.problems.push(other));
            return Err(problem);
        }
        let next = |link: &&Link| {
            let model = link.model.as_ref().ok()?;
            links.iter().find(|it| it.variation.starts_with(model) || model.starts_with(&it.variation))
        };
        let mut walk = Vec::new();
        for link in std::iter::successors(Some(first), next).map(|link| &link.variation).take(LONGEST_CHAIN + 1) {
            if let Some(start) = walk.iter().position(|it| *it == link) {
                let mut names = walk[start..].iter().chain([&link]).map(|route| drafts.path(route));
                let problem = Problem::new(format!("`like` goes round in a circle: {}", names.join(" is like ")));
                let places = walk[start..].iter().filter_map(|route| like(drafts, route));
                let problem = places.fold(problem, |problem, place| problem.at(place, "here"));
                return Err(problem.help("write one of them out in full, with no `like`"));
            }
            walk.push(link);
        }
        refuse_excess(LONGEST_CHAIN, 0, like(drafts, &first.variation))
    }
}

/// A model's phrase, with the variation's name where the model's stands among its own words.
fn renamed(phrase: &Span, model: &Span, variation: &Span) -> Result<Span, Problem> {
    let (text, name) = (phrase.text(), model.text().to_ascii_lowercase());
    let is_in_a_blank = |at: usize| text[..at].rfind('{') > text[..at].rfind('}');
    let lowered = text.to_ascii_lowercase();
    let Some((at, _)) = lowered.match_indices(&name).find(|(at, _)| !is_in_a_blank(*at)) else {
        return Err(Problem::new(format!("\"{}\" needs a `phrase` of its own", variation.text()))
            .at(variation, "give it one, with the same blanks")
            .help(format!("its model is written `{text}`")));
    };
    Ok(Source::composed_at(variation, &[&text[..at], variation.text(), &text[at + name.len()..]].concat()))
}

fn like<'a>(drafts: &'a Drafts, route: &[usize]) -> Option<&'a Span> {
    drafts.at(route)?.like.as_ref()
}

fn refuse_excess(round: usize, lines: usize, place: Option<&Span>) -> Result<(), Problem> {
    let message = match (round, lines) {
        (LONGEST_CHAIN.., _) => format!("a chain of `like` has at most {LONGEST_CHAIN} links"),
        (_, MOST_LINES_TAKEN..) => format!("`like` can take over at most {MOST_LINES_TAKEN} things and fields in all"),
        _ => return Ok(()),
    };
    Err(place.into_iter().fold(Problem::new(message), |problem, place| problem.at(place, "this is too many")))
}

/// The routes to the variations that are not complete, less those that are inside another.
fn waiting(drafts: &Drafts) -> Vec<Vec<usize>> {
    let routes = |(slot, draft): (usize, &Draft)| match draft.like {
        Some(_) => vec![vec![slot]],
        None => waiting(&draft.children).into_iter().map(|route| [vec![slot], route].concat()).collect(),
    };
    drafts.with_slots().flat_map(routes).collect()
}

fn size(draft: &Draft) -> usize {
    1 + draft.fields.len() + draft.handlers.len() + draft.children.iter().map(size).sum::<usize>()
}

/// Marks a copy of the model at `path` as taken over by a variation that `layer` declares.
fn take_over(copy: &mut Draft, path: &str, layer: usize) {
    (copy.model, copy.layer, copy.is_taken_over) = (Some(path.to_owned()), layer, true);
    copy.fields.iter_mut().for_each(|field| field.is_taken_over = true);
    copy.children.iter_mut().for_each(|child| take_over(child, &format!("{path}/{}", child.name.text()), layer));
}
