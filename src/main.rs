fn main() -> std::process::ExitCode {
    elocast::cli::main()
}
