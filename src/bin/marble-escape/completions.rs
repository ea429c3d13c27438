//! The `completions` command: prints a shell's completion script, which is generated from clap's
//! description of the arguments.

use clap_complete::Shell;

use crate::failure::Failure;
use crate::output;

/// Print a shell's completion script
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  source <(marble-escape completions bash)
  marble-escape completions fish > ~/.config/fish/completions/marble-escape.fish")]
pub struct Completions {
    /// The shell that will run the script
    shell: Shell,
}

impl Completions {
    pub fn run(&self, program: &mut clap::Command) -> Result<(), Failure> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, program, "marble-escape", &mut script);
        // In parts of its Bash script, clap_complete takes the hyphen in `marble-escape` for the
        // start of a subcommand. Undo that, so that all parts use the same name.
        let script = String::from_utf8_lossy(&script);
        output::print(script.replace("marble__subcmd__escape", "marble__escape"))
    }
}
