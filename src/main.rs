//! The `runtime` executable.

fn main() -> std::process::ExitCode {
    love_runtime::main()
}
