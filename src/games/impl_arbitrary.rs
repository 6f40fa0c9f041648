/// Lets `arbitrary` and quickcheck drive a problem's own generator and shrink moves.
macro_rules! impl_arbitrary {
    ($case:ty, $problem:expr) => {
        /// Uses the same generator as [`Check`](crate::Check).
        impl<'a> arbitrary::Arbitrary<'a> for $case {
            fn arbitrary(bytes: &mut arbitrary::Unstructured<'a>) -> arbitrary::Result<Self> {
                crate::Problem::generate(&$problem, bytes)
            }
        }

        /// Uses the same generator and shrink moves as [`Check`](crate::Check).
        impl quickcheck::Arbitrary for $case {
            fn arbitrary(source: &mut quickcheck::Gen) -> Self {
                // quickcheck's integers favour 0, 1 and MAX. Its choices are uniform.
                let bit = |_| u64::from(source.choose(&[false, true]) == Some(&true));
                let seed = (0..64).map(bit).fold(0, |seed, bit| seed << 1 | bit);
                crate::library::typed::generated(&$problem, seed, 0).expect("it accepts any bytes")
            }

            fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
                let problem = $problem;
                let target = crate::library::typed::Typed::new(&problem, false);
                Box::new(crate::engine::shrink::smaller(&target, self).into_iter())
            }
        }
    };
}
pub(crate) use impl_arbitrary;
