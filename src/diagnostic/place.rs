//! From a slice of the input to its line, its column and the text around it.

use std::ops::Range;

use super::Diagnostic;
use crate::text;

/// Bytes kept on each side of the marked text, so that a huge line costs little.
const MARGIN: usize = 60;
const MAX_MARK_BYTES: usize = 200;

/// A slice of the input, remembered by its addresses so that it borrows nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spot {
    address: usize,
    length: usize,
}

impl Spot {
    pub fn of(slice: &str) -> Self {
        Self { address: slice.as_ptr().addr(), length: slice.len() }
    }
}

/// Where a diagnostic points.
#[derive(Clone, Debug)]
pub(super) enum Place {
    Nowhere,
    /// A slice whose line is not known yet. It spares every parser from carrying offsets.
    Slice(Spot),
    Found(Excerpt),
}

impl Place {
    pub(super) fn range_in(&self, whole: &str) -> Option<Range<usize>> {
        let Self::Slice(spot) = self else { return None };
        let start = spot.address.checked_sub(whole.as_ptr().addr())?;
        let range = start..start + spot.length;
        whole.get(range.clone()).map(|_| range)
    }

    pub(super) fn is_within(&self, whole: &str) -> bool {
        self.range_in(whole).is_some()
    }
}

/// The part of a line that a diagnostic is about, with the text on either side.
#[derive(Clone, Debug)]
pub struct Excerpt {
    pub line: u64,
    pub column: u64,
    pub before: String,
    pub marked: String,
    pub after: String,
}

/// Finds places in one text. It walks from the last place found, so places in order cost one pass.
pub struct Locator<'a> {
    text: &'a str,
    first: (u64, u64),
    offset: usize,
    line_start: usize,
    line: u64,
    column: u64,
}

impl<'a> Locator<'a> {
    /// `text` begins at this line and column of its file.
    pub fn new(text: &'a str, line: u64, column: u64) -> Self {
        Self { text, first: (line, column), offset: 0, line_start: 0, line, column }
    }

    /// The line and column of the byte at `offset`.
    pub fn advance_to(&mut self, offset: usize) -> (u64, u64) {
        if offset < self.offset {
            *self = Self::new(self.text, self.first.0, self.first.1);
        }
        let mut passed = &self.text[self.offset..offset];
        let last_end = match passed.as_bytes() {
            [before @ .., b'\n'] => Some(before.len()),
            bytes => memchr::memrchr(b'\n', bytes),
        };
        if let Some(last_end) = last_end {
            self.line += text::count_line_ends(passed);
            self.line_start = self.offset + last_end + 1;
            self.column = 1;
            passed = &passed[last_end + 1..];
        }
        self.column += passed.chars().count() as u64;
        self.offset = offset;
        (self.line, self.column)
    }

    /// Turns the slice that `diagnostic` points at into an [`Excerpt`].
    pub fn locate(&mut self, diagnostic: &mut Diagnostic) {
        let place = &mut diagnostic.0.place;
        match place.range_in(self.text) {
            Some(range) => *place = Place::Found(self.excerpt(range)),
            None if matches!(place, Place::Slice(_)) => *place = Place::Nowhere,
            None => {}
        }
    }

    fn excerpt(&mut self, range: Range<usize>) -> Excerpt {
        let (line, column) = self.advance_to(range.start);
        let text = self.text;
        let shown_from =
            text.ceil_char_boundary(range.start.saturating_sub(MARGIN).max(self.line_start));
        let mark_end = text.floor_char_boundary(range.end.min(range.start + MAX_MARK_BYTES));
        let window_end = text.floor_char_boundary(mark_end + MARGIN);
        let (rest_of_line, _) = text::split_line(&text[range.start..window_end]);
        let (marked, after) = rest_of_line.split_at(rest_of_line.len().min(mark_end - range.start));
        let goes_on =
            !matches!(text.as_bytes().get(range.start + rest_of_line.len()), None | Some(b'\n'));
        let dots = |is_cut: bool| if is_cut { "..." } else { "" };
        Excerpt {
            line,
            column,
            before: format!(
                "{}{}",
                dots(shown_from > self.line_start),
                &text[shown_from..range.start]
            ),
            marked: marked.to_owned(),
            after: format!("{after}{}", dots(goes_on)),
        }
    }
}
