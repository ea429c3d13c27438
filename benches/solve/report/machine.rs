//! What the figures were measured on.

use std::process::Command;
use std::{env, fs};

use marble_escape::Solver;

pub struct Machine {
    pub cpu: String,
    /// The back end of the cases that do not name their own.
    pub backend: &'static str,
    pub compiler: String,
}

impl Machine {
    pub fn this_one() -> Self {
        let cpu = match env::consts::OS {
            "macos" => output_of("sysctl", &["-n", "machdep.cpu.brand_string"]),
            "windows" => env::var("PROCESSOR_IDENTIFIER").ok(),
            _ => cpu_on_linux(),
        };
        // Cargo starts a benchmark in the environment that it built it in, so this is its compiler.
        let rustc = env::var("RUSTC").unwrap_or_else(|_| "rustc".into());
        let version = output_of(&rustc, &["--version"]).unwrap_or("an unknown rustc".into());
        Self {
            cpu: cpu.unwrap_or_else(|| format!("an unknown {} CPU", env::consts::ARCH)),
            backend: Solver::new().backend().name(),
            compiler: version.split(" (").next().unwrap_or_default().into(),
        }
    }
}

/// A virtual machine often hides the CPU's full name, but not its family and model.
fn cpu_on_linux() -> Option<String> {
    let cpuinfo = fs::read_to_string("/proc/cpuinfo").ok()?;
    let field = |name| {
        let mut fields = cpuinfo.lines().filter_map(|line| line.split_once(':'));
        fields.find(|(key, _)| key.trim() == name).map(|(_, value)| value.trim())
    };
    let (name, family, model) = (field("model name")?, field("cpu family")?, field("model")?);
    Some(format!("{name} (family {family}, model {model})"))
}

fn output_of(program: &str, arguments: &[&str]) -> Option<String> {
    let output = Command::new(program).args(arguments).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().into())
}
