//! The constants in programs' sources. A bug often lies right at one of them.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex_lite::Regex;

/// A source with more of either has a table in it, and only the first count.
const MOST_OF_A_SOURCE: usize = 100;
/// Small values come up by themselves.
const LEAST_NUMBER: i128 = 5;

/// `100`, `0x3f` and `2e5`, each perhaps raised or shifted, and then moved: `10**9 + 7`, `1LL << 60`.
static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?i)\b(0x[0-9a-f]+|\d[\d_']*(?:\.\d*)?(?:e\d+)?)[ul]*(?:\s*(\*\*|<<)\s*(\d+))?(?:\)?\s*([+-])\s*(\d+)\b)?";
    Regex::new(pattern).expect("the pattern is valid")
});
static QUOTED: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#""([^"\n]*)"|'([^'\n]*)'"#).expect("the pattern is valid"));
/// The ends of the integer types, by the names that languages give them.
const NAMED: [(&str, i128); 4] = [
    ("INT_M", i32::MAX as i128),
    ("Integer.M", i32::MAX as i128),
    ("i32::M", i32::MAX as i128),
    ("SHRT_M", i16::MAX as i128),
];

#[derive(Default)]
pub(crate) struct Dictionary {
    /// Without their signs, and in order.
    pub(super) numbers: Vec<i128>,
    pub(super) words: Vec<Vec<u8>>,
}

impl Dictionary {
    pub fn of<'a>(sources: impl IntoIterator<Item = &'a str>) -> Dictionary {
        let (mut numbers, mut words) = (BTreeSet::new(), BTreeSet::new());
        for source in sources {
            numbers.extend(numbers_in(source).take(MOST_OF_A_SOURCE));
            words.extend(words_in(source).take(MOST_OF_A_SOURCE));
        }
        Dictionary { numbers: Vec::from_iter(numbers), words: Vec::from_iter(words) }
    }

    /// Those that a list could be as long as.
    pub fn lengths_up_to(&self, most: usize) -> Vec<usize> {
        let lengths = self.numbers.iter().filter_map(|&number| usize::try_from(number).ok());
        lengths.take_while(|&length| length <= most).collect()
    }
}

fn numbers_in(source: &str) -> impl Iterator<Item = i128> {
    let value = |found: regex_lite::Captures<'_>| {
        let part = |group| found.get(group).map(|part| part.as_str());
        let digits = part(1)?.replace(['_', '\''], "").to_lowercase();
        let base = match digits.strip_prefix("0x") {
            Some(hexadecimal) => i128::from_str_radix(hexadecimal, 16).ok()?,
            None => digits.parse().ok().or_else(|| Some(digits.parse::<f64>().ok()? as i128))?,
        };
        let raised = match (part(2), part(3).and_then(|exponent| exponent.parse().ok())) {
            (Some("**"), Some(exponent)) => base.checked_pow(exponent)?,
            (_, Some(exponent)) => base.checked_mul(2_i128.checked_pow(exponent)?)?,
            _ => base,
        };
        let step: i128 = part(5).map_or(Some(0), |step| step.parse().ok())?;
        raised.checked_add(if part(4) == Some("-") { -step } else { step })
    };
    let named = NAMED.iter().filter(|(name, _)| source.contains(name)).map(|(_, value)| *value);
    let numbers = named.chain(NUMBER.captures_iter(source).filter_map(value));
    numbers.filter(|number| (LEAST_NUMBER..1 << 100).contains(number))
}

fn words_in(source: &str) -> impl Iterator<Item = Vec<u8>> {
    let inside =
        |found: regex_lite::Match<'_>| found.as_str().as_bytes()[1..found.len() - 1].to_vec();
    let is_a_word =
        |word: &Vec<u8>| (1..=30).contains(&word.len()) && word.iter().all(u8::is_ascii_graphic);
    QUOTED.find_iter(source).map(inside).filter(is_a_word)
}

#[cfg(test)]
#[test]
fn constants_are_read_as_each_language_writes_them() {
    let source = "M = 10**9 + 7; int a[2e5], b = 0x3f, c = (1LL << 40) - 1, d = 1'000, x99 = 2;\n\
                  if (s == \"ARC\" || c == '#') puts(\"two words\"); best = Integer.MIN_VALUE;";
    let Dictionary { numbers, words } = Dictionary::of([source]);
    assert_eq!(numbers, [63, 1000, 200_000, 1_000_000_007, i32::MAX.into(), (1 << 40) - 1]);
    assert_eq!(words, [&b"#"[..], b"ARC"]);
}
