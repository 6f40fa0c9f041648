//! Stands in for `isolation` where there are no Unix sockets.

use std::time::Duration;

use super::case::Case;
use super::outcome::{Checked, FastReply};
use crate::Error;
use crate::engine::{Attempt, Halt};

pub(super) fn remember(_: &Result<Checked, Error>) {}

pub(super) enum Workers {}

impl Workers {
    pub fn new(_: &str, _: Duration, _: u64) -> Result<Workers, Error> {
        Err(Error::new("`isolate` only works on Unix"))
    }

    pub fn slow(&self, _: &Case, _: Attempt<'_>) -> Result<String, Halt> {
        match *self {}
    }

    pub fn fast(&self, _: &Case, _: Attempt<'_>) -> Result<FastReply, Halt> {
        match *self {}
    }
}
