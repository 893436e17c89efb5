//! Cards laid out to be cut. Each sheet is centred on its paper, so a mirrored one lines up behind it.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use itertools::Itertools;
use minijinja::{Value, context};

use super::canvas::{BLEED, CARD};
use super::set::{Card, CardSet};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Paper {
    A4,
    Letter,
}

#[derive(Clone, Copy, Default)]
pub struct Printing {
    pub has_backs: bool,
    pub has_bleed: bool,
    /// Without it, the browser's choice.
    pub paper: Option<Paper>,
}

const ROWS: usize = 3;

/// Nine cards fit A4's width and Letter's height. With bleed six do, on their sides.
struct Grid {
    columns: usize,
    bleed: f32,
    width: f32,
    height: f32,
}

impl Grid {
    fn new(has_bleed: bool) -> Self {
        let whole = CARD.grown(BLEED);
        match has_bleed {
            true => Self { columns: 2, bleed: BLEED, width: whole.height, height: whole.width },
            false => Self { columns: 3, bleed: 0.0, width: CARD.width, height: CARD.height },
        }
    }

    /// The paper is turned over its long edge, so a back is in the opposite column, and lies the other way.
    fn place(&self, at: usize, (face, card): (usize, &Card), is_back: bool) -> Value {
        let (row, column) = (at / self.columns, at % self.columns);
        let column = if is_back { self.columns - 1 - column } else { column };
        let turn = if self.bleed == 0.0 {
            0
        } else if is_back {
            -90
        } else {
            90
        };
        let (x, y) = ((column as f32 + 0.5) * self.width, (row as f32 + 0.5) * self.height);
        let id = if is_back { format!("back-{}", card.back) } else { format!("face-{face}") };
        context! { id, name => &card.name, x => x as i32, y => y as i32, turn }
    }

    fn cuts(&self, cells: usize, step: f32) -> Vec<i32> {
        let edges = (0..cells).flat_map(|at| [at as f32 * step + self.bleed, (at + 1) as f32 * step - self.bleed]);
        edges.map(|edge| edge as i32).dedup().collect()
    }
}

pub fn page(set: &CardSet, printing: Printing) -> Value {
    let grid = Grid::new(set.has_bleed);
    let copies = set.cards.iter().enumerate().flat_map(|it| std::iter::repeat_n(it, it.1.copies)).collect_vec();
    let mut sheets = Vec::new();
    for cards in copies.chunks(grid.columns * ROWS) {
        for is_back in [false].into_iter().chain(printing.has_backs.then_some(true)) {
            let places = cards.iter().enumerate().map(|(at, &card)| grid.place(at, card, is_back)).collect_vec();
            sheets.push(context! { is_back, places });
        }
    }
    let fronts = set.cards.iter().enumerate().map(|(at, card)| (format!("face-{at}"), &card.front));
    let backs = set.backs.iter().enumerate().filter(|_| printing.has_backs).map(|(at, it)| (format!("back-{at}"), it));
    let sides = fronts.chain(backs).collect_vec();
    let pictures = sides.iter().flat_map(|(_, side)| &side.pictures).unique_by(|art| art.id).map(|art| art.symbol());
    let drawings: String = pictures.chain(sides.iter().map(|(id, side)| side.group(id))).collect();
    let fonts = sides.iter().map(|(_, side)| side.family).unique().cartesian_product([false, true]).map(|(family, is_bold)| {
        context! { family => family.name(), is_bold, data => Value::from_safe_string(STANDARD.encode(family.file(is_bold))) }
    });
    let cell = CARD.grown(grid.bleed);
    let pile = |(at, title): (usize, &String)| {
        context! { title, size => set.cards.iter().filter(|card| card.pile == at).map(|card| card.copies).sum::<usize>() }
    };
    context! {
        sheets,
        size => set.size(),
        piles => set.piles.iter().enumerate().map(pile).collect_vec(),
        has_backs => printing.has_backs,
        has_bleed => set.has_bleed,
        paper => printing.paper.map(|paper| match paper { Paper::A4 => "A4", Paper::Letter => "letter" }),
        fonts => fonts.collect_vec(),
        drawings => Value::from_safe_string(drawings),
        cell => context! { width => cell.width as i32, height => cell.height as i32, view_box => cell.view_box() },
        width => (grid.columns as f32 * grid.width) as i32,
        height => (ROWS as f32 * grid.height) as i32,
        across => grid.cuts(grid.columns, grid.width),
        down => grid.cuts(ROWS, grid.height),
    }
}
