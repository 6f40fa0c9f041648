use crate::Problem;
use crate::picture::Strip;

/// A problem whose cases can be shown step by step.
pub(crate) trait Drawing: Problem {
    /// One answer, step by step, if it has working. `versus` is the reference's, if this is not.
    fn strip(
        &self,
        case: &Self::Case,
        answer: &Self::Answer,
        versus: Option<&Self::Answer>,
    ) -> Option<Strip>;

    /// The reference's working, then the subject's if it has any.
    fn strips(
        &self,
        case: &Self::Case,
        expected: &Self::Answer,
        actual: Option<&Self::Answer>,
    ) -> Vec<Strip> {
        let titled =
            |title: &str, strip: Strip| Strip { title: format!("{title}{}", strip.title), ..strip };
        let right =
            self.strip(case, expected, None).map(|strip| titled("The right answer: ", strip));
        let theirs = actual.and_then(|actual| self.strip(case, actual, Some(expected)));
        right.into_iter().chain(theirs.map(|strip| titled("The solver's: ", strip))).collect()
    }
}
