//! A cold run starts a new process, as a judge does. A warm run is made by a server that has already
//! started the interpreter, which is much quicker.

mod pool;
mod trust;

pub(super) use pool::{Pool, ServerCommand};
