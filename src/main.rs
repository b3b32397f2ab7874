//! The `hearthling` command.

fn main() -> std::process::ExitCode {
    hearthling::run()
}
