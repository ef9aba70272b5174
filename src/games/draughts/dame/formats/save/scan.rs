//! Sorts a save's tokens into its values, its labels and its turn.

use super::NUMBERS;
use super::tokens::{self, Token};
use crate::games::draughts::rules::Side;

/// The values of one save, a's first, and what its words say.
pub struct Scan<'a> {
    /// At most [`Scan::MAX_VALUES`].
    pub values: Vec<Token<'a>>,
    /// How many more there are.
    pub unkept: usize,
    pub turn: Option<Side>,
}

impl<'a> Scan<'a> {
    const MAX_VALUES: usize = 4 * NUMBERS;

    /// A side that is named between the two halves is a label, and so is the other side before the first.
    pub fn of(text: &'a str) -> Self {
        let mut tokens = tokens::of(text).peekable();
        let mut on_top = Vec::new();
        while let Some(side) = tokens.next_if(|token| token.side().is_some() && on_top.len() < 2) {
            on_top.push(side);
        }
        let (mut values, mut second_half) = (Vec::new(), None);
        let mut below = None;
        while let Some(token) = tokens.next_if(|_| values.len() < Self::MAX_VALUES) {
            let first_label = on_top.last().and_then(|label| label.side());
            match token.side() {
                Some(side) if tokens.peek().is_none() => below = Some((side, token)),
                Some(side)
                    if second_half.is_none()
                        && first_label != Some(side)
                        && (first_label.is_some() || token.is_a_label()) =>
                {
                    second_half = Some((side, values.len()));
                    on_top.pop();
                }
                _ => values.push(token),
            }
        }
        if let Some((Side::A, half)) = second_half {
            values.rotate_left(half);
        }
        on_top.retain(|token| !token.is_a_label());
        let turn = on_top.first().and_then(|token| token.side());
        // The turn may be said twice, but not in two ways.
        if let Some((side, token)) = below
            && turn == Some(side.other())
        {
            values.push(token);
        }
        Self { values, unkept: tokens.count(), turn: turn.or(below.map(|(side, _)| side)) }
    }
}

/// The last token of the first save in `text` and the first of the next, if there are two whole saves.
pub fn between_saves(text: &str) -> Option<[Token<'_>; 2]> {
    let mut tokens = tokens::of(text).peekable();
    let is_side = |token: &Token<'_>| token.side().is_some();
    let on_top: Vec<_> = std::iter::from_fn(|| tokens.next_if(is_side)).take(2).collect();
    let (mut values, mut labels, mut last) = (0, 0, None);
    while values < NUMBERS {
        let token = tokens.next()?;
        if is_side(&token) {
            labels += 1;
        } else {
            values += 1;
        }
        last = Some(token);
    }
    // The next save begins with as many sides as this one did, so any other is this one's turn.
    let between: Vec<_> = std::iter::from_fn(|| tokens.next_if(is_side)).take(3).collect();
    let has_turn_on_top = on_top.len() > labels;
    let ours = usize::from(!has_turn_on_top && between.len() > on_top.len());
    let next = between.get(ours).copied().or(tokens.peek().copied())?;
    tokens.filter(|token| !is_side(token)).nth(NUMBERS - 1)?;
    Some([between[..ours].last().copied().or(last)?, next])
}
