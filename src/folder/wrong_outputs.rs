//! Outputs that are plainly wrong, to show a checker before it is believed.

use crate::text;

/// No answer at all. A checker may crash on these, which says nothing of whether it checks.
pub(super) const SHAPELESS: [&[u8]; 2] = [b"", b"?! this is no answer\n"];

/// `answer` with its numbers and its letters changed, in several ways that keep its shape. Few problems
/// accept any of them, and none that is worth checking accepts them all.
pub(super) fn distortions(input: &[u8], answer: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let last_of_the_input = text::tokens(input).filter_map(number).last().unwrap_or(1);
    let changes: [Box<dyn Fn(i64) -> i64>; 5] = [
        Box::new(|own| own.saturating_add(1)),
        Box::new(|_| 0),
        Box::new(|own| -(own % 1000).abs() - 1),
        Box::new(|own| 987_654_321 - (own % 1000).abs()),
        Box::new(move |_| last_of_the_input),
    ];
    changes.into_iter().enumerate().map(move |(round, change)| {
        let distorted = |piece: &[u8]| match number(piece) {
            Some(own) => change(own).to_string().into_bytes(),
            None if piece[0].is_ascii_whitespace() => piece.to_vec(),
            None => piece
                .iter()
                .map(|&letter| next_letter(letter))
                .collect::<Vec<_>>()
                .repeat(1 + round % 2),
        };
        let pieces = answer.chunk_by(|a, b| a.is_ascii_whitespace() == b.is_ascii_whitespace());
        pieces.flat_map(distorted).collect()
    })
}

/// A decimal counts as its whole part.
fn number(token: &[u8]) -> Option<i64> {
    text::number(token).map(|number| number as i64)
}

fn next_letter(letter: u8) -> u8 {
    let next = letter.wrapping_add(1);
    if next.is_ascii_alphanumeric() { next } else { b'a' }
}

#[cfg(test)]
#[test]
fn a_distortion_keeps_the_shape_of_the_answer() {
    let all: Vec<Vec<u8>> = distortions(b"2\n7 9\n", b"YES\n1 2.5\n").collect();
    let wanted = [
        "ZFT\n2 3\n",
        "ZFTZFT\n0 0\n",
        "ZFT\n-2 -3\n",
        "ZFTZFT\n987654320 987654319\n",
        "ZFT\n9 9\n",
    ];
    assert_eq!(all, wanted.map(str::as_bytes));
}
