//! A user's functions as ones of a case. This is all that needs the input's type.

use std::borrow::Borrow;
use std::fmt::Debug;
use std::ops::Deref;
use std::sync::Arc;

use arbitrary::{Arbitrary, Unstructured};

use super::TwinsInput;
use super::case::Case;
use super::input_type::Reader;
use crate::Error;
use crate::engine::Halt;
use crate::library::debug_text::{Token, in_order, tokens};
use crate::library::in_process::Filter;
use crate::library::type_graph::{Consumed, Reading};

type Function<'a, T, A> = Box<dyn Fn(&T) -> A + Send + Sync + 'a>;
type Comparison<'a, T, A> = Box<dyn Fn(&T, &A, &A) -> bool + Send + Sync + 'a>;
type Example<T> = Arc<dyn Borrow<T> + Send + Sync>;

pub(super) struct Functions<'a, T: ?Sized, A> {
    pub fast: Function<'a, T, A>,
    pub slow: Function<'a, T, A>,
    pub filter: Filter<'a, T>,
    /// In place of `==`.
    pub comparison: Option<Comparison<'a, T, A>>,
    pub examples: Vec<Example<T>>,
}

/// The value of a case.
pub(super) enum Input<T: ?Sized> {
    Read(Box<T>),
    Example(Example<T>),
}

impl<T: ?Sized> Deref for Input<T> {
    type Target = T;

    fn deref(&self) -> &T {
        match self {
            Input::Read(value) => value,
            Input::Example(example) => (**example).borrow(),
        }
    }
}

impl<T: TwinsInput + ?Sized, A: PartialEq + Debug> Functions<'_, T, A> {
    pub fn input(&self, case: &Case) -> Result<Input<T>, Error> {
        if let Some(nth) = case.example {
            return Ok(Input::Example(self.examples[nth].clone()));
        }
        let value = match case.reading {
            Reading::Arbitrary => T::Owned::arbitrary(&mut Unstructured::new(&case.bytes)).ok(),
            Reading::TakeRest => T::take_rest(&case.bytes),
        };
        let fault =
            || Error::new("the input's `Arbitrary` does not make the same of the same bytes");
        Ok(Input::Read(value.ok_or_else(fault)?.into()))
    }

    pub fn agree_on(&self, input: &T, fast: &A, slow: &A) -> bool {
        self.comparison
            .as_ref()
            .map_or_else(|| are_equal(fast, slow), |agree| agree(input, fast, slow))
    }
}

/// An answer with a NaN in it equals nothing, not even itself. Then the texts decide, in which
/// zero has no sign, as it has none for `==`.
#[expect(clippy::eq_op, reason = "that is how a NaN shows")]
fn are_equal<A: PartialEq + Debug>(fast: &A, slow: &A) -> bool {
    let text = |answer: &A| {
        let text = format!("{answer:?}");
        let unsigned_zero = |token: Token<'_>| {
            if token.text == "-0.0" { "0.0" } else { token.text }.to_owned() + " "
        };
        String::from_iter(tokens(&in_order(&text)).map(unsigned_zero))
    };
    slow == fast || slow != slow && text(slow) == text(fast)
}

/// [`Functions`] without the input's type, so that the engine is compiled once for each type of answer.
pub(super) trait Calls<A>: Sync {
    fn reader(&self) -> Reader;
    /// The `Debug` text of each example.
    fn examples(&self) -> Vec<String>;
    fn has_a_filter(&self) -> bool;
    fn has_a_comparison(&self) -> bool;
    fn admit(&self, case: &Case) -> Result<(), Halt>;
    fn fast(&self, case: &Case) -> Result<A, Error>;
    fn slow(&self, case: &Case) -> Result<A, Error>;
    fn agree(&self, case: &Case, fast: &A, slow: &A) -> Result<bool, Error>;
}

impl<T: TwinsInput + ?Sized, A: PartialEq + Debug> Calls<A> for Functions<'_, T, A> {
    fn reader(&self) -> Reader {
        Reader {
            consume: |bytes| {
                Consumed::of(bytes, |source| Some(show::<T>(T::Owned::arbitrary(source).ok()?)))
            },
            measure: |bytes| {
                Consumed::of(bytes, |source| {
                    T::Owned::arbitrary(source).ok().map(|_| String::new())
                })
            },
            show_rest: |bytes| T::take_rest(bytes).map(show::<T>),
        }
    }

    fn examples(&self) -> Vec<String> {
        self.examples
            .iter()
            .map(|example| format!("{:?}", Borrow::<T>::borrow(&**example)))
            .collect()
    }

    fn has_a_filter(&self) -> bool {
        !self.filter.is_empty()
    }

    fn has_a_comparison(&self) -> bool {
        self.comparison.is_some()
    }

    fn admit(&self, case: &Case) -> Result<(), Halt> {
        self.filter.admit(&*self.input(case)?)
    }

    fn fast(&self, case: &Case) -> Result<A, Error> {
        Ok((self.fast)(&*self.input(case)?))
    }

    fn slow(&self, case: &Case) -> Result<A, Error> {
        Ok((self.slow)(&*self.input(case)?))
    }

    fn agree(&self, case: &Case, fast: &A, slow: &A) -> Result<bool, Error> {
        Ok(match &self.comparison {
            Some(agree) => agree(&*self.input(case)?, fast, slow),
            None => are_equal(fast, slow),
        })
    }
}

fn show<T: TwinsInput + ?Sized>(value: T::Owned) -> String {
    format!("{:?}", Borrow::<T>::borrow(&value))
}
