use std::fmt::{self, Debug};
use std::panic::Location;
use std::sync::Arc;
use std::time::Duration;

use super::check::Request;
use super::functions::Functions;
use super::fuzzing::failure_on;
use super::outcome::Checked;
use super::{TwinsExample, TwinsInput, TwinsOutcome};
use crate::Error;
use crate::library::in_process::{Filter, Settings, settings_methods, tell};

const TIMEOUT: Duration = Duration::from_secs(30);
const ADVICE: &str = "With `.isolate()` it would be shrunk, and the other tests would go on.\n";

/// Cross-checks a fast function against a slow one that is obviously right.
///
/// ```
/// # fn my_sort(list: &[i32]) -> Vec<i32> { let mut it = list.to_vec(); it.sort_unstable(); it }
/// fn sorted(list: &[i32]) -> Vec<i32> {
///     let mut list = list.to_vec();
///     list.sort();
///     list
/// }
///
/// twinsolve::twins(|list: &Vec<i32>| my_sort(list), |list| sorted(list)).assert();
/// ```
///
/// The input is `str`, a slice, or any type that is [`Arbitrary`](arbitrary::Arbitrary) and `Debug`.
/// For several arguments use a tuple, and for
/// a data structure a `Vec` of operations. There is nothing else to write: the inputs range from empty
/// to a thousand items, with repeats, long runs and extremes, and a failing one is shrunk.
///
/// ```
/// let adds_up = |list: &Vec<u8>| list.iter().map(|&item| u32::from(item)).sum::<u32>();
/// let wraps = |list: &Vec<u8>| u32::from(list.iter().fold(0_u8, |sum, &item| sum.wrapping_add(item)));
///
/// let outcome = twinsolve::twins(wraps, adds_up).seed(1).run()?;
/// assert_eq!(outcome.input(), Some(&vec![1, 255]));
/// # Ok::<(), twinsolve::Error>(())
/// ```
///
/// The answers agree if they are equal, or if both hold a NaN and look the same. A panic in `fast` is a
/// failure, and one in `slow` is an error.
///
/// By default it has a random seed, runs on all cores, and writes no file. It tries 10,000 cases, for up
/// to 30 s, and has a [`timeout`](Twins::timeout) of 30 s.
pub fn twins<'a, T, A>(
    fast: impl Fn(&T) -> A + Send + Sync + 'a,
    slow: impl Fn(&T) -> A + Send + Sync + 'a,
) -> Twins<'a, T, A>
where
    T: TwinsInput + ?Sized,
    A: PartialEq + Debug,
{
    let settings = Settings { timeout: Some(TIMEOUT), advice: ADVICE, ..Settings::default() };
    let (fast, slow) = (Box::new(fast), Box::new(slow));
    let functions =
        Functions { fast, slow, filter: Filter::new(), comparison: None, examples: Vec::new() };
    Twins { functions, settings, is_isolated: false }
}

/// Two functions from `T` to `A`, ready to be cross-checked. See [`twins`].
#[must_use = "twins do nothing until `assert`, `run` or `fuzz`"]
pub struct Twins<'a, T: ?Sized, A> {
    pub(super) functions: Functions<'a, T, A>,
    pub(super) settings: Settings,
    pub(super) is_isolated: bool,
}

impl<'a, T: TwinsInput + ?Sized, A: PartialEq + Debug> Twins<'a, T, A> {
    /// Leaves out the inputs for which `predicate` is false. They are counted apart, and never as
    /// agreement. A check that leaves out more than 95% of its inputs is an error.
    ///
    /// ```
    /// twinsolve::twins(|n: &u32| n.ilog2(), |n| 31 - n.leading_zeros()).only(|&n| n > 0).assert();
    /// ```
    pub fn only(mut self, predicate: impl Fn(&T) -> bool + Send + Sync + 'a) -> Self {
        self.functions.filter.add(predicate);
        self
    }

    /// Gives inputs to run first, and then to mutate. A parser needs a few valid ones, since no generated
    /// string is likely to fit its grammar.
    ///
    /// ```
    /// let port = |url: &str| url.strip_prefix("http://host:")?.parse::<u16>().ok();
    /// let wraps = |url: &str| Some(url.strip_prefix("http://host:")?.parse::<u32>().ok()? as u16);
    ///
    /// let outcome = twinsolve::twins(wraps, port).examples(["http://host:80"]).seed(1).run()?;
    /// assert!(outcome.input().is_some());
    /// # Ok::<(), twinsolve::Error>(())
    /// ```
    pub fn examples(mut self, examples: impl IntoIterator<Item: TwinsExample<T>>) -> Self
    where
        T: Send + Sync + 'static,
    {
        for example in examples {
            self.functions.examples.push(Arc::<Box<T>>::new(example.into_input()));
        }
        self
    }

    /// Says whether two answers agree, in place of `==`. It gets the input, the fast twin's answer and the
    /// slow twin's. Use it for a tolerance, or where several answers are right.
    ///
    /// ```
    /// twinsolve::twins(|&n: &u32| f64::from(n) * 0.1, |&n| f64::from(n) / 10.0)
    ///     .compare(|_, fast, slow| (fast - slow).abs() < 1e-6)
    ///     .assert();
    /// ```
    pub fn compare(mut self, agree: impl Fn(&T, &A, &A) -> bool + Send + Sync + 'a) -> Self {
        self.functions.comparison = Some(Box::new(agree));
        self
    }

    /// Calls the twins in a child process. An abort, a stack overflow or a hang of the fast one is then
    /// shrunk like any failure, and other tests go on.
    ///
    /// The child runs this test again, up to this check, so whatever the test does before is done many
    /// times. It needs Unix, and the check must be made on the test's own thread or the main one.
    ///
    /// ```
    /// # #[cfg(unix)] {
    /// let aborts = |&n: &u8| if n > 99 { std::process::abort() } else { n };
    ///
    /// let outcome = twinsolve::twins(aborts, |&n| n).isolate().run()?;
    /// assert_eq!(outcome.input(), Some(&100));
    /// # }
    /// # Ok::<(), twinsolve::Error>(())
    /// ```
    pub fn isolate(mut self) -> Self {
        self.is_isolated = true;
        self
    }

    settings_methods!();

    /// Runs the check.
    ///
    /// # Errors
    /// If it could not be made: no cases, a corpus that cannot be read, a saved failure that the
    /// input's type now reads otherwise, or a panic in the slow twin.
    #[track_caller]
    pub fn run(&self) -> Result<TwinsOutcome<T>, Error> {
        let (calls, settings) = (&self.functions, &self.settings);
        let request = Request { calls, settings, is_isolated: self.is_isolated, artifact: None };
        let Checked { case, report } = request.run()?;
        Ok(TwinsOutcome {
            input: case.map(|case| self.functions.input(&case)).transpose()?,
            report,
        })
    }

    /// Runs the check as a test. A pass prints what it tried.
    ///
    /// # Panics
    /// With the smallest input found, if the twins disagree; or if the check could not be made.
    #[track_caller]
    pub fn assert(&self) {
        match self.run() {
            Ok(outcome) if outcome.input().is_some() => panic!("{outcome}"),
            // A test harness hides what a passing test prints, and this must be seen.
            Ok(outcome) if outcome.report.says_little => {
                _ = tell(&format!("\ntwinsolve: at {}, {outcome}\n", Location::caller()));
            }
            Ok(outcome) => eprintln!("{outcome}"),
            Err(error) => panic!("could not check the twins: {error}"),
        }
    }

    /// Checks one input from a fuzzer, for a target of your own. [`fuzz_twins!`](crate::fuzz_twins) is a whole
    /// one. The bytes are read as a typed target reads them. Of the settings, only [`only`](Twins::only)
    /// and [`compare`](Twins::compare) count here.
    ///
    /// ```
    /// # macro_rules! fuzz_target { (|$d:ident| $b:expr) => { let $d: &[u8] = &[1, 2]; $b } }
    /// # fn my_twins() -> twinsolve::Twins<'static, u8, u8> { twinsolve::twins(|&n| n, |&n| n) }
    /// fuzz_target!(|data| my_twins().fuzz(data));
    /// ```
    ///
    /// Copy an artifact into the [`corpus`](Twins::corpus) folder, and the test replays and shrinks it.
    ///
    /// # Panics
    /// With the input, if the twins disagree on it; or if the slow one panics.
    #[track_caller]
    pub fn fuzz(&self, data: &[u8]) {
        if let Some(failure) = failure_on(&self.functions, data) {
            let advice =
                "To shrink it, copy the artifact to the folder that the test gives `.corpus()`.";
            panic!("{failure}\n\n{advice}\n");
        }
    }
}

impl<T: ?Sized, A> Debug for Twins<'_, T, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Twins").finish_non_exhaustive()
    }
}
