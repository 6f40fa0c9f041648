//! Puts formulas together again, in text that was copied from a browser.
//!
//! There each formula, exponent and subscript starts a line. A subscript is followed by a line with a
//! zero-width space, which some editors drop. A line that goes on ends in a space.

use super::pattern::regex;

/// Whether the text has a subscript or an exponent on a line of its own.
pub(super) fn is_a_copy(text: &str) -> bool {
    regex!("\n\u{200b}\n|[≤<×][−-]?10 ?\n[0-9]+\n|[A-Za-z] \n[i1]\n\t?\n ").is_match(text)
}

/// For a section with no format. In a format, `N`, `Q` on two lines could pass for a power.
pub(super) fn with_powers(text: &str) -> String {
    let text =
        regex!("([0-9A-Za-z)]) \n([^\n ]{1,12})\n ( ?[^\n]|\n)").replace_all(text, "$1^{$2} $3");
    let of_ten = regex!("([≤<×− ]10)\n(−?[0-9]{1,2})\n");
    of_ten.replace_all(&text.replace("} \n", "}\n"), "$1^{$2}").into_owned()
}

/// Subscripts may be nested, so this goes on while it finds any.
pub(super) fn with_subscripts(text: &str) -> String {
    let sum = regex!(
        "(?m)^([a-z]=[^\n]+)\n∑\n([^\n]+)\n\u{200b}?\n ?|∑ ?\n([a-z]=[^\n]+)\n([^\n]+)\n\u{200b}?\n ?"
    );
    let subscript =
        regex!("([A-Za-z′]) ?\n([^\n ]+)\n[\u{200b}\t]\n ?|([A-Za-z′]) \n([^\n ]+)\n\n ");
    let power_of_two = regex!("(?m)^2 \n([^\n ]+)\n ([^\n]*\n\u{200b})");
    let mut text = sum.replace_all(text, "sum_{$1$3}^{$2$4}").into_owned();
    text = power_of_two.replace_all(&text, "2^{$1}$2").into_owned();
    for _ in 0..3 {
        text = subscript.replace_all(&text, "$1${3}_{$2$4}").into_owned();
    }
    // A fraction has its denominator first.
    let fraction = regex!(" \n([^\n ]+)\n([^\n ]+)\n\u{200b}\n ?");
    let text = fraction.replace_all(&text, "(($2)/($1))");
    // The stroke of ≠ is a character of its own, on its own line. It may be lost, but that line stays.
    let text = regex!(" ?\n[\u{e020}\u{338}]?\n=|[\u{e020}\u{338}]=").replace_all(&text, "≠");
    text.replace('′', "'")
}

pub(super) fn with_whole_lines(text: &str) -> String {
    regex!("([^\n ]) +\n").replace_all(text, "$1 ").into_owned()
}
