//! Boolean formulas, and a SAT solver to ask about them.
//!
//! Gates live in a per-thread table so that a [`Bit`] is `Copy`, as the vector trait needs. Constants
//! fold, so the same code also evaluates on concrete values.

use std::cell::RefCell;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use batsat::{BasicSolver, Lit, SolverInterface, lbool};
use rustc_hash::FxHashMap;

/// Twice a gate's index, plus one if negated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Bit(u32);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Gate {
    Input(usize),
    And(Bit, Bit),
    Xor(Bit, Bit),
}

#[derive(Default)]
struct Table {
    /// Gate `i` is at `i - 1`; gate 0 is false.
    gates: Vec<Gate>,
    known: FxHashMap<Gate, Bit>,
}

thread_local! {
    static TABLE: RefCell<Table> = RefCell::default();
}

impl Bit {
    pub const FALSE: Bit = Bit(0);
    pub const TRUE: Bit = Bit(1);

    /// The free variable with this number.
    pub fn input(number: usize) -> Bit {
        Bit::of(Gate::Input(number))
    }

    pub fn constant(value: bool) -> Bit {
        Bit(value.into())
    }

    pub fn any(bits: impl IntoIterator<Item = Bit>) -> Bit {
        bits.into_iter().fold(Bit::FALSE, BitOr::bitor)
    }

    pub fn all(bits: impl IntoIterator<Item = Bit>) -> Bit {
        bits.into_iter().fold(Bit::TRUE, BitAnd::bitand)
    }

    pub fn choose(self, then: Bit, otherwise: Bit) -> Bit {
        if then == otherwise { then } else { self & then | !self & otherwise }
    }

    /// The inputs that are true in some assignment that makes this bit true, if there is one.
    pub fn satisfy(self) -> Option<Vec<usize>> {
        let mut encoder = Encoder {
            solver: BasicSolver::default(),
            literals: FxHashMap::default(),
            inputs: Vec::new(),
        };
        let goal = TABLE.with_borrow(|table| encoder.literal(&table.gates, self));
        encoder.require([goal]);
        let Encoder { mut solver, inputs, .. } = encoder;
        let answer = solver.solve_limited(&[]);
        assert!(answer != lbool::UNDEF, "the solver runs without limits");
        let is_set = |&(_, literal): &(usize, Lit)| solver.value_lit(literal) == lbool::TRUE;
        (answer == lbool::TRUE)
            .then(|| inputs.into_iter().filter(is_set).map(|(number, _)| number).collect())
    }

    fn of(gate: Gate) -> Bit {
        TABLE.with_borrow_mut(|Table { gates, known }| {
            *known.entry(gate).or_insert_with(|| {
                gates.push(gate);
                Bit(2 * gates.len() as u32)
            })
        })
    }
}

impl Not for Bit {
    type Output = Bit;

    fn not(self) -> Bit {
        Bit(self.0 ^ 1)
    }
}

impl BitAnd for Bit {
    type Output = Bit;

    #[inline]
    fn bitand(self, other: Bit) -> Bit {
        match (self.min(other), self.max(other)) {
            (low @ (Bit::FALSE | Bit::TRUE), high) => Bit(low.0 * high.0),
            (low, high) if low == high => low,
            (low, high) if low == !high => Bit::FALSE,
            (low, high) => Bit::of(Gate::And(low, high)),
        }
    }
}

impl BitOr for Bit {
    type Output = Bit;

    #[inline]
    fn bitor(self, other: Bit) -> Bit {
        !(!self & !other)
    }
}

impl BitXor for Bit {
    type Output = Bit;

    #[inline]
    fn bitxor(self, other: Bit) -> Bit {
        // Negations move to the output, so that equal gates are recognised.
        let (low, high) = (Bit(self.0.min(other.0) & !1), Bit(self.0.max(other.0) & !1));
        let plain = match low {
            Bit::FALSE => high,
            _ if low == high => Bit::FALSE,
            _ => Bit::of(Gate::Xor(low, high)),
        };
        Bit(plain.0 ^ (self.0 ^ other.0) & 1)
    }
}

/// Turns the gates that a bit depends on into clauses, by Tseitin's encoding.
struct Encoder {
    solver: BasicSolver,
    literals: FxHashMap<u32, Lit>,
    inputs: Vec<(usize, Lit)>,
}

impl Encoder {
    fn literal(&mut self, gates: &[Gate], bit: Bit) -> Lit {
        let index = bit.0 / 2;
        let plain = self.literals.get(&index).copied().unwrap_or_else(|| self.define(gates, index));
        if bit.0 % 2 == 1 { !plain } else { plain }
    }

    fn define(&mut self, gates: &[Gate], index: u32) -> Lit {
        let out = Lit::new(self.solver.new_var_default(), true);
        self.literals.insert(index, out);
        match index.checked_sub(1).map(|index| gates[index as usize]) {
            None => self.require([!out]),
            Some(Gate::Input(number)) => self.inputs.push((number, out)),
            Some(Gate::And(a, b)) => {
                let (a, b) = (self.literal(gates, a), self.literal(gates, b));
                self.require([!out, a]);
                self.require([!out, b]);
                self.require([out, !a, !b]);
            }
            Some(Gate::Xor(a, b)) => {
                let (a, b) = (self.literal(gates, a), self.literal(gates, b));
                for clause in [[!out, a, b], [!out, !a, !b], [out, !a, b], [out, a, !b]] {
                    self.require(clause);
                }
            }
        }
        out
    }

    fn require<const N: usize>(&mut self, clause: [Lit; N]) {
        self.solver.add_clause_reuse(&mut clause.to_vec());
    }
}

#[cfg(test)]
#[test]
fn every_pair_of_gates_has_its_truth_table() {
    // Each formula goes with its values on the four assignments of two inputs.
    let (x, y) = (Bit::input(0), Bit::input(1));
    let mut formulas = vec![(Bit::FALSE, 0b0000_u8), (x, 0b1010), (y, 0b1100)];
    for _ in 0..2 {
        formulas.extend(formulas.clone().iter().map(|&(bit, values)| (!bit, !values & 15)));
        for ((a, p), (b, q)) in formulas
            .clone()
            .iter()
            .flat_map(|&a| formulas.clone().into_iter().map(move |b| (a, b)))
            .collect::<Vec<_>>()
        {
            formulas.extend([
                (a & b, p & q),
                (a | b, p | q),
                (a ^ b, p ^ q),
                (x.choose(a, b), p & 10 | q & 5),
            ]);
        }
        formulas.sort();
        formulas.dedup();
    }
    for (bit, values) in formulas {
        for (index, inputs) in [!x & !y, x & !y, !x & y, x & y].into_iter().enumerate() {
            assert_eq!((bit & inputs).satisfy().is_some(), values >> index & 1 == 1);
        }
    }
    assert_eq!((!x & y).satisfy(), Some(vec![1]));
}
