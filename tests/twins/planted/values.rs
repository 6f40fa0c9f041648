/// Reads an `i32`. It adds up the magnitude and then negates it, so the lowest value is out of range.
pub mod parser {
    pub type Input = String;

    pub fn fast(text: &Input) -> Option<i32> {
        let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
        let add =
            |sum: i32, digit: char| sum.checked_mul(10)?.checked_add(digit.to_digit(10)? as i32);
        let magnitude = digits.chars().try_fold(0, add).filter(|_| !digits.is_empty())?;
        Some(if text.starts_with('-') { -magnitude } else { magnitude })
    }

    pub fn slow(text: &Input) -> Option<i32> {
        text.parse().ok()
    }
}

/// The mean of two numbers, rounded down. Their difference may not fit.
pub mod mean {
    pub type Input = (i64, i64);

    pub fn fast(&(a, b): &Input) -> i64 {
        a.wrapping_add(b.wrapping_sub(a) >> 1)
    }

    pub fn slow(&(a, b): &Input) -> i64 {
        ((i128::from(a) + i128::from(b)) >> 1) as i64
    }
}
