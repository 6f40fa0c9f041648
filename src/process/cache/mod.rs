//! Keeps builds by their content, in the user's cache folder. Any trouble with it only costs time.

mod dependency;
mod key;
mod listing;
mod store;

pub(super) use key::CacheKey;
pub(super) use listing::{listed_in, where_headers_could_appear};
pub(super) use store::Store;
