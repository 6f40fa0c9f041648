//! Keeps builds in the user's cache folder. If the cache fails in any way, the source is built again.

mod dependency;
mod key;
mod listing;
mod store;

pub(super) use key::CacheKey;
pub(super) use listing::{listed_in, where_headers_could_appear};
pub(super) use store::BuildCache;
