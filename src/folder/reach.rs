//! Learns how large a case the reference can answer, so that it is not waited for on larger ones.

use std::sync::Mutex;

/// One overrun may be the machine's doing, or that of one hard value.
const OVERRUNS: usize = 2;
/// On a smaller input, the time depends on the values and not on how many there are.
const LEAST_BYTES: usize = 100;

#[derive(Default)]
pub(super) struct Reach(Mutex<Sizes>);

/// In bytes of input.
#[derive(Default)]
struct Sizes {
    largest_answered: usize,
    /// Those above that one, on which the reference failed.
    overruns: Vec<usize>,
}

impl Reach {
    pub fn note(&self, size: usize, is_answered: bool) {
        let Sizes { largest_answered, overruns } =
            &mut *self.0.lock().expect("nothing panics with this lock");
        match is_answered {
            true => *largest_answered = size.max(*largest_answered),
            false => overruns.push(size),
        }
        overruns.retain(|size| size > largest_answered);
    }

    pub fn is_beyond(&self, size: usize) -> bool {
        let Sizes { overruns, .. } = &*self.0.lock().expect("nothing panics with this lock");
        size >= LEAST_BYTES
            && overruns.iter().filter(|&&overrun| overrun <= size).count() >= OVERRUNS
    }
}

#[cfg(test)]
#[test]
fn two_overruns_end_the_reach_until_a_larger_case_is_answered() {
    let reach = Reach::default();
    let beyond = |sizes: [usize; 3]| sizes.map(|size| reach.is_beyond(size));
    reach.note(5000, false);
    assert_eq!(beyond([50, 4000, 9000]), [false; 3]);
    reach.note(20, false);
    reach.note(30, false);
    assert_eq!(beyond([50, 4000, 9000]), [false, true, true]);
    reach.note(3000, true);
    reach.note(6000, false);
    assert_eq!(beyond([4000, 5500, 6000]), [false, false, true]);
}
