//! Describes the CPU, the back end and the compiler, so that a report says what its figures were
//! measured on.

use std::process::Command;
use std::{env, fs};

use marble_escape::Solver;

pub struct Machine {
    pub cpu: String,
    /// The default back end, which a case uses unless it names its own.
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
        // Cargo runs a benchmark in the environment of its build. So this is the compiler that
        // built the benchmark, unless Cargo's configuration names another.
        let rustc = env::var("RUSTC").unwrap_or_else(|_| "rustc".into());
        let version = output_of(&rustc, &["--version"]).unwrap_or("an unknown rustc".into());
        Self {
            cpu: cpu.unwrap_or_else(|| format!("an unknown {} CPU", env::consts::ARCH)),
            backend: Solver::new().backend().name(),
            compiler: version.split(" (").next().unwrap_or_default().into(),
        }
    }
}

/// The CPU's name, family and model. A virtual machine often hides the full name, but not the
/// family and the model.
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
