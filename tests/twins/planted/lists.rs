/// The first place of a key in a sorted list. The search stops at any place that holds it.
pub mod search {
    pub type Input = (Vec<i32>, i32);

    fn sorted(list: &[i32]) -> Vec<i32> {
        let mut list = list.to_vec();
        list.sort();
        list
    }

    pub fn fast((list, key): &Input) -> Option<usize> {
        let (list, mut low, mut high) = (sorted(list), 0, list.len());
        while low < high {
            let middle = (low + high) / 2;
            match list[middle].cmp(key) {
                std::cmp::Ordering::Less => low = middle + 1,
                std::cmp::Ordering::Equal => return Some(middle),
                std::cmp::Ordering::Greater => high = middle,
            }
        }
        None
    }

    pub fn slow((list, key): &Input) -> Option<usize> {
        sorted(list).iter().position(|it| it == key)
    }
}

/// A stable sort by the first of each pair. Past 20 items it merges, and takes the right one of a tie.
pub mod sort {
    pub type Input = Vec<(u16, u8)>;

    pub fn fast(list: &Input) -> Input {
        if list.len() <= 20 {
            return slow(list);
        }
        let (left, right) = list.split_at(list.len() / 2);
        let [mut left, mut right] =
            [left, right].map(|half| fast(&half.to_vec()).into_iter().peekable());
        let next = || match (left.peek(), right.peek()) {
            (Some(a), Some(b)) if a.0 < b.0 => left.next(),
            _ => right.next().or_else(|| left.next()),
        };
        std::iter::from_fn(next).collect()
    }

    pub fn slow(list: &Input) -> Input {
        let mut list = list.clone();
        list.sort_by_key(|pair| pair.0);
        list
    }
}

/// Run-length coding, there and back. A run's length wraps at 256.
pub mod codec {
    pub type Input = Vec<u8>;

    pub fn fast(bytes: &Input) -> Input {
        let runs = bytes.chunk_by(|a, b| a == b).map(|run| (run[0], run.len() as u8));
        runs.flat_map(|(byte, len)| std::iter::repeat_n(byte, len.into())).collect()
    }

    pub fn slow(bytes: &Input) -> Input {
        bytes.clone()
    }
}

/// Where CR LF first comes. The scan goes by blocks of 16, and misses a pair that straddles two.
pub mod seam {
    pub type Input = Vec<u8>;

    pub fn fast(bytes: &Input) -> Option<usize> {
        bytes
            .chunks(16)
            .enumerate()
            .find_map(|(nth, block)| Some(16 * nth + slow(&block.to_vec())?))
    }

    pub fn slow(bytes: &Input) -> Option<usize> {
        bytes.windows(2).position(|pair| pair == b"\r\n")
    }
}
