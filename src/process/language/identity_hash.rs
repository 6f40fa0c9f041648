//! Finds Java programs whose output could differ between a new JVM and a used one.
//!
//! An object with no `hashCode` of its own gets an identity hash, which is the same in every new JVM
//! but not in a used one. The order of `Set.of` and `Map.of` changes with each JVM. A program that may
//! show either always runs cold. The test only reads the source's text, and in doubt it says yes.

use crate::process::pattern::regex;

/// Matches the ways to see a hash, and the hash tables whose key type is not written out.
const ALWAYS: &str = concat!(
    r"identityHashCode|(?:Identity|Weak)HashMap|(?:\.|::)\s*(?:hash|hashCode|deepHashCode)\b",
    r"|\b(?:Set|Map)\s*\.\s*(?:<[^(]*>\s*)?(?:of|ofEntries|copyOf)\b",
    r"|\bto(?:Unmodifiable|Concurrent)?(?:Set|Map)\b|groupingBy|newKeySet",
);
const TABLE: &str = r"\b(?:(?:Concurrent)?HashMap|HashSet|Hashtable)\b";
/// Matches the declared type of a table, and captures the type of its keys.
const KEYED: &str = r"\b(?:Set|Map|HashSet|(?:Concurrent)?HashMap|Hashtable|Collection|Iterable)\s*<\s*((?:\w*List\s*<\s*)*[^\s,<>]+)";
/// Types whose hash follows from their value.
const VALUES: &str = "Integer Long Short Byte Character Boolean Double Float String BigInteger BigDecimal BitSet \
                      int long short byte char boolean double float";

pub(super) fn may_show_identity_hashes(source: &str) -> bool {
    let has = |pattern: &str| regex(pattern).is_match(source);
    // The key type is not written in a raw type, a constructor reference, an inline copy or a `var`.
    let is_untyped = || {
        has(&format!(r"{TABLE}\s*(?:\(|::)"))
            || has(&format!(r"[^=\s]\s*new\s+[\w.]*{TABLE}\s*<\s*>\s*\(\s*[^\s)]"))
            || has(&format!(r"\bvar\b[^;]*{TABLE}\s*<\s*>"))
    };
    let has_other_keys =
        || regex(KEYED).captures_iter(source).any(|table| !is_hashed_by_value(&table[1], source));
    has(ALWAYS) || has(TABLE) && (is_untyped() || has_other_keys())
}

/// `key` may be the end of a list's type, as in `List<Integer`.
fn is_hashed_by_value(key: &str, source: &str) -> bool {
    let key = key.rsplit('<').next().unwrap_or(key).trim();
    let is_a_value = |name: &str| VALUES.split_whitespace().any(|value| value == name);
    let name = regex_lite::escape(key);
    let record = regex(&format!(r"\brecord\s+{name}\s*\(([^)]*)\)")).captures(source);
    let is_a_record_of_values = record.is_some_and(|record| {
        let mut components =
            record[1].split(',').map(|component| component.split_whitespace().next());
        components.all(|kind| kind.is_some_and(is_a_value)) && !record[1].contains('[')
    });
    // The body ends at the next class. If its `hashCode` called another, `ALWAYS` would have matched.
    let class = regex(&format!(r"\bclass\s+{name}\b")).find(source);
    let body = class.and_then(|class| source[class.end()..].split("class ").next());
    is_a_value(key)
        || is_a_record_of_values
        || body.is_some_and(|body| body.contains("int hashCode()"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tables_of_values_show_no_identity_hash() {
        for source in [
            "int[] seen; List<Node> nodes; TreeSet<Node> open; LinkedHashSet<Node> done;",
            "import java.util.HashMap; Map<String, List<Node>> byName = new HashMap<>(other);",
            "Set<List<Integer>> seen = new HashSet<>(); m.computeIfAbsent(k, k -> new HashSet<>());",
            "record Cell(int x, int y) {} Set<Cell> seen = new HashSet<>();",
            "class P { public int hashCode() { return 31 * x + y; } } HashSet<P> seen;",
        ] {
            assert!(!may_show_identity_hashes(source), "{source}");
        }
    }

    #[test]
    fn any_other_table_may() {
        for source in [
            "enum D { A } Set<D> all = new HashSet<>();",
            "Map<int[], Integer> seen = new HashMap<>();",
            "Set<List<Node>> paths = new HashSet<>();",
            "record Step(D way, int far) {} Set<Step> seen = new HashSet<>();",
            "class Node {} class P { public int hashCode() { return 1; } } HashSet<Node> seen;",
            "for (Node node : new HashSet<>(nodes))",
            "var seen = new HashSet<>(nodes);",
            "Set seen = new HashSet();",
            "nodes.stream().collect(Collectors.toSet());",
            "for (int n : Set.of(1, 2, 3))",
            "node.hashCode() % 2",
        ] {
            assert!(may_show_identity_hashes(source), "{source}");
        }
    }
}
