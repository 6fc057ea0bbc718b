//! The `lockstride` command line, with the standard kits.

fn main() -> std::process::ExitCode {
    lockstride_cli::main(&lockstride::loader())
}
