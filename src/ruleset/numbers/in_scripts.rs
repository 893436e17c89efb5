//! The whole numbers and the dice in a script, as rhai's own tokenizer finds them.

use rhai::{Engine, Position, Token};

use crate::dice::{Dice, dice_literals};
use crate::text::{Literal, Span};

/// The path of each starts with the function that it is in, if the script defines functions.
pub fn literals(engine: &Engine, script: &Span) -> Vec<Literal> {
    let (text, mut literals) = ([script.text()], Vec::new());
    let lines: Vec<usize> = [0].into_iter().chain(text[0].match_indices('\n').map(|(at, _)| at + 1)).collect();
    let rest = |position: Position| {
        let line = *lines.get(position.line()? - 1)?;
        let (column, _) = text[0][line..].char_indices().nth(position.position()? - 1)?;
        Some(script.slice(line + column..text[0].len()))
    };
    let (tokens, control) = engine.lex(&text);
    let (mut function, mut previous) = (None, Token::EOF);
    // For each open brace, whether it is the `${` of a string.
    let mut braces = Vec::new();
    for (token, position) in tokens.take_while(|(token, _)| *token != Token::EOF) {
        let found = match &token {
            Token::IntegerConstant(value) => rest(position).map(|rest| vec![integer(&rest, *value)]),
            Token::StringConstant(words) => rest(position).and_then(|rest| dice(&rest, words)),
            _ => None,
        };
        literals.extend(
            found.into_iter().flatten().map(|it| function.iter().fold(it, |it, name: &String| it.inside(name))),
        );
        match &token {
            Token::Identifier(name) if previous == Token::Fn => function = Some(name.to_string()),
            Token::LeftBrace | Token::MapStart => braces.push(matches!(previous, Token::InterpolatedString(_))),
            Token::RightBrace => control.borrow_mut().is_within_text = braces.pop() == Some(true),
            _ => {}
        }
        previous = token;
    }
    literals
}

/// The number at the start of `rest`, which may be written as `-1`, `1_000` or `0xff`.
fn integer(rest: &Span, value: i64) -> Literal {
    let is_past = |&(at, letter): &(usize, char)| at > 0 && !letter.is_ascii_alphanumeric() && letter != '_';
    let end = rest.text().char_indices().find(is_past).map_or(rest.text().len(), |(at, _)| at);
    Literal::new(rest.slice(0..end), value)
}

/// The numbers of a string such as `"2d6"` at the start of `rest`.
fn dice(rest: &Span, words: &str) -> Option<Vec<Literal>> {
    let is_dice = words.contains(['d', 'D']) && Dice::parse(words).is_ok();
    let is_as_written = rest.text().strip_prefix('"')?.starts_with(words);
    let literals = (is_dice && is_as_written).then(|| dice_literals(&rest.slice(1..1 + words.len())))?;
    Some(literals.into_iter().map(|it| it.inside("dice")).collect())
}
