//! Ties each `on` to its event and each `replace` to its phase.

use std::rc::Rc;

use super::event::Event;
use super::{CoreEvent, Handler, Listener, Ruleset, ThingId, Use};
use crate::syntax;
use crate::text::{Key, Problem, Problems, identifier};

impl Ruleset {
    /// The declared events, then two for each value: before and after it changes.
    pub(super) fn event_defs(&self) -> Vec<Event> {
        let event = |name: String, gives: Vec<String>| Event {
            name,
            gives,
            is_heard: false,
            has_keywords: false,
            has_lines: false,
            everywhere: Vec::new(),
        };
        let declared = self.all("event").iter().map(|&id| event(identifier(self.name(id)), self.gives(id)));
        let of_values = self.names("value").flat_map(|name| {
            ["change", "changed"]
                .map(|end| event(format!("{}_{end}", identifier(name)), vec!["me".into(), "amount".into()]))
        });
        declared.chain(of_values).collect()
    }

    /// The place of each [`CoreEvent`].
    pub(super) fn find_core_events(&self) -> Result<Vec<usize>, Problem> {
        let find = |(name, gives): (&str, usize)| {
            let event = self.event(name).filter(|&event| self.events[event].gives.len() == gives);
            event.ok_or_else(|| Problem::new(format!("the engine needs the event `{name}` as the core declares it")))
        };
        CoreEvent::ALL.into_iter().map(find).collect()
    }

    pub fn core_event(&self, event: CoreEvent) -> usize {
        self.core_events[event as usize]
    }

    /// The event raised before a value changes. The next one is raised after.
    pub fn change_event(&self, value: usize) -> usize {
        self.events.len() - 2 * (self.values.len() - value)
    }

    pub fn event(&self, name: &str) -> Option<usize> {
        let key = Key::of(name);
        self.events.iter().position(|event| key.is(&event.name))
    }

    pub fn gives(&self, id: ThingId) -> Vec<String> {
        let names = self.text(id, "gives").unwrap_or_default().split(',');
        names.map(identifier).filter(|name| !name.is_empty()).collect()
    }

    pub(super) fn add_handlers(&mut self, owner: ThingId, written: &[syntax::Handler], problems: &mut Problems) {
        for (at, handler) in written.iter().enumerate() {
            let key = Key::of(handler.event.text());
            if let Some(first) =
                written[..at].iter().find(|it| it.replaces == handler.replaces && key.is(it.event.text()))
            {
                let problem = Problem::new(format!("{} handles `{}` twice", self.title(owner), handler.event.text()));
                problems.push(problem.at(&handler.event, "again here").at(&first.event, "first here"));
            }
            let Some(handler) = problems.keep(self.handler(owner, handler)) else { continue };
            if let Some(event) = handler.event {
                self.events[event].is_heard = true;
                self.events[event].has_keywords |= self.is_a(owner, "keyword");
            }
            if self.is_a(owner, "keyword") {
                let keyword = self[owner].index;
                self.keywords[keyword].handlers.push(self.handlers.len());
            } else if let Some(event) = handler.event {
                self.things[owner.0].listeners.push(Listener {
                    event,
                    handler: self.handlers.len(),
                    source: owner,
                    through: None,
                });
            }
            self.handlers.push(handler);
        }
    }

    fn handler(&self, owner: ThingId, written: &syntax::Handler) -> Result<Handler, Problem> {
        let name = &written.event;
        let (event, phase, gives) = if written.replaces {
            if !self.is_a(owner, "rule") {
                return Err(
                    Problem::new("only a rule can replace a phase").at(name, "move this into `rule \"Name\" { ... }`")
                );
            }
            let phase = self.require_at(self.require_kind("phase")?, name)?;
            (None, Some(phase), self.gives(phase))
        } else {
            let unknown = || Problem::unknown_at("event", name, self.events.iter().map(|event| &event.name));
            let event = self.event(name.text()).ok_or_else(unknown)?;
            (Some(event), None, self.events[event].gives.clone())
        };
        if let Some(extra) = written.parameters.get(gives.len()) {
            return Err(Problem::new(format!("`{}` gives {} arguments", name.text(), gives.len()))
                .at(extra, "one too many")
                .help(format!("write `{}({})`", name.text(), gives.join(", "))));
        }
        let mut parameters: Vec<String> = written.parameters.iter().map(|name| name.text().to_owned()).collect();
        parameters.extend((parameters.len()..gives.len()).map(|at| format!("unused{at}")));
        if self.is_a(owner, "keyword") || self.is_a(owner, "command") {
            parameters.extend(self.phrasing(owner).blanks.iter().map(|blank| blank.name.clone()));
        }
        let wants_source =
            event.is_some() && written.script.text().contains("source") && !parameters.iter().any(|it| it == "source");
        parameters.extend(wants_source.then(|| "source".to_owned()));
        let function = format!("handler{}", self.handlers.len());
        Ok(Handler {
            owner,
            event,
            phase,
            function,
            parameters,
            wants_source,
            heading: name.clone(),
            script: written.script.clone(),
        })
    }

    /// The handlers that a use of a keyword brings to the thing that carries it, for one event or for all.
    pub fn listeners_of(&self, source: ThingId, used: &Rc<Use>, only: Option<usize>) -> impl Iterator<Item = Listener> {
        self.keyword(used.keyword).handlers.iter().filter_map(move |&handler| {
            let event = self.handlers[handler].event.filter(|&event| only.is_none_or(|only| only == event))?;
            Some(Listener { event, handler, source, through: Some(used.clone()) })
        })
    }

    /// Whether a rule's `when` holds. Everything else is always in play.
    pub fn in_play(&self, id: ThingId) -> Result<bool, Problems> {
        let Some(when) = self.entries(id, "when").first().filter(|_| self.is_a(id, "rule")) else { return Ok(true) };
        let when = when.origin.unquoted();
        let test = when.split_once("!=").map(|sides| (sides, false)).or_else(|| Some((when.split_once("=")?, true)));
        let ((name, wanted), equal) = test.ok_or_else(|| {
            Problem::new("`when` is written `option = value` or `option != value`").at(&when, "no `=` here")
        })?;
        let option = self.require_at(self.require_kind("option")?, &name)?;
        let wanted = self.read(&self.option_type(option)?, &wanted, None)?;
        Ok((self.show(&wanted) == self.show(&self.options[self[option].index].0)) == equal)
    }
}
