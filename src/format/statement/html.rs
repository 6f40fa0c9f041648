//! Writes a saved page as Markdown, with its formulas as LaTeX between dollar signs.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

/// Elements with no end tag.
const VOID: [&str; 8] = ["br", "hr", "img", "input", "meta", "link", "source", "wbr"];
/// Elements whose text is no part of the statement. `s` and `del` hold what was corrected.
const HIDDEN: [&str; 9] =
    ["script", "style", "title", "button", "nav", "textarea", "s", "del", "mrow"];
/// A page that is saved from a browser has each formula as it is drawn too, and buttons to copy samples.
const HIDDEN_CLASSES: [&str; 5] =
    ["katex-html", "MathJax", "MathJax_Preview", "btn-copy", "div-btn-copy"];

struct OpenElement {
    name: String,
    is_hidden: bool,
    closing_mark: &'static str,
}

pub(super) fn as_markdown(page: &str) -> String {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let (mut text, mut open) = (String::new(), Vec::<OpenElement>::new());
    for Ok(token) in Tokenizer::new_with_emitter(page, emitter) {
        let is_in = |name: &str| open.iter().rev().take(32).any(|element| element.name == name);
        let is_hidden = open.last().is_some_and(|element| element.is_hidden);
        match token {
            Token::StartTag(tag) => {
                let name = String::from_utf8_lossy(&tag.name).into_owned();
                let attribute = |key: &str| {
                    tag.attributes.get(key.as_bytes()).map(|value| String::from_utf8_lossy(value))
                };
                // MathJax keeps a formula's source in a script.
                let is_a_formula =
                    attribute("type").is_some_and(|kind| kind.starts_with("math/tex"));
                let is_hidden = is_hidden || is_marked_hidden(&name, &tag) && !is_a_formula;
                let (opening_mark, closing_mark) = match &name[..] {
                    _ if is_hidden => ("", ""),
                    "annotation" | "script" if is_in("var") => ("", ""),
                    "li" | "div" if is_in("pre") => ("", "\n"),
                    "code" if is_in("pre") => ("", ""),
                    name => marks(name),
                };
                text += opening_mark;
                if !VOID.contains(&&name[..]) && !tag.self_closing {
                    open.push(OpenElement { name, is_hidden, closing_mark });
                }
            }
            Token::EndTag(tag) => {
                let nearest = open
                    .iter()
                    .rev()
                    .take(32)
                    .position(|element| element.name.as_bytes() == &tag.name[..]);
                let closed = open.drain(nearest.map_or(open.len(), |back| open.len() - 1 - back)..);
                text.extend(closed.rev().map(|element| element.closing_mark));
            }
            Token::String(words) if !is_hidden => {
                let words = String::from_utf8_lossy(&words);
                text += &if is_in("pre") {
                    words.into_owned()
                } else {
                    words.replace(['\r', '\n'], " ")
                };
            }
            _ => {}
        }
    }
    text
}

fn is_marked_hidden(name: &str, tag: &StartTag<()>) -> bool {
    let classes = tag.attributes.get(&b"class"[..]).map(|classes| String::from_utf8_lossy(classes));
    let has_a_hidden_class = classes
        .is_some_and(|classes| classes.split(' ').any(|class| HIDDEN_CLASSES.contains(&class)));
    HIDDEN.contains(&name) || has_a_hidden_class
}

/// What is written before an element's text, and after it.
fn marks(element: &str) -> (&'static str, &'static str) {
    match element {
        "h1" | "h2" | "h3" | "h4" => ("\n## ", "\n"),
        "pre" => ("\n```\n", "\n```\n"),
        "li" => ("\n- ", "\n"),
        "var" | "annotation" | "script" => ("$", "$"),
        "code" | "tt" => ("`", "`"),
        "sup" => ("^{", "}"),
        "sub" => ("_{", "}"),
        // A picture may show a constraint, which must then stay open.
        "img" => ("(a picture)", ""),
        "br" => ("\n", ""),
        "p" | "div" | "section" | "tr" | "blockquote" | "ul" | "ol" => ("\n", "\n"),
        _ => ("", ""),
    }
}
