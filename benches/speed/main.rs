//! Seeded benchmarks that assert their answers. Compare rows of one run; runs differ by noise.

mod builds;
mod fuzz;
mod harness;
mod infer;
mod large;
mod launches;
mod puyo;
mod puzzle;

fn main() {
    divan::Divan::default().sample_size(1).config_with_args().main();
}
