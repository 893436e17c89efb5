//! A project's rules as files that the command line opens, and as pages to print.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};

use super::form::Draft;
use super::output::Shown;
use super::project::Project;
use crate::game::Game;
use crate::packs::{self, Bundle, Library};
use crate::report::{self, Format};
use crate::ruleset::{Layer, Recipe, Role};
use crate::session::{loose_declarations, pack_over};
use crate::sheet::{Order, Printing, Subject};
use crate::text::{Problem, Problems, Source};

#[derive(Deserialize)]
pub struct Sheet {
    subject: Subject,
    fighters: Vec<String>,
    has_backs: bool,
    has_bleed: bool,
}

impl Project {
    /// One pack with all that lies over the system, and the system too unless it is built in. Either may be absent.
    pub fn share(&self) -> Result<Value, Problems> {
        let (rulebook, rules) = (self.session().rulebook(), &self.session().game().rules);
        let recipe = Library(&self.worker).with_pictures(&rulebook.base);
        let of_role = |role: Role| recipe.layers.iter().filter(move |layer| layer.role == role);
        let archive = |layer: &Layer, inside: &[&Layer]| {
            let bytes = Bundle { layer: layer.clone(), tests: Vec::new() }.to_archive(inside)?;
            Ok::<_, Problem>(URL_SAFE_NO_PAD.encode(bytes))
        };
        let system = of_role(Role::System).find(|it| !packs::system_names().contains(&it.name.as_str()));
        let system = system.map(|it| {
            archive(it, &[]).map(|zip| json!({ "name": packs::file_stem_for(rules.system_name()), "zip": zip }))
        });
        let pack = self.whole_pack(of_role(Role::Pack).collect())?.map(|(pack, beneath)| {
            let inside = beneath.into_iter().filter(|it| packs::built_in_pack(&it.name).is_err()).collect_vec();
            let text = inside.is_empty().then(|| &pack.rules[0].text);
            archive(&pack, &inside).map(|zip| json!({ "name": pack.stem(), "zip": zip, "text": text }))
        });
        Ok(json!({ "system": system.transpose()?, "pack": pack.transpose()?, "changes": self.changes()? }))
    }

    /// The pack of one's own with the house rules in it, and the packs that it then requires.
    fn whole_pack<'a>(&self, mut packs: Vec<&'a Layer>) -> Result<Option<(Layer, Vec<&'a Layer>)>, Problem> {
        let (rulebook, rules) = (self.session().rulebook(), &self.session().game().rules);
        let house = loose_declarations(rulebook);
        let text = match packs.pop_if(|last| last.name == self.own) {
            Some(own) => {
                let (mut draft, wanted) = (Draft::new(&own.rules[0].text), own.requirements());
                let unnamed = packs.iter().filter(|pack| !wanted.iter().any(|it| pack.meets(it)));
                draft.require(unnamed.map(|pack| pack.stem().to_owned()))?;
                if !house.is_empty() {
                    draft.append(&[], &house)?;
                }
                draft.text().to_owned()
            }
            None if packs.is_empty() && house.is_empty() => return Ok(None),
            None => pack_over(rulebook, rules, &format!("{} house rules", rules.system_title()), &[], ""),
        };
        let title = Layer::of_file(&Source::new("", &text)).header().map(|header| header.name);
        let name = format!("{}.kata", packs::file_stem_for(title.as_ref().map_or("", |it| it.text())));
        Ok(Some((Layer { role: Role::Pack, ..Layer::of_file(&Source::new(&name, &text)) }, packs)))
    }

    /// What the packs and the house rules do to the system, in words.
    pub fn changes(&self) -> Result<Vec<String>, Problems> {
        let rules = &self.session().game().rules;
        let layers = rules.recipe.layers.iter().filter(|layer| matches!(layer.role, Role::Core | Role::System));
        let bare = Game::load(&Recipe { layers: layers.cloned().collect() })?;
        Ok(report::differences(&bare.rules, rules).iter().map(|it| format!("{} {}", it.verb.word(), it.text)).collect())
    }

    pub fn sheet(&self, Sheet { subject, fighters, has_backs, has_bleed }: Sheet) -> Result<Value, Problems> {
        let session = self.session();
        let game = &Game::load(&Library(&self.worker).with_pictures(&session.game().rules.recipe))?;
        let (printing, mut warnings) = (Printing { has_backs, has_bleed, paper: None }, Problems::default());
        let order = Order {
            game,
            subject,
            fighters: &subject.fighters(&fighters, session)?,
            carry: &session.carry(),
            printing,
        };
        let html = order.page(Format::Html, &mut warnings)?;
        Ok(json!({ "html": html, "warnings": Shown::unless_empty(&warnings) }))
    }
}
