use super::TwinsInput;

/// What [`examples`](crate::Twins::examples) takes for an input of type `T`: a `T`, or one of the usual
/// ways to write a string or a list.
#[diagnostic::on_unimplemented(message = "`{Self}` is no example of the input `{T}`")]
pub trait TwinsExample<T: ?Sized> {
    #[doc(hidden)]
    fn into_input(self) -> Box<T>;
}

impl<T: TwinsInput> TwinsExample<T> for T {
    fn into_input(self) -> Box<T> {
        Box::new(self)
    }
}

macro_rules! examples {
    ($([$($generics:tt)*] $example:ty => $input:ty, |$it:ident| $convert:expr;)*) => {$(
        impl<$($generics)*> TwinsExample<$input> for $example {
            fn into_input(self) -> Box<$input> {
                let $it = self;
                $convert.into()
            }
        }
    )*};
}

examples! {
    [] &str => str, |it| it;
    [] &&str => str, |it| *it;
    [] String => str, |it| it;
    [] &str => String, |it| it.to_owned();
    [] &&str => String, |it| (*it).to_owned();
    [] &str => [u8], |it| it.as_bytes();
    [T] Vec<T> => [T], |it| it;
    [T, const N: usize] [T; N] => [T], |it| it;
    [T: Clone] &[T] => [T], |it| it;
    [T: Clone, const N: usize] &[T; N] => [T], |it| it.as_slice();
}
