//! Back ends: which CPU instructions the solver and the parsers use. That is decided at run time,
//! so one build is fast on every CPU. This file has the public names, and [`cpu`] runs code on a
//! back end.

mod cpu;

use std::fmt;
use std::str::FromStr;

pub(crate) use cpu::Cpu;

/// A set of CPU instructions to solve with. All back ends give the same answers and moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Backend {
    /// The bitboard engine alone: no vector intrinsics, any CPU.
    Portable,
    /// x86-64 at level v3: AVX2, BMI2, FMA and the rest that Haswell and Zen have.
    Avx2,
    /// x86-64 with the AVX-512 of Ice Lake, Zen 4 or later. It is used for batches and for whole
    /// layouts. A single board is solved sooner with AVX2, so this back end uses AVX2 for that.
    Avx512,
    /// 64-bit Arm.
    Neon,
    /// WebAssembly that is compiled with `-C target-feature=+simd128`. A module cannot detect SIMD
    /// at run time.
    Simd128,
}

impl Backend {
    const ALL: [Self; 5] = [Self::Portable, Self::Avx2, Self::Avx512, Self::Neon, Self::Simd128];
    const VARIABLE: &str = "MARBLE_ESCAPE_BACKEND";

    /// The back ends that this CPU can run.
    pub fn available() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(|&backend| Cpu::new(backend).is_ok())
    }

    /// The back end that `MARBLE_ESCAPE_BACKEND` names, or `None` if that is unset or empty.
    ///
    /// [`Solver::new`](crate::Solver::new) ignores a bad name. Call this to report one.
    pub fn from_env() -> Result<Option<Self>, BackendError> {
        let Some(name) = std::env::var_os(Self::VARIABLE).filter(|name| !name.is_empty()) else {
            return Ok(None);
        };
        let backend = name.to_string_lossy().parse()?;
        Cpu::new(backend).map(|_| Some(backend))
    }

    /// `portable`, `avx2`, `avx512`, `neon` or `simd128`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
            Self::Neon => "neon",
            Self::Simd128 => "simd128",
        }
    }
}

impl FromStr for Backend {
    type Err = BackendError;

    fn from_str(name: &str) -> Result<Self, BackendError> {
        let known = Self::ALL.into_iter().find(|backend| backend.name() == name);
        known.ok_or_else(|| BackendError::Unknown(name.to_owned()))
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Why a back end cannot be used.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BackendError {
    /// No back end has this name.
    Unknown(String),
    /// This CPU lacks the back end's instructions.
    Unsupported(Backend),
}

impl fmt::Display for BackendError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown(name) => write!(f, "there is no back end named {name:?}")?,
            Self::Unsupported(backend) => write!(f, "this CPU cannot run the {backend} back end")?,
        }
        let available: Vec<_> = Backend::available().map(Backend::name).collect();
        write!(f, " (available: {})", available.join(", "))
    }
}

impl std::error::Error for BackendError {}
