//! Cards for Tabletop Simulator: sheets of faces, their backs, and a saved object with a deck for each pile.
//! The format is at <https://kb.tabletopsimulator.com/custom-content/save-file-format/>.

use itertools::Itertools;
use serde_json::{Map, Value, json};

use super::canvas::CARD;
use super::images::{File, tiled, warn_of_missing_letters};
use super::set::{Card, CardSet};
use crate::text::{Problem, Problems};

const MOST_COLUMNS: usize = 10;
const MOST_ROWS: usize = 7;
const FEWEST_A_SIDE: usize = 2;
const MOST_PIXELS_A_SIDE: f32 = 4096.0;
const PIXELS_OF_A_CARD: [u32; 2] = [744, 1039];

/// A card, where the game finds its face.
struct Placed<'a> {
    card: &'a Card,
    /// The number of its sheet, from 1.
    sheet: usize,
    slot: usize,
}

/// `folder` is where the images will be, in full: the saved object is read from elsewhere.
pub fn tabletop_files(set: &CardSet, name: &str, folder: &str, warnings: &mut Problems) -> Result<Vec<File>, Problem> {
    warn_of_missing_letters(set, warnings);
    let address = |file: &str| format!("file:///{}/{file}", folder.replace('\\', "/").trim_matches('/'));
    let (mut files, mut sheets, mut placed) = (Vec::new(), Vec::new(), Vec::new());
    // The cards of a sheet share a back.
    for (at, back) in set.backs.iter().enumerate() {
        let back_file = format!("back-{}.png", at + 1);
        for cards in set.cards.iter().filter(|card| card.back == at).collect_vec().chunks(MOST_COLUMNS * MOST_ROWS) {
            let (sheet, [columns, rows]) = (sheets.len() + 1, grid(cards.len()));
            let scale = MOST_PIXELS_A_SIDE / (columns as f32 * CARD.width).max(rows as f32 * CARD.height);
            let size = [CARD.width, CARD.height].map(|length| (length * scale) as u32).min(PIXELS_OF_A_CARD);
            let (name, fronts) = (format!("faces-{sheet}.png"), cards.iter().map(|card| &card.front).collect_vec());
            sheets.push(json!({
                "FaceURL": address(&name),
                "BackURL": address(&back_file),
                "NumWidth": columns,
                "NumHeight": rows,
                // Otherwise the sheet's last slot is what others see of a card in a hand.
                "BackIsHidden": true,
                "UniqueBack": false,
            }));
            files.push(File { name, bytes: tiled(&fronts, CARD, size, [columns as u32, rows as u32])? });
            placed.extend(cards.iter().enumerate().map(|(slot, card)| Placed { card, sheet, slot }));
        }
        files.push(File { name: back_file, bytes: tiled(&[back], CARD, PIXELS_OF_A_CARD, [1, 1])? });
    }
    let decks = set.piles.iter().enumerate().map(|(pile, title)| {
        let cards = placed.iter().filter(|it| it.card.pile == pile);
        deck(title, pile, &cards.flat_map(|it| std::iter::repeat_n(it, it.card.copies)).collect_vec(), &sheets)
    });
    let saved = json!({ "SaveName": set.title, "ObjectStates": decks.collect_vec() });
    files.push(File { name: format!("{name}.json"), bytes: format!("{saved:#}\n").into_bytes() });
    Ok(files)
}

fn grid(cards: usize) -> [usize; 2] {
    let rows = cards.div_ceil(MOST_COLUMNS).max(FEWEST_A_SIDE);
    [cards.div_ceil(rows).max(FEWEST_A_SIDE), rows]
}

fn deck(title: &str, pile: usize, cards: &[&Placed], sheets: &[Value]) -> Value {
    // Face down, in rows of eight.
    let transform = json!({
        "posX": 3.0 * (pile % 8) as f64, "posY": 1.0, "posZ": -4.0 * (pile / 8) as f64,
        "rotX": 0.0, "rotY": 180.0, "rotZ": 180.0,
        "scaleX": 1.0, "scaleY": 1.0, "scaleZ": 1.0,
    });
    let id = |it: &Placed| 100 * it.sheet + it.slot;
    let sheets_of = |cards: &[&Placed]| -> Map<String, Value> {
        cards.iter().map(|it| (it.sheet.to_string(), sheets[it.sheet - 1].clone())).collect()
    };
    let card = |&it: &&Placed| {
        json!({
            "Name": "Card",
            "Nickname": it.card.name,
            "Transform": transform,
            "CardID": id(it),
            "CustomDeck": sheets_of(&[it]),
            "Hands": true,
        })
    };
    // The game has no deck of one.
    if let [only] = cards {
        return card(only);
    }
    json!({
        "Name": "DeckCustom",
        "Nickname": title,
        "Transform": transform,
        "DeckIDs": cards.iter().map(|it| id(it)).collect_vec(),
        "CustomDeck": sheets_of(cards),
        "ContainedObjects": cards.iter().map(card).collect_vec(),
    })
}
