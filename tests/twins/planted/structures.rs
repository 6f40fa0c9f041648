/// A hash table with linear probing. Removing a key leaves no mark, and so hides those behind it.
pub mod map {
    use std::collections::BTreeMap;

    #[derive(arbitrary::Arbitrary, Debug)]
    pub enum Op {
        Insert(u32, u8),
        Remove(u32),
        Get(u32),
    }

    pub type Input = Vec<Op>;

    pub fn fast(ops: &Input) -> Vec<Option<u8>> {
        let mut slots: Vec<Option<(u32, u8)>> = vec![None; 64 + ops.len()];
        let apply = |op: &Op| {
            let (Op::Insert(key, _) | Op::Remove(key) | Op::Get(key)) = *op;
            let mut from_home = slots.iter_mut().skip(key as usize % 64);
            let slot = from_home.find(|slot| slot.is_none_or(|it| it.0 == key)).unwrap();
            let old = match *op {
                Op::Insert(_, value) => slot.replace((key, value)),
                Op::Remove(_) => slot.take(),
                Op::Get(_) => *slot,
            };
            old.map(|it| it.1)
        };
        ops.iter().map(apply).collect()
    }

    pub fn slow(ops: &Input) -> Vec<Option<u8>> {
        let mut map = BTreeMap::new();
        let apply = |op: &Op| match *op {
            Op::Insert(key, value) => map.insert(key, value),
            Op::Remove(key) => map.remove(&key),
            Op::Get(key) => map.get(&key).copied(),
        };
        ops.iter().map(apply).collect()
    }
}

/// A set of half-open intervals. Cutting out the middle of one loses what is to the right.
pub mod intervals {
    #[derive(arbitrary::Arbitrary, Debug)]
    pub enum Op {
        Add { start: u8, end: u8 },
        Cut { start: u8, end: u8 },
    }

    pub type Input = Vec<Op>;

    pub fn fast(ops: &Input) -> Vec<u8> {
        let mut spans: Vec<std::ops::Range<u8>> = Vec::new();
        for op in ops {
            match *op {
                Op::Add { start, end } => spans.push(start..end),
                Op::Cut { start, end } if start < end => spans.iter_mut().for_each(|span| {
                    if span.start >= start {
                        span.start = span.start.max(end);
                    } else {
                        span.end = span.end.min(start);
                    }
                }),
                Op::Cut { .. } => {}
            }
        }
        (0..255).filter(|point| spans.iter().any(|span| span.contains(point))).collect()
    }

    pub fn slow(ops: &Input) -> Vec<u8> {
        let mut is_in = [false; 256];
        for op in ops {
            let (Op::Add { start, end } | Op::Cut { start, end }) = *op;
            (start..end).for_each(|point| is_in[usize::from(point)] = matches!(op, Op::Add { .. }));
        }
        (0..255).filter(|&point| is_in[usize::from(point)]).collect()
    }
}

/// An evaluator with shortcuts. It takes `a - (b - c)` for `a - b - c`.
pub mod tree {
    #[derive(arbitrary::Arbitrary, Debug)]
    pub enum Expr {
        Number(i32),
        Add(Box<Expr>, Box<Expr>),
        Sub(Box<Expr>, Box<Expr>),
    }

    pub fn fast(expr: &Expr) -> i64 {
        match expr {
            Expr::Number(number) => i64::from(*number),
            Expr::Add(a, b) => fast(a) + fast(b),
            Expr::Sub(a, rest) => match &**rest {
                Expr::Sub(b, c) => fast(a) - fast(b) - fast(c),
                b => fast(a) - fast(b),
            },
        }
    }

    pub fn slow(expr: &Expr) -> i64 {
        match expr {
            Expr::Number(number) => i64::from(*number),
            Expr::Add(a, b) => slow(a) + slow(b),
            Expr::Sub(a, b) => slow(a) - slow(b),
        }
    }
}

/// The sums of a matrix's columns. It steps through the cells by the height, in place of the width.
pub mod matrix {
    use arbitrary::{Arbitrary, Result, Unstructured};

    #[derive(Debug)]
    pub struct Matrix {
        pub width: usize,
        pub cells: Vec<i16>,
    }

    impl<'a> Arbitrary<'a> for Matrix {
        fn arbitrary(source: &mut Unstructured<'a>) -> Result<Self> {
            let (width, height) = (source.int_in_range(1..=8)?, source.int_in_range(1..=8)?);
            let cells = (0..width * height).map(|_| source.arbitrary()).collect::<Result<_>>()?;
            Ok(Matrix { width, cells })
        }
    }

    pub fn fast(Matrix { width, cells }: &Matrix) -> Vec<i32> {
        let height = cells.len() / width;
        let column =
            |at| cells.iter().skip(at).step_by(height).take(height).map(|&it| i32::from(it)).sum();
        (0..*width).map(column).collect()
    }

    pub fn slow(Matrix { width, cells }: &Matrix) -> Vec<i32> {
        (0..*width).map(|at| cells.chunks(*width).map(|row| i32::from(row[at])).sum()).collect()
    }
}
