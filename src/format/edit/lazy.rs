//! An edit is only printed when its turn comes, since most never get one.

use std::sync::Arc;

use bytes::Bytes;

use crate::engine::{Proposal, Proposals};
use crate::format::parsed::ParsedInput;

pub(crate) type Edit = Proposal<'static, Bytes>;
pub(crate) type Edits = Proposals<'static, Bytes>;

impl ParsedInput {
    pub(super) fn edit(
        self: &Arc<Self>,
        print: impl FnOnce(&ParsedInput) -> Option<Bytes> + Send + 'static,
    ) -> Edit {
        let parsed = self.clone();
        Box::new(move |_| print(&parsed))
    }
}
