//! Gives the bot that a name asks for, and trains it first if it has not been.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use itertools::Itertools;
use sha2::{Digest, Sha256};

use super::lessons::{School, matches_to_adapt};
use super::workers::{Alone, Workers};
use crate::bots::learned::Policy;
use crate::bots::{Aim, Bot, BotName, Lesson};
use crate::game::Game;
use crate::ruleset::{Recipe, Role, ThingId};
use crate::script::{is_interrupted, take_interrupt};
use crate::text::Problems;

/// Raise it whenever training would give another policy, so that older caches are passed over.
const METHOD: u32 = 2;
const MOST_REMEMBERED: usize = 6;
const CHECKSUM_BYTES: usize = 32;

/// Somewhere that trained policies are kept. It may lose or spoil them.
pub trait Cache {
    fn read(&self, key: &str) -> Option<Vec<u8>>;
    fn write(&self, key: &str, bytes: &[u8]);
}

pub struct Trainer {
    pub workers: Box<dyn Workers>,
    cache: Option<Box<dyn Cache>>,
    /// The latest last.
    remembered: RefCell<Vec<(String, Arc<Policy>)>>,
    was_stopped: Cell<bool>,
}

impl Default for Trainer {
    fn default() -> Self {
        Self::new(Box::new(Alone), None)
    }
}

impl Trainer {
    pub fn new(workers: Box<dyn Workers>, cache: Option<Box<dyn Cache>>) -> Self {
        Self { workers, cache, remembered: RefCell::default(), was_stopped: false.into() }
    }

    /// Whether Ctrl-C cut a lesson short. Its bot plays as well as it had learned to, and is not cached.
    /// Lessons that build on another are then left out.
    pub fn was_stopped(&self) -> bool {
        self.was_stopped.get()
    }

    /// Whether Ctrl-C has been pressed, in a lesson or since.
    pub fn should_stop(&self) -> bool {
        is_interrupted() || self.was_stopped()
    }

    /// Forgets what was half taught, so that it is taught in full when next needed.
    pub fn start_afresh(&self) {
        if self.was_stopped.take() {
            self.remembered.borrow_mut().clear();
        }
    }

    pub fn bot(&self, game: &Rc<Game>, name: &str) -> Result<Bot, Problems> {
        Ok(match BotName::read(&game.rules, name)? {
            BotName::Ready(bot) => bot,
            BotName::Trained { lesson, iterations: None } => Bot::Learned(self.policy(game, lesson)?),
            BotName::Trained { lesson, iterations: Some(count) } => Bot::Expert(self.policy(game, lesson)?, count),
        })
    }

    pub fn policy(&self, game: &Rc<Game>, lesson: Lesson) -> Result<Arc<Policy>, Problems> {
        let key = key(&game.rules.recipe, &lesson.name(&game.rules));
        let known = self.remembered.borrow_mut().extract_if(.., |(known, _)| *known == key).next();
        let policy = match known.map(|(_, policy)| policy).or_else(|| self.stored(&key).map(Arc::new)) {
            Some(policy) => policy,
            None => {
                let taught = self.teach(game, lesson);
                self.workers.finish();
                self.was_stopped.set(take_interrupt() || self.was_stopped());
                let policy = taught?;
                self.store(&key, &policy);
                policy.into()
            }
        };
        let mut remembered = self.remembered.borrow_mut();
        remembered.push((key, policy.clone()));
        let surplus = remembered.len().saturating_sub(MOST_REMEMBERED);
        remembered.drain(..surplus);
        Ok(policy)
    }

    /// The first of two bots, once it is used to a fighter who has changed. One that does not learn stays as it is.
    pub fn adapted(&self, game: &Rc<Game>, fighter: ThingId, [own, other]: &[Bot; 2]) -> Result<Bot, Problems> {
        let Bot::Learned(policy) = own else { return Ok(own.clone()) };
        Ok(Bot::Learned(
            School { workers: &*self.workers, game }.adapt(policy, fighter, &other.inline(&game.rules))?.into(),
        ))
    }

    pub fn matches_to_adapt(&self, bot: &Bot) -> u64 {
        if let Bot::Learned(policy) = bot { matches_to_adapt(policy) } else { 0 }
    }

    fn teach(&self, game: &Rc<Game>, lesson: Lesson) -> Result<Policy, Problems> {
        let (school, with_aim) = (School { workers: &*self.workers, game }, |aim| Lesson { aim, ..lesson });
        let earlier = match lesson.aim {
            Aim::Play => match bare_system(game) {
                Some(system) => self.policy(&system, lesson)?,
                None => return school.system(lesson.budget),
            },
            _ => self.policy(game, with_aim(Aim::Play))?,
        };
        match lesson.aim {
            _ if self.was_stopped() => Ok(Policy::clone(&earlier)),
            Aim::Play => school.changes(&earlier, lesson.budget),
            Aim::Exploit(None) => school.best_response(&earlier),
            Aim::Exploit(Some(fighter)) => school.exploit(&earlier, fighter),
            Aim::Counter(fighter) => {
                school.counter(&earlier, &self.policy(game, with_aim(Aim::Exploit(Some(fighter))))?, fighter)
            }
        }
    }

    fn stored(&self, key: &str) -> Option<Policy> {
        let bytes = self.cache.as_ref()?.read(key)?;
        let (checksum, body) = bytes.split_at_checked(CHECKSUM_BYTES)?;
        (checksum == checksum_of(key, body)).then(|| postcard::from_bytes(body).ok())?
    }

    fn store(&self, key: &str, policy: &Policy) {
        if let (Some(cache), Ok(body), false) = (&self.cache, postcard::to_allocvec(policy), self.was_stopped()) {
            cache.write(key, &[&checksum_of(key, &body)[..], &body].concat());
        }
    }
}

fn checksum_of(key: &str, body: &[u8]) -> [u8; CHECKSUM_BYTES] {
    Sha256::new().chain_update(key).chain_update(body).finalize().into()
}

/// The game without its packs and house rules, if it has any, and fighters of its own to learn with.
fn bare_system(game: &Game) -> Option<Rc<Game>> {
    let all = &game.rules.recipe.layers;
    let layers = all.iter().filter(|layer| matches!(layer.role, Role::Core | Role::System)).cloned().collect_vec();
    let system = (layers.len() < all.len()).then(|| Game::load(&Recipe { layers }).ok())??;
    (!system.rules.all("fighter").is_empty()).then_some(system)
}

/// It goes by what the rules say, and not by where they are kept.
fn key(recipe: &Recipe, lesson: &str) -> String {
    let mut hash = Sha256::new().chain_update(format!("{} {METHOD} {lesson}", env!("CARGO_PKG_VERSION")));
    for layer in &recipe.layers {
        let modules = layer.scripts.iter().map(|it| (it.name.rsplit(['/', '\\']).next().unwrap_or_default(), &it.text));
        for (name, text) in layer.rules.iter().map(|it| ("", &it.text)).chain(modules) {
            hash.update(format!("\n{:?} {name} {}\n", layer.role, text.len()));
            hash.update(text);
        }
    }
    hash.finalize().iter().take(16).map(|byte| format!("{byte:02x}")).join("")
}
