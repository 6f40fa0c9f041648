//! What `Check` and `twins` share, as both call a user's functions in this process.

mod environment;
mod fatal;
mod filter;
mod guard;
mod report;
mod settings;
#[cfg(unix)]
mod signals;
#[cfg(not(unix))]
mod signals {
    pub fn meaning(_: u8) -> &'static str {
        ""
    }

    pub fn install() {}
}
#[cfg(unix)]
pub(crate) mod system;
mod watch;

pub(crate) use fatal::tell;
pub(crate) use filter::Filter;
pub(crate) use guard::{Panic, guarded};
pub(crate) use report::{Report, side_by_side};
pub(crate) use settings::{Settings, settings_methods};
pub(crate) use watch::{Callee, Watch, answer_of};
#[cfg(unix)]
pub(crate) use {filter::LEFT_OUT, signals::meaning as meaning_of_signal, watch::locked};
