//! Writes a line of Markdown and LaTeX in the spec's notation: `$1 \leq N$` becomes `1<=N`.
//!
//! A command that is not known keeps its backslash, so that no grammar accepts it.

use super::pattern::regex;

/// What each command stands for. The names in a list have spaces between them.
const SYMBOLS: [(&str, &str); 24] = [
    ("le leq leqq leqslant", "<="),
    ("ge geq geqq geqslant", ">="),
    ("lt", "<"),
    ("gt", ">"),
    ("ne neq", "!="),
    ("times cdot", "*"),
    ("ldots dots cdots dotsc dotsb", "..."),
    ("vdots", "⋮"),
    ("in", " in "),
    ("notin", " not in "),
    ("not", " not"),
    ("mod bmod %", " % "),
    ("Rightarrow implies to rightarrow Longrightarrow", " implies "),
    ("lbrace {", "{"),
    ("rbrace }", "}"),
    ("lvert rvert vert |", "|"),
    ("lfloor", "floor("),
    ("lceil", "ceil("),
    ("rfloor rceil", ")"),
    ("min", "min"),
    ("max", "max"),
    ("gcd", "gcd"),
    ("quad qquad , ; : \\", " "),
    ("left right displaystyle textstyle limits big Big bigl bigr rm bf it !", ""),
];
/// Commands that only change how their argument looks.
const STYLES: &str = "mathrm text textrm operatorname mathit mathbf textbf boldsymbol underline";
/// Commands whose argument is not shown.
const SETTINGS: &str = "color textcolor hspace";
const DEEPEST_GROUP: usize = 20;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spacing {
    /// As in a format, where spaces part the words.
    Kept,
    /// As in a constraint, where `2 N` is `2N`.
    Dropped,
}

pub(super) fn plain(line: &str, spacing: Spacing) -> String {
    let line =
        regex!(r"<s>.*?</s>|</?(span|font|b|strong|em|br|p|li|ul|u|i)( +[a-z]+=[^<>]*)? */?>")
            .replace_all(line, "");
    let line = regex!(r"\\[()\[\]]|\$+").replace_all(&line, "$$");
    // Between two numbers, `**` is a power and no emphasis, and `x` is a product.
    let line = regex!(r"([0-9])(?:\*\*| \*\* )([0-9])").replace_all(&line, "$1^$2");
    let line = regex!(r"([0-9]) ?x ?(10\^)").replace_all(&line, "$1*$2");
    let mut text = String::new();
    // Prose and code alternate, and so do words and formulas within prose.
    for (place, part) in line.split('`').enumerate() {
        if place % 2 == 1 {
            text += &format!("\"{}\"", unescaped(&unescaped(part)));
            continue;
        }
        for (place, part) in unescaped(part).split('$').enumerate() {
            let is_a_formula = place % 2 == 1;
            let part = if is_a_formula {
                part.to_owned()
            } else {
                part.replace("**", "").replace("\\_", "_")
            };
            let part = regex!(r"\s*([_^])\s*").replace_all(&part, "$1");
            let spacing = if is_a_formula { spacing } else { Spacing::Kept };
            text += &with_plain_symbols(&commands(&mut &part[..], spacing, 0));
        }
    }
    let text = text.replace(" not=", "!=");
    let text = regex!(r"([A-Za-z])\[(\w+)\]\[(\w+)\]").replace_all(&text, "${1}_{$2,$3}");
    let text = regex!(r"([A-Za-z])\[([\w+-]+)\]").replace_all(&text, "${1}_{$2}");
    // In `A <= 10,100 <= B` the comma parts two chains.
    let without_commas = |found: &regex_lite::Captures<'_>| match found[1].contains(['<', '='])
        && found[4].contains('<')
    {
        true => found[0].to_owned(),
        false => found[1].to_owned() + &found[2].replace([',', '{', '}', ' '], "") + &found[4],
    };
    let thousands =
        regex!(r"((?:[<=]|between|and|は|以上) *-?)([0-9]{1,3}((?:,|\{,\}| +)[0-9]{3})+)\b( *<?)");
    let text = thousands.replace_all(&text, without_commas);
    // A comma or a sign is often left out on one side of the dots.
    let text = regex!(r"([,<+]) *\.\.\.? *([A-Za-z(])").replace_all(&text, "$1...$1$2");
    let text = regex!(r"([0-9}]) *\.\.\.? *([,<+])([^=])").replace_all(&text, "$1$2...$2$3");
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn unescaped(text: &str) -> String {
    let entities = [
        ("&lt;", "<"),
        ("&gt;", ">"),
        ("&le;", "≤"),
        ("&ge;", "≥"),
        ("&quot;", "\""),
        ("&nbsp;", " "),
        ("&amp;", "&"),
    ];
    entities.iter().fold(text.to_owned(), |text, (entity, symbol)| text.replace(entity, symbol))
}

fn with_plain_symbols(text: &str) -> String {
    let superscript = |found: &regex_lite::Captures<'_>| {
        let digit = |symbol| {
            "⁰¹²³⁴⁵⁶⁷⁸⁹"
                .chars()
                .position(|known| known == symbol)
                .map_or("-".to_owned(), |digit| digit.to_string())
        };
        format!("^{{{}}}", String::from_iter(found[0].chars().map(digit)))
    };
    let text = regex!("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+").replace_all(text, superscript);
    let mut plain = String::new();
    for symbol in text.chars() {
        match symbol {
            '≤' | '≦' | '⩽' => plain += "<=",
            '≥' | '≧' | '⩾' => plain += ">=",
            '≠' => plain += "!=",
            '⇒' | '⟹' => plain += " implies ",
            '∈' => plain += " in ",
            '…' | '⋯' => plain += "...",
            '×' | '⋅' | '·' | '∗' => plain.push('*'),
            '−' | '–' | '～' | '〜' => plain.push('-'),
            '∣' => plain.push('|'),
            '、' => plain.push(','),
            '。' => plain.push('.'),
            '“' | '”' => plain.push('"'),
            '’' => plain.push('\''),
            '\u{200b}' | '\u{feff}' => {}
            '！'..='｝' => plain.push(char::from((symbol as u32 - '！' as u32) as u8 + b'!')),
            _ => plain.push(symbol),
        }
    }
    plain
}

/// Translates `rest` up to the brace that closes the group in hand, or else to its end.
fn commands(rest: &mut &str, spacing: Spacing, depth: usize) -> String {
    let mut text = String::new();
    while let Some(symbol) = take_a_symbol(rest) {
        let parts_numbers = text.ends_with(|last: char| last.is_ascii_digit())
            && rest.starts_with(|next: char| next.is_ascii_digit());
        match symbol {
            '\\' if depth < DEEPEST_GROUP => text += &command(rest, spacing, depth + 1),
            '{' if depth < DEEPEST_GROUP && rest.contains('}') => {
                let is_a_style = rest.starts_with("\\rm");
                let inner = commands(rest, spacing, depth + 1);
                text += &if is_a_style { inner.trim().to_owned() } else { format!("{{{inner}}}") };
            }
            '}' if depth > 0 => break,
            '~' if spacing == Spacing::Dropped => text.push(' '),
            ' ' if spacing == Spacing::Dropped && !parts_numbers => {}
            _ => text.push(symbol),
        }
    }
    text
}

fn take_a_symbol(rest: &mut &str) -> Option<char> {
    let symbol = rest.chars().next()?;
    *rest = &rest[symbol.len_utf8()..];
    Some(symbol)
}

/// Translates the command whose backslash has just been read.
fn command(rest: &mut &str, spacing: Spacing, depth: usize) -> String {
    let letters = rest.bytes().take_while(u8::is_ascii_alphabetic).count();
    let (name, after) = rest.split_at(letters.max(rest.chars().next().map_or(0, char::len_utf8)));
    *rest = after;
    let is_among = |names: &str| names.split(' ').any(|known| known == name);
    let mut argument = |spacing| {
        *rest = rest.trim_start();
        match take_a_symbol(rest) {
            Some('{') => commands(rest, spacing, depth),
            other => String::from_iter(other),
        }
    };
    match name {
        " " => " ".to_owned(),
        "frac" | "dfrac" | "tfrac" => {
            let [above, below] = [argument(spacing), argument(spacing)];
            let is_a_sum =
                above.contains(['+', '-']) && !regex!(r"^\w*\*?\([^()]*\)$").is_match(&above);
            if is_a_sum { format!("(({above})/({below}))") } else { format!("({above}/({below}))") }
        }
        "texttt" | "mathtt" => format!("\"{}\"", argument(Spacing::Kept)),
        "sum" => if after.starts_with(['_', '\\']) { "sum" } else { "sum " }.to_owned(),
        _ if is_among(STYLES) || name == "rm" && after.starts_with('{') => argument(Spacing::Kept),
        _ if is_among(SETTINGS) => {
            argument(spacing);
            let is_a_colour = name != "hspace" && rest.starts_with('{');
            if is_a_colour {
                *rest = &rest[1..];
                commands(rest, spacing, depth)
            } else {
                " ".to_owned()
            }
        }
        _ => SYMBOLS
            .iter()
            .find(|(names, _)| is_among(names))
            .map_or(format!("\\{name} "), |(_, symbol)| (*symbol).to_owned()),
    }
}
