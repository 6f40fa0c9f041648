use std::any::Any;
use std::borrow::Borrow;
use std::fmt::Debug;

use arbitrary::{Arbitrary, Unstructured};

/// What [`twins`](crate::twins) can take: `str`, a slice, or any type that is [`Arbitrary`] and `Debug`
/// and owns its data. There is no need to implement it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be the input of twins",
    note = "derive `arbitrary::Arbitrary` and `Debug` for it. Inside a tuple or a struct, use `String` and `Vec` in place of `&str` and slices"
)]
pub trait TwinsInput: Debug {
    #[doc(hidden)]
    type Owned: for<'a> Arbitrary<'a> + Borrow<Self> + Into<Box<Self>>;

    /// The value that a fuzz target of this type makes of `bytes`.
    #[doc(hidden)]
    fn take_rest(bytes: &[u8]) -> Option<Self::Owned> {
        Self::Owned::arbitrary_take_rest(Unstructured::new(bytes)).ok()
    }
}

#[diagnostic::do_not_recommend]
impl<T: for<'a> Arbitrary<'a> + Debug> TwinsInput for T {
    type Owned = T;
}

impl TwinsInput for str {
    type Owned = String;
}

impl<T: for<'a> Arbitrary<'a> + Debug + 'static> TwinsInput for [T] {
    type Owned = Vec<T>;

    /// A target of `&[u8]` gets the bytes as they are.
    fn take_rest(bytes: &[u8]) -> Option<Vec<T>> {
        let mut list = Vec::new();
        match (&mut list as &mut dyn Any).downcast_mut::<Vec<u8>>() {
            Some(plain) => plain.extend_from_slice(bytes),
            None => list = Vec::arbitrary_take_rest(Unstructured::new(bytes)).ok()?,
        }
        Some(list)
    }
}
