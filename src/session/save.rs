//! The save file: every ruleset used, every act by name, and enough checks to notice if playing
//! them again gives another match.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{Act, HouseRule, Moment, Player, Rulebook, Session};
use crate::engine::{Edit, Setup};
use crate::ruleset::{FORMAT, Layer, Recipe};
use crate::state::{Seat, State};
use crate::text::{Key, Problem, Problems, Span};

const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
struct Save {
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
    Rules { layers: Vec<usize>, house: Vec<HouseRule> },
    Answer { said: String, careful: bool },
    Give(String),
    Run { script: String, me: String },
    Dice(Vec<u32>),
    Reseed(u64),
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
        let fight = self.fight()?;
        let mut layers: Vec<Layer> = Vec::new();
        let mut place = |layer: &Layer| {
            layers.iter().position(|known| known == layer).unwrap_or_else(|| {
                layers.push(layer.clone());
                layers.len() - 1
            })
        };
        let saved = |moment: &Moment| {
            let act = match &moment.act {
                Act::Begin | Act::Rules => SavedAct::Rules {
                    layers: moment.rulebook.base.layers.iter().map(&mut place).collect(),
                    house: moment.rulebook.house.clone(),
                },
                Act::Answer { said, careful, .. } => SavedAct::Answer { said: said.clone(), careful: *careful },
                Act::Edit(Edit::Give(facts)) => SavedAct::Give(facts.text().to_owned()),
                Act::Edit(Edit::Run(script, me)) => {
                    SavedAct::Run { script: script.text().to_owned(), me: fight.state().name(*me).to_owned() }
                }
                Act::Edit(Edit::Force(faces)) => SavedAct::Dice(faces.clone()),
                Act::Edit(Edit::Reseed(seed)) => SavedAct::Reseed(*seed),
            };
            SavedMoment { act, result: Checks::of(moment) }
        };
        let moments = self.history().iter().map(saved).collect();
        let save = Save {
            script_interface: FORMAT,
            setup: Setup::clone(&fight.setup),
            players: self.players.clone(),
            moments,
            layers,
        };
        let body = json!(save);
        Ok(format!(
            "{:#}\n",
            json!({ (Session::SAVE_MARK): VERSION, "checksum": digest(&body.to_string()), "match": body })
        ))
    }

    /// Plays a save again from its own rules, and verifies each act.
    pub fn from_save(name: &str, text: &str) -> Result<Self, Problems> {
        let save = unseal(name, text)?;
        let altered = |at: usize| {
            Problem::new(format!("{name} does not replay as it was played")).help(format!(
                "act {} of {} comes out differently",
                at + 1,
                save.moments.len()
            ))
        };
        let mut session: Option<Self> = None;
        for (at, moment) in save.moments.iter().enumerate() {
            let played = save.replay(session.take(), &moment.act).ok_or_else(|| altered(at))?;
            let played = played
                .map_err(|problems| problems.map(|it| it.note(format!("while replaying act {} of {name}", at + 1))))?;
            if Checks::of(played.now()) != moment.result {
                return Err(altered(at).into());
            }
            session = Some(played);
        }
        Ok(session.ok_or_else(|| altered(0))?)
    }
}

impl Save {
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
            SavedAct::Answer { said, careful } => session.say(said, *careful),
            SavedAct::Give(facts) => session.edit(Edit::Give(Span::loose("give", facts))),
            SavedAct::Run { script, me } => {
                let me = session.fight().ok()?.state().seat_named(&Key::of(me))?;
                session.edit(Edit::Run(Span::loose("eval", script), me))
            }
            SavedAct::Dice(faces) => session.edit(Edit::Force(faces.clone())),
            SavedAct::Reseed(seed) => session.edit(Edit::Reseed(*seed)),
        };
        Some(done.map(|()| session))
    }
}

fn unseal(name: &str, text: &str) -> Result<Save, Problem> {
    let damaged = |why: String| Problem::new(format!("{name} is damaged")).help(why);
    let newer = || Problem::new(format!("a newer Kumite is needed to open {name}"));
    let file: Value =
        serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|error| match error.is_eof() {
            true => damaged("it ends too soon, as if it had been cut short".into()),
            false => Problem::new(format!("{name} is not a Kumite save, or is damaged")).help(error.to_string()),
        })?;
    match file[Session::SAVE_MARK].as_u64() {
        Some(VERSION) => {}
        Some(version) if version > VERSION => return Err(newer()),
        _ => return Err(Problem::new(format!("{name} is not a Kumite save"))),
    }
    if file["checksum"] != digest(&file["match"].to_string()) {
        return Err(damaged("it has been altered since it was saved".into()));
    }
    let save = Save::deserialize(&file["match"]).map_err(|error| damaged(error.to_string()))?;
    if save.script_interface > FORMAT { Err(newer()) } else { Ok(save) }
}

fn digest(text: &str) -> String {
    Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Part of the format: saves already written hold hashes of exactly this text.
fn fingerprint(state: &State) -> String {
    const DIGITS: usize = 16;
    let rules = &state.rules;
    let of_fighters = rules.values.iter().positions(|def| def.holder != crate::ruleset::Holder::Action).collect_vec();
    let values =
        state.fighters().flat_map(|seat| of_fighters.iter().map(move |&value| state.value(seat, value))).join(",");
    let statuses = state.held().iter().map(|it| (it.bearer.0, it.status, it.stacks, it.turns.map_or(-1, i64::from)));
    let statuses =
        statuses.map(|(bearer, status, stacks, turns)| format!("{bearer}:{status}:{stacks}:{turns}")).join(",");
    let cards = state.all_piles().map(|pile| state.cards(pile).each().join(".")).join(",");
    let outcome =
        state.outcome.iter().map(|it| format!("{}:{}", it.winner.map_or(-1, |side| side as i64), it.ending)).join("");
    let out = state.fighters().filter(|&seat| state.is_out(seat)).map(|Seat(seat)| seat).join(",");
    digest(&format!("{};{values};{statuses};{cards};{out};{outcome}", state.turn))[..DIGITS].to_owned()
}
