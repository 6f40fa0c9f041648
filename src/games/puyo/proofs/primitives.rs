//! Each real back end's primitives against the symbolic ones, on which the proof ran.

use super::symbolic::Symbolic;
use crate::games::claim::{Claim, Method, Refutation};
use crate::games::puyo::faults::Constant;
use crate::puyo::backend::Job;
use crate::puyo::vector::{Lanes, MAX_BOARDS, Register};
use crate::puyo::{Backend, Board};

const OPERATIONS: [&str; 10] =
    ["and", "or", "xor", "without", "up", "down", "left", "right", "increment", "average"];
const AVERAGE: usize = 9;

#[inline(always)]
fn apply<V: Lanes>(operation: usize, a: V, b: V) -> V {
    match operation {
        0 => a.and(b),
        1 => a.or(b),
        2 => a.xor(b),
        3 => a.without(b),
        4 => a.up(),
        5 => a.down(),
        6 => a.left(),
        7 => a.right(),
        8 => a.increment(),
        _ => a.average(b),
    }
}

pub(super) fn claims(backends: Vec<Backend>) -> Vec<Claim<Board>> {
    let names = backends.iter().map(|backend| backend.name()).collect::<Vec<_>>().join(", ");
    let claim = |name, what: &str, size: &str, parts, samples: fn(u64) -> Vec<Samples>| {
        let backends = backends.clone();
        let check = move |part| {
            let all = samples(part);
            backends.iter().try_for_each(|backend| {
                let wrong = all.iter().find_map(|samples| backend.run(samples));
                Refutation::unless(wrong.is_none(), None, || {
                    format!("{}: {}", backend.name(), wrong.unwrap_or_default())
                })
            })
        };
        let statement = format!("{what} on {names}");
        Claim {
            name,
            statement,
            method: Method::PerLane,
            size: size.to_owned(),
            parts,
            check: Box::new(check),
        }
    };
    vec![
        claim(
            "primitives",
            "each primitive does what the proof assumes",
            "2^16 values",
            256,
            every_value,
        ),
        claim(
            "average",
            "the average does so for all pairs of columns",
            "2^24 pairs",
            4096,
            every_pair,
        ),
    ]
}

fn from_lanes(lane: impl Fn(u64) -> u64) -> u128 {
    (0..8).map(|index| u128::from(lane(index) as u16) << (16 * index)).sum()
}

/// Over all parts, each lane of each operand takes every value: multiplying by an odd number permutes them.
fn every_value(part: u64) -> Vec<Samples> {
    let operands = |value: u64| {
        let mixed = |salt: u64| {
            from_lanes(|lane| (value ^ value >> 7) * (2 * (lane + salt) * 7919 + 1) + lane)
        };
        // Lone bits and zero are what a test for emptiness gets wrong.
        let lone = 1_u128.checked_shl(value as u32 % 256).unwrap_or(0);
        [(mixed(0), mixed(8)), (lone, mixed(16))]
    };
    let pairs: Vec<(u128, u128)> = (256 * part..256 * (part + 1)).flat_map(operands).collect();
    (0..OPERATIONS.len()).map(|operation| Samples::new(operation, &pairs)).collect()
}

/// Over all parts, each lane takes every pair of 12-bit values, which are all that the kernel averages.
fn every_pair(part: u64) -> Vec<Samples> {
    let operands = |eighth: u64| {
        (from_lanes(|lane| (part + 521 * lane) % 4096), from_lanes(|lane| 8 * eighth + lane))
    };
    let samples = Samples::new(AVERAGE, &(0..512).map(operands).collect::<Vec<_>>());
    // The symbolic average treats all lanes alike, so turning the lanes turns its result.
    let turned = |lanes: u32| Samples {
        operation: AVERAGE,
        columns: samples
            .columns
            .each_ref()
            .map(|column| column.iter().map(|plane| plane.rotate_left(16 * lanes)).collect()),
    };
    (0..8).map(turned).collect()
}

struct Samples {
    operation: usize,
    /// First operands, second operands and the symbolic results.
    columns: [Vec<u128>; 3],
}

impl Samples {
    fn new(operation: usize, pairs: &[(u128, u128)]) -> Samples {
        let mut columns = [const { Vec::new() }; 3];
        // Wrapping around lets each sample meet each slot of a wide register.
        for &(a, b) in pairs.iter().chain(&pairs[..MAX_BOARDS - 1]) {
            let result = apply(operation, Symbolic::constant(a), Symbolic::constant(b)).value();
            columns.iter_mut().zip([a, b, result]).for_each(|(column, plane)| column.push(plane));
        }
        Samples { operation, columns }
    }

    #[inline(always)]
    fn first_wrong<R: Register>(&self) -> Option<String> {
        let [a, b, expected] = &self.columns;
        for at in 0..=a.len() - R::BOARDS {
            let result = apply(self.operation, R::load(&a[at..]), R::load(&b[at..]));
            let mut actual = [0; MAX_BOARDS];
            result.store(&mut actual);
            let mut right =
                result.any() == expected[at..][..R::BOARDS].iter().any(|&plane| plane != 0);
            for slot in 0..R::BOARDS {
                right &= actual[slot] == expected[at + slot]
                    && result.any_in(slot) == (actual[slot] != 0);
            }
            if !right {
                let (name, a, b) =
                    (OPERATIONS[self.operation], &a[at..][..R::BOARDS], &b[at..][..R::BOARDS]);
                return Some(format!(
                    "{name} of {a:032x?} and {b:032x?}, or the test of it for zero, is wrong"
                ));
            }
        }
        None
    }
}

impl Job for &Samples {
    type Output = Option<String>;

    #[inline(always)]
    fn run<One: Register, Many: Register>(self) -> Option<String> {
        self.first_wrong::<One>().or(self.first_wrong::<Many>())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_result_that_differs_in_one_bit_is_noticed() {
        for backend in Backend::available() {
            for mut samples in every_value(3).into_iter().chain(every_pair(5)) {
                assert_eq!(backend.run(&samples), None);
                samples.columns[2][100] ^= 1 << 77;
                assert!(backend.run(&samples).unwrap().starts_with(OPERATIONS[samples.operation]));
            }
        }
    }

    #[test]
    fn every_lane_takes_every_value() {
        let mut seen = vec![0_u8; 1 << 16];
        for plane in (0..256).flat_map(|part| every_value(part).swap_remove(0).columns[0].clone()) {
            (0..8).for_each(|lane| seen[(plane >> (16 * lane)) as u16 as usize] |= 1 << lane);
        }
        assert!(seen.iter().all(|&lanes| lanes == 0xff));
    }
}
