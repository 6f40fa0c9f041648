//! The grammar of an input: which lines it has, and which numbers say how many.
//!
//! A grammar is a list of parts. For a number of tests, each with an array after its length, it is:
//!
//! ```text
//! Fields(1)                  T
//! Repeat by field 0
//!     Fields(1)              N
//!     List by field 1        a1 … aN
//! ```

use super::tokenized::Tokenized;

/// A block has no more parts than fit in one hexadecimal digit of a [`PartId`].
pub(super) const MOST_PARTS: usize = 15;
/// The most tokens on a line of fields.
pub(super) const MOST_FIELDS: usize = 12;

/// The path to a part, a hexadecimal digit for each level.
pub(super) type PartId = u32;

/// One line of an input, or a block of lines that is repeated.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Part {
    /// `N M`: a line of so many tokens, each with the number of its letters if that is counted.
    Fields(Vec<Option<Amount>>),
    /// `a1 … aN`, after `lead` fields on the same line.
    List {
        lead: usize,
        length: Amount,
    },
    /// `1 x` or `2`: a line whose first token decides how many follow.
    Tagged,
    /// Any line.
    Free,
    /// The line that ends the input, such as `0 0`.
    Sentinel,
    Repeat {
        times: Times,
        body: Vec<Part>,
    },
}

/// How often a block is repeated.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Times {
    Counted(Amount),
    UpToSentinel,
    ToTheEnd,
}

/// `factor` × (a field + `offset`): `N`, `N - 1` or `2N`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Amount {
    /// Its place among the fields that are in scope.
    pub field: usize,
    pub offset: i8,
    pub factor: u8,
}

impl Amount {
    /// What it comes to, if its field is `token`.
    pub fn of(self, input: &Tokenized, token: usize) -> Option<usize> {
        let number = usize::try_from(input.number(token)?).ok()?;
        number.checked_add_signed(self.offset.into())?.checked_mul(self.factor.into())
    }
}

impl Part {
    pub fn is_counted_by(&self, field: usize) -> bool {
        match self {
            Part::Fields(lengths) => lengths.iter().flatten().any(|length| length.field == field),
            Part::List { length: amount, .. }
            | Part::Repeat { times: Times::Counted(amount), .. } => amount.field == field,
            _ => false,
        }
    }
}

/// The grammar that every text fits.
pub(super) fn any_lines() -> Vec<Part> {
    vec![Part::Repeat { times: Times::ToTheEnd, body: vec![Part::Free] }]
}
