//! What a parent and its child say to each other.

use jzon::{JsonValue, array};

use crate::library::twins::case::Case;
use crate::library::type_graph::Reading;

/// In a child, its parent's process id and the name of the thread that makes the check.
pub(super) const CHILD_OF: &str = "TWINSOLVE_CHILD_OF";

/// A child's first word on a case is the slow twin's, and its second is the fast twin's.
pub(super) enum Word {
    /// It has come to the check.
    Ready,
    LeftOut,
    /// A fault of the set-up.
    Fault(String),
    /// An answer's `Debug` text, and whether it is accepted.
    Answer(String, bool),
    /// A panic's site and its message.
    Panic(String, String),
}

impl Word {
    pub fn to_json(&self) -> JsonValue {
        match self {
            Word::Ready => array!["ready"],
            Word::LeftOut => array!["left out"],
            Word::Fault(message) => array!["fault", &**message],
            Word::Answer(text, is_accepted) => array!["answer", &**text, *is_accepted],
            Word::Panic(site, message) => array!["panic", &**site, &**message],
        }
    }

    pub fn from_json(json: &JsonValue) -> Option<Word> {
        let text = |place: usize| json[place].as_str().map(str::to_owned);
        Some(match json[0].as_str()? {
            "ready" => Word::Ready,
            "left out" => Word::LeftOut,
            "fault" => Word::Fault(text(1)?),
            "answer" => Word::Answer(text(1)?, json[2].as_bool()?),
            "panic" => Word::Panic(text(1)?, text(2)?),
            _ => return None,
        })
    }
}

/// All that it takes to build the value again, and to show it.
pub(super) fn case_to_json(case: &Case) -> JsonValue {
    let bytes = String::from_iter(case.bytes.iter().copied().map(char::from));
    array![bytes, case.reading == Reading::TakeRest, case.example, &*case.text]
}

pub(super) fn case_from_json(json: &JsonValue) -> Option<Case> {
    Some(Case {
        bytes: json[0].as_str()?.chars().map(|byte| byte as u8).collect(),
        reading: if json[1].as_bool()? { Reading::TakeRest } else { Reading::Arbitrary },
        example: json[2].as_u64().map(|nth| nth as usize),
        text: json[3].as_str()?.into(),
        ..Case::default()
    })
}
