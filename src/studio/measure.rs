//! Measuring, for a page that draws charts.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use serde_json::{Value, json};

use super::browser::Message;
use super::output::Shown;
use super::project::Project;
use super::worker::Worker;
use crate::dice::Dice;
use crate::lab::hand::hand_odds;
use crate::learning::Trainer;
use crate::measuring::{self, FrontEnd};
use crate::prompt::{Host, Line, Output};
use crate::report::Page;
use crate::report::odds::{dice_text, hand_text, pages};
use crate::ruleset::Role;
use crate::script;
use crate::session::{HouseRule, Rulebook, Session, declarations};
use crate::syntax::Item;
use crate::text::{Problem, Problems};

const BETWEEN_SKETCHES: Duration = Duration::from_millis(400);

struct Screen {
    worker: Worker,
    output: RefCell<Vec<Output>>,
    page: RefCell<Option<Page>>,
    next_sketch: Cell<Duration>,
}

impl FrontEnd for Screen {
    fn host(&self) -> &dyn Host {
        &self.worker
    }

    /// The page has chosen how many workers there are.
    fn trainer(&self, _: Option<u16>) -> Trainer {
        self.worker.trainer()
    }

    fn print(&self, text: &str) {
        self.output.borrow_mut().push(Output::Text(text.to_owned()));
    }

    fn json(&self, json: &Value) {
        self.output.borrow_mut().push(Output::Json(json.clone()));
    }

    fn remark(&self, text: &str) {
        self.print(text);
    }

    fn report(&self, problems: &Problems) {
        self.output.borrow_mut().push(Output::Problems(problems.clone()));
    }

    fn sketch(&self, page: &dyn Fn() -> Page) {
        let now = self.worker.browser.now();
        if self.worker.speaks() && now >= self.next_sketch.get() && !script::is_interrupted() {
            self.next_sketch.set(now + BETWEEN_SKETCHES);
            self.worker.tell(&Message::Sketch { page: &page() });
        }
    }

    fn draw(&self, page: &dyn Fn() -> Page) {
        self.page.replace(self.worker.speaks().then(page));
    }
}

impl Project {
    /// Runs one of the commands that play many matches.
    pub fn measure(&mut self, line: &Line) -> Value {
        let screen =
            Screen { worker: self.worker, output: Vec::new().into(), page: None.into(), next_sketch: Cell::default() };
        let fixes = measuring::run_line(line, &mut self.prompt, &screen).inspect_err(|it| screen.report(it));
        json!({ "page": screen.page.take(), "output": Shown::all(screen.output.take()), "fixes": fixes.unwrap_or_default() })
    }

    /// Takes out the pack of one's own and the house rules, and puts them back as the change to compare.
    pub fn set_own_aside(&mut self) -> Result<(), Problems> {
        let mut rulebook = self.session().rulebook().clone();
        let own = rulebook.base.layers.iter().position(|layer| layer.name == self.own && layer.role == Role::Pack);
        let texts = own.map(|at| rulebook.base.layers.split_off(at)).into_iter().flatten();
        let rules = texts.flat_map(|layer| declarations(&layer));
        let rules = rules.filter(|item| !matches!(item, Item::Comment(_)));
        let rules = rules.map(|item| HouseRule { text: item.whole().text().to_owned(), on: true });
        let house: Vec<_> = rules.chain(rulebook.house).collect();
        if house.is_empty() {
            return Err(Problem::new("there is no change to compare").help("make a house rule first").into());
        }
        self.prompt.session = Session::open(Rulebook { base: rulebook.base, house })?;
        Ok(())
    }

    /// Teaches a bot, so that it is in the cache when a match wants it.
    pub fn train(&self, bot: &str) -> Result<bool, Problems> {
        let trainer = self.worker.trainer();
        trainer.bot(self.session().game(), bot).map(|_| !trainer.was_stopped())
    }

    pub fn hand_odds(&self, fighter: &str) -> Result<Value, Problems> {
        let (game, odds) = (self.session().game(), hand_odds(self.session().game(), &[fighter.to_owned()])?);
        Ok(json!({ "text": hand_text(&game.rules, &odds), "chart": pages::hand_chart(&game.rules, &odds) }))
    }
}

pub fn dice_odds(expression: &str) -> Result<Value, Problems> {
    let dice = Dice::parse(expression)?;
    let odds = dice.odds()?;
    Ok(json!({ "text": dice_text(&dice, &odds), "chart": pages::dice_chart(&odds) }))
}
