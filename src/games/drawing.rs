use crate::Problem;
use crate::picture::Strip;

/// A problem whose cases can be shown step by step.
pub(crate) trait Drawing: Problem {
    /// Draws an answer's steps, if it has any. When it is a subject's answer, `versus` is the reference's.
    fn strip(
        &self,
        case: &Self::Case,
        answer: &Self::Answer,
        versus: Option<&Self::Answer>,
    ) -> Option<Strip>;

    /// Draws the reference's steps, and then the subject's if it has any.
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
