//! The child's side: past the checks that its parent has already made, to the one that it is to serve.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Write};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::parent_id;
use std::time::Duration;
use std::{env, process, thread};

use jzon::JsonValue;

use super::message::{CHILD_OF, Word, case_from_json};
use super::past;
use crate::Error;
use crate::engine::Halt;
use crate::library::in_process::system;
use crate::library::twins::case::Case;
use crate::library::twins::outcome::{Checked, FastReply};

/// How often a child looks whether its parent is still there.
const POLL: Duration = Duration::from_millis(200);

thread_local! {
    static PARENT: RefCell<Option<Parent>> = const { RefCell::new(None) };
    static IS_SERVING: Cell<bool> = const { Cell::new(false) };
}

/// What is to become of a check.
pub(in crate::library::twins) enum Role {
    Make,
    /// The parent has made it, with this result.
    Recall(Result<Checked, Error>),
    Serve(Parent),
}

pub(in crate::library::twins) struct Parent {
    socket: BufReader<UnixStream>,
    past: VecDeque<JsonValue>,
    /// Where in the source its check is made.
    site: String,
}

/// The name of the thread that is to serve, if this process is a child. Its own children inherit the variable.
pub(super) fn serving_thread() -> Option<String> {
    let value = env::var(CHILD_OF).ok()?;
    let (parent, thread) = value.split_once(' ')?;
    (parent.parse() == Ok(parent_id())).then(|| thread.to_owned())
}

/// The role of the check that this thread is about to make at `site`.
pub(in crate::library::twins) fn role(site: &str) -> Role {
    // A twin may make a check of its own.
    if IS_SERVING.get()
        || serving_thread().is_none_or(|name| thread::current().name() != Some(&name))
    {
        return Role::Make;
    }
    let mut parent =
        PARENT.take().or_else(Parent::connect).unwrap_or_else(|| leave("it lost its parent"));
    match parent.past.pop_front().as_ref().and_then(past::from_json) {
        Some(result) => {
            PARENT.set(Some(parent));
            Role::Recall(result)
        }
        None if parent.site == site => Role::Serve(parent),
        None => {
            leave(&format!("it came to the check at {site}, and not to the one at {}", parent.site))
        }
    }
}

/// No destructor runs, since one could delete a file that the parent's test still uses.
fn leave(cause: &str) -> ! {
    _ = writeln!(io::stderr(), "{cause}");
    process::exit(1)
}

impl Parent {
    fn connect() -> Option<Parent> {
        let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned().ok()?);
        system::detach_stdin();
        let mut parent =
            Parent { socket: BufReader::new(socket), past: VecDeque::new(), site: String::new() };
        parent.say(&Word::Ready)?;
        let briefing = parent.hear()?;
        let (past, site) = (briefing[0].members().cloned().collect(), briefing[1].as_str()?.into());
        Some(Parent { past, site, ..parent })
    }

    fn hear(&mut self) -> Option<JsonValue> {
        let mut line = String::new();
        self.socket.read_line(&mut line).ok()?;
        jzon::parse(&line).ok()
    }

    fn say(&self, word: &Word) -> Option<()> {
        self.socket.get_ref().write_all(format!("{}\n", word.to_json()).as_bytes()).ok()
    }

    /// Answers cases until the parent has no more. `answer` passes on the slow twin's text as soon as it
    /// has that, and then gives the fast twin's reply.
    pub fn serve(
        mut self,
        answer: impl Fn(&Case, &dyn Fn(String)) -> Result<FastReply, Halt>,
    ) -> ! {
        IS_SERVING.set(true);
        system::forgo_core_dumps();
        // A parent that is killed cannot end a child that hangs.
        let parent = parent_id();
        thread::spawn(move || {
            while parent_id() == parent {
                thread::sleep(POLL);
            }
            system::kill_group(process::id());
        });
        self.say(&Word::Ready);
        while let Some(case) = self.hear().as_ref().and_then(case_from_json) {
            let say_the_slow_answer = |text| _ = self.say(&Word::Answer(text, true));
            self.say(&match answer(&case, &say_the_slow_answer) {
                Ok(Ok((text, is_accepted))) => Word::Answer(text, is_accepted),
                Ok(Err(panic)) => Word::Panic(panic.crash_kind, panic.detail),
                Err(Halt::Skipped(_)) => Word::LeftOut,
                Err(halt) => Word::Fault(Error::from(halt).to_string()),
            });
        }
        process::exit(0)
    }
}
