//! The `twinsolve` command.

fn main() -> std::process::ExitCode {
    twinsolve::internal::main()
}
