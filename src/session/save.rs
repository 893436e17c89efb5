//! The save file: every ruleset used, every act by name, and enough checks to notice if playing
//! them again gives another match.

use itertools::Itertools;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{Act, HouseRule, Moment, Player, Rulebook, Session};
use crate::dice::Face;
use crate::record::{Arrival, Edit, Setup};
use crate::ruleset::{FORMAT, Layer, Recipe};
use crate::state::{Seat, State};
use crate::text::{Key, Problem, Problems, Span};

const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
pub(super) struct Save {
    script_interface: i64,
    setup: Setup,
    players: Vec<Player>,
    moments: Vec<SavedMoment>,
    /// Each system or pack once, however many rulebooks use it.
    layers: Vec<Layer>,
}

#[derive(Serialize, Deserialize)]
struct SavedMoment {
    act: SavedAct,
    #[serde(flatten)]
    result: Checks,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum SavedAct {
    Rules {
        layers: Vec<usize>,
        house: Vec<HouseRule>,
    },
    Answer {
        said: String,
        #[serde(rename = "careful")]
        asks_details: bool,
    },
    Give(String),
    Given(String),
    Run {
        script: String,
        me: String,
    },
    Command(String),
    Dice(Vec<Face>),
    Reseed(u64),
    #[serde(rename = "by hand")]
    RollByHand(bool),
    Join(Arrival),
}

/// What an act led to.
#[derive(PartialEq, Serialize, Deserialize)]
struct Checks {
    outcomes: String,
    generator: u64,
    state: String,
}

impl Checks {
    fn of(moment: &Moment) -> Self {
        Self {
            outcomes: moment.news.outcomes.iter().join(" "),
            generator: moment.fight.as_ref().map_or(0, |fight| fight.chance().position()),
            state: moment.fight.as_ref().map(|fight| fingerprint(fight.state())).unwrap_or_default(),
        }
    }
}

impl Session {
    /// The key that holds the version of the format.
    pub const SAVE_MARK: &str = "kumite_save";

    pub fn to_save(&self) -> Result<String, Problem> {
        Ok(seal(Self::SAVE_MARK, &Save::of(self)?))
    }

    /// A save or a campaign with a true checksum, whatever it holds.
    #[cfg(feature = "fuzz")]
    pub fn sealed(mark: &str, contents: &Value) -> String {
        seal(mark, contents)
    }

    pub fn from_save(name: &str, text: &str) -> Result<Self, Problems> {
        unseal::<Save>(Self::SAVE_MARK, "save", name, text)?.replay_all(name)
    }
}

impl Save {
    pub(super) fn of(session: &Session) -> Result<Self, Problem> {
        let fight = session.fight()?;
        let mut layers: Vec<Layer> = Vec::new();
        let mut place = |layer: &Layer| {
            layers.iter().position(|known| known == layer).unwrap_or_else(|| {
                layers.push(layer.clone());
                layers.len() - 1
            })
        };
        let rulebook = |moment: &Moment| {
            if moment.act == Act::Begin { session.opening_rulebook() } else { moment.rulebook.clone() }
        };
        let saved = |moment: &Moment| {
            let act = match &moment.act {
                Act::Begin | Act::Rules => SavedAct::Rules {
                    layers: rulebook(moment).base.layers.iter().map(&mut place).collect(),
                    house: rulebook(moment).house.clone(),
                },
                Act::Answer { said, asks_details, .. } => {
                    SavedAct::Answer { said: said.clone(), asks_details: *asks_details }
                }
                Act::Edit(Edit::Give(facts)) => SavedAct::Give(facts.text().to_owned()),
                Act::Edit(Edit::Given(facts)) => SavedAct::Given(facts.text().to_owned()),
                Act::Edit(Edit::Run(script, me)) => {
                    SavedAct::Run { script: script.text().to_owned(), me: fight.state().name(*me).to_owned() }
                }
                Act::Edit(Edit::Command(line)) => SavedAct::Command(line.text().to_owned()),
                Act::Edit(Edit::Force(faces)) => SavedAct::Dice(faces.clone()),
                Act::Edit(Edit::Reseed(seed)) => SavedAct::Reseed(*seed),
                Act::Edit(Edit::RollByHand(is_by_hand)) => SavedAct::RollByHand(*is_by_hand),
                Act::Edit(Edit::Join(arrival)) => SavedAct::Join(arrival.clone()),
            };
            SavedMoment { act, result: Checks::of(moment) }
        };
        let moments = session.history().iter().map(saved).collect();
        Ok(Self {
            script_interface: FORMAT,
            setup: Setup::clone(&fight.setup),
            players: session.players().to_vec(),
            moments,
            layers,
        })
    }

    /// Plays a save again from its own rules, and verifies each act.
    pub(super) fn replay_all(&self, name: &str) -> Result<Session, Problems> {
        let altered = |at: usize| {
            Problem::new(format!("{name} does not replay as it was played")).help(format!(
                "act {} of {} comes out differently",
                at + 1,
                self.moments.len()
            ))
        };
        let mut session: Option<Session> = None;
        for (at, moment) in self.moments.iter().enumerate() {
            let played = self.replay(session.take(), &moment.act).ok_or_else(|| altered(at))?;
            let played = played
                .map_err(|problems| problems.map(|it| it.note(format!("while replaying act {} of {name}", at + 1))))?;
            if Checks::of(played.now()) != moment.result {
                return Err(altered(at).into());
            }
            session = Some(played);
        }
        Ok(session.ok_or_else(|| altered(0))?)
    }

    /// The session after one more act, or none if the act makes no sense.
    fn replay(&self, session: Option<Session>, act: &SavedAct) -> Option<Result<Session, Problems>> {
        let rulebook = |layers: &[usize], house: &[HouseRule]| {
            let layers = layers.iter().map(|&at| self.layers.get(at).cloned()).collect::<Option<_>>()?;
            Some(Rulebook { base: Recipe { layers }, house: house.to_vec() })
        };
        let Some(mut session) = session else {
            let SavedAct::Rules { layers, house } = act else { return None };
            return Some(
                Session::open(rulebook(layers, house)?)
                    .and_then(|it| it.start(self.setup.clone(), self.players.clone())),
            );
        };
        let done = match act {
            SavedAct::Rules { layers, house } => session.set_rules(rulebook(layers, house)?).map(drop),
            SavedAct::Answer { said, asks_details } => session.say(said, *asks_details),
            SavedAct::Give(facts) => session.edit(Edit::Give(Span::loose("give", facts))),
            SavedAct::Given(facts) => session.edit(Edit::Given(Span::loose("given", facts))),
            SavedAct::Run { script, me } => {
                let state = session.fight().ok()?.state();
                let me = state.seat_named(&Key::of(me)).unwrap_or(state.table());
                session.edit(Edit::Run(Span::loose("eval", script), me))
            }
            SavedAct::Command(line) => session.edit(Edit::Command(Span::loose("command", line))),
            SavedAct::Dice(faces) => session.edit(Edit::Force(faces.clone())),
            SavedAct::Reseed(seed) => session.edit(Edit::Reseed(*seed)),
            SavedAct::RollByHand(is_by_hand) => session.edit(Edit::RollByHand(*is_by_hand)),
            SavedAct::Join(arrival) => session.edit(Edit::Join(arrival.clone())),
        };
        Some(done.map(|()| session))
    }
}

/// Wraps a file's contents with the version of its format and a checksum.
pub(super) fn seal(mark: &str, contents: &impl Serialize) -> String {
    let contents = json!(contents);
    format!("{:#}\n", json!({ mark: VERSION, "checksum": digest(&contents.to_string()), "within": contents }))
}

pub(super) fn unseal<T: DeserializeOwned>(mark: &str, sort: &str, name: &str, text: &str) -> Result<T, Problem> {
    let damaged = |why: String| Problem::new(format!("{name} is damaged")).help(why);
    let file: Value =
        serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|error| match error.is_eof() {
            true => damaged("it ends too soon, as if it had been cut short".into()),
            false => Problem::new(format!("{name} is not a Kumite {sort}, or is damaged")).help(error.to_string()),
        })?;
    let contents = &file["within"];
    match file[mark].as_u64() {
        None => Err(Problem::new(format!("{name} is not a Kumite {sort}"))
            .help("`load` opens a save, and `campaign` a campaign")),
        Some(version) if version > VERSION || contents["script_interface"].as_i64() > Some(FORMAT) => {
            Err(Problem::new(format!("a newer Kumite is needed to open {name}")))
        }
        Some(version) if version < VERSION || file["checksum"] != digest(&contents.to_string()) => {
            Err(damaged("it has been altered since it was saved".into()))
        }
        Some(_) => T::deserialize(contents).map_err(|error| damaged(error.to_string())),
    }
}

fn digest(text: &str) -> String {
    Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Part of the format: saves already written hold hashes of exactly this text.
fn fingerprint(state: &State) -> String {
    const DIGITS: usize = 16;
    let rules = &state.rules;
    let of_fighters = rules.values.iter().positions(|def| def.holder.is_seated()).collect_vec();
    let values =
        state.fighters().flat_map(|seat| of_fighters.iter().map(move |&value| state.value(seat, value))).join(",");
    let statuses = state.held().iter().map(|it| (it.bearer.0, it.status, it.stacks, it.turns.map_or(-1, i64::from)));
    let statuses =
        statuses.map(|(bearer, status, stacks, turns)| format!("{bearer}:{status}:{stacks}:{turns}")).join(",");
    let named = |pile| state.stack(pile).iter().map(|id| format!("/{}", state.card_name(id))).join("");
    let cards = state.all_piles().map(|pile| state.cards(pile).each().join(".") + named(pile).as_str()).join(",");
    let outcome =
        state.outcome.iter().map(|it| format!("{}:{}", it.winner.map_or(-1, |side| side as i64), it.ending)).join("");
    let out = state.fighters().filter(|&seat| state.is_out(seat)).map(|Seat(seat)| seat).join(",");
    let (stock, traded) = (&state.belongings().stock, &state.belongings().traded);
    let item = |item: &crate::state::Item| format!("{}:{}", item.seat.0, rules.path(item.thing));
    let stock = stock.iter().map(|(it, value, number)| format!("{}:{value}:{number}", item(it)));
    let items = stock.chain(traded.iter().map(|(it, gained)| format!("{}:{gained}", item(it)))).join(",");
    digest(&format!("{};{values};{statuses};{cards};{items};{out};{outcome}", state.turn))[..DIGITS].to_owned()
}
