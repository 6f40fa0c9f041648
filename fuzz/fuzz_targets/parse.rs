//! The strict and the tolerant readers of both problems, on any bytes.

#![cfg_attr(fuzzing, no_main)]
twinsolve_fuzz::refuse_to_run_without_cargo_fuzz!();

#[cfg(fuzzing)]
#[path = "../../tests/differential/decorate.rs"]
mod decorate;

#[cfg(fuzzing)]
mod target {
    use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
    use twinsolve::Puyo;
    use twinsolve::arbitrary::Unstructured;
    use twinsolve::internal::{Notation, TABLE_PUZZLE, decode, seeded};

    use crate::decorate::decorated;

    fuzz_target!(
        init: {
            twinsolve_fuzz::copy_seeds(&Puyo, "parse");
            twinsolve_fuzz::copy_seeds(&TABLE_PUZZLE, "parse");
        },
        |data: &[u8]| {
            check(&Puyo, data);
            check(&TABLE_PUZZLE, data);
        }
    );

    // Now and then a whole decorated case, for the byte mutations to work on.
    fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
        let fresh = match seed % 32 {
            0 => pasted(&Puyo, seed),
            1 => pasted(&TABLE_PUZZLE, seed),
            _ => return fuzzer_mutate(data, size, max_size),
        };
        let size = fresh.len().min(max_size);
        data[..size].copy_from_slice(&fresh[..size]);
        size
    });

    fn pasted<G: Notation>(game: &G, seed: u32) -> Vec<u8> {
        let paste = |bytes: &mut Unstructured<'_>| {
            let case = game.generate(bytes).expect("it accepts any bytes");
            decorated(game, &game.rows(&case), bytes)
        };
        seeded(seed.into(), 1, paste).remove(0)
    }

    fn check<G: Notation>(game: &G, data: &[u8]) {
        let text = decode(data);
        let (strict, pasted) = (game.parse(&text), game.read_pasted(&text));
        for error in [strict.as_ref().err(), pasted.as_ref().err()].into_iter().flatten() {
            assert!(!error.to_string().contains(char::is_control), "{error:?} is not plain text");
        }
        let Ok(case) = pasted.map(|read| read.case) else { return };
        assert!(strict.is_err() || strict.as_ref() == Ok(&case), "the two readers disagree");
        assert!(game.parse(&game.print(&case)).as_ref() == Ok(&case), "printing changes the case");

        // No cell is invented: apart from empty ones, all stand in the text, in order.
        let mut written = text.chars().map(|symbol| match symbol {
            '！'..='～' => char::from_u32(symbol as u32 - 0xfee0).unwrap_or(symbol),
            _ => symbol,
        });
        for cell in game.line(&case).chars().filter(|cell| !".0".contains(*cell)) {
            assert!(
                written.any(|symbol| symbol.to_ascii_uppercase() == cell),
                "{cell} is invented"
            );
        }

        let again = decode(&decorated(game, &game.rows(&case), &mut Unstructured::new(data)));
        assert!(game.read_pasted(&again).is_ok_and(|read| read.case == case), "misread {again:?}");
    }
}
