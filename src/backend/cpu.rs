//! Chooses a back end, and runs code with its instructions.
//!
//! The crate is compiled for a baseline CPU, which has no AVX2. [`Cpu::enter`] runs a closure
//! inside a function that is compiled with the back end's `#[target_feature]`. Code gets those
//! instructions only if it is inlined into that function.

use std::sync::LazyLock;

use super::{Backend, BackendError};

/// A back end that this CPU can run. Each variant holds `fearless_simd`'s *token* for its
/// instructions: a value without bytes, which can only be made after the CPU has been checked. That
/// makes the vector operations safe to call.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Cpu {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(fearless_simd::Avx2),
    /// It has AVX2's token too, because single boards run with AVX2.
    #[cfg(target_arch = "x86_64")]
    Avx512(fearless_simd::Avx2, fearless_simd::Avx512),
    /// Vectors of 128 bits. NEON and SIMD128 run the same source.
    #[cfg(target_arch = "aarch64")]
    Narrow(fearless_simd::Neon),
    #[cfg(target_feature = "simd128")]
    Narrow(fearless_simd::WasmSimd128),
}

impl Cpu {
    #[inline]
    pub fn new(backend: Backend) -> Result<Self, BackendError> {
        let cpu = match backend {
            Backend::Portable => Some(Self::Portable),
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2 => fearless_simd::Level::new().as_avx2().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512 => {
                let level = fearless_simd::Level::new();
                level
                    .as_avx2()
                    .zip(level.as_avx512())
                    .map(|(avx2, avx512)| Self::Avx512(avx2, avx512))
            }
            #[cfg(target_arch = "aarch64")]
            Backend::Neon => fearless_simd::Level::new().as_neon().map(Self::Narrow),
            #[cfg(target_feature = "simd128")]
            Backend::Simd128 => fearless_simd::Level::new().as_wasm_simd128().map(Self::Narrow),
            #[cfg(not(target_arch = "x86_64"))]
            Backend::Avx2 | Backend::Avx512 => None,
            #[cfg(not(target_arch = "aarch64"))]
            Backend::Neon => None,
            #[cfg(not(target_feature = "simd128"))]
            Backend::Simd128 => None,
        };
        cpu.ok_or(BackendError::Unsupported(backend))
    }

    /// The back end that `MARBLE_ESCAPE_BACKEND` names if this CPU has it, and otherwise the
    /// fastest one. It is decided once in a process.
    #[inline]
    pub fn chosen() -> Self {
        static CHOSEN: LazyLock<Cpu> = LazyLock::new(|| {
            let named = Backend::from_env().ok().flatten();
            named.and_then(|backend| Cpu::new(backend).ok()).unwrap_or_else(Cpu::fastest)
        });
        // Bare WebAssembly has no environment variables. There the choice is a constant, which lets
        // the compiler leave the other back end out of the module.
        if cfg!(target_os = "unknown") { Self::fastest() } else { *CHOSEN }
    }

    #[inline(always)]
    fn fastest() -> Self {
        (Self::new(Backend::Avx512).ok())
            .or_else(|| Self::new(Backend::Avx2).ok())
            .or_else(|| Self::new(Backend::Neon).ok())
            .or_else(|| Self::new(Backend::Simd128).ok())
            .unwrap_or(Self::Portable)
    }

    /// Runs `job` in a function that is compiled for this back end's instructions. The job must be
    /// `#[inline(always)]`, and so must all that it calls on the way to its vector operations. What
    /// is not inlined is still correct, but slow.
    ///
    /// The job gets the `Cpu` back as a constant, so a `match` on it inside the job costs nothing.
    /// AVX-512 is passed on as AVX2, because a single board gains nothing from it.
    #[inline(always)]
    pub fn enter<T>(self, job: impl FnOnce(Self) -> T) -> T {
        /// Takes the place of `vectorize` for a back end whose instructions the whole program has
        /// anyway. Without this function, each caller would get its own copy of the job.
        #[inline(never)]
        fn apart<T>(job: impl FnOnce() -> T) -> T {
            job()
        }
        // `vectorize` is `fearless_simd`'s function with the token's `#[target_feature]`.
        #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
        macro_rules! with {
            ($cpu:ident, $simd:ident) => {
                fearless_simd::Simd::vectorize(
                    $simd,
                    #[inline(always)]
                    move || job(Self::$cpu($simd)),
                )
            };
        }
        match self {
            Self::Portable => apart(
                #[inline(always)]
                move || job(Self::Portable),
            ),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(simd) | Self::Avx512(simd, _) => with!(Avx2, simd),
            #[cfg(target_arch = "aarch64")]
            Self::Narrow(simd) => with!(Narrow, simd),
            #[cfg(target_feature = "simd128")]
            Self::Narrow(simd) => apart(
                #[inline(always)]
                move || job(Self::Narrow(simd)),
            ),
        }
    }

    /// Like [`Self::enter`], but never inlined. The caller's other paths then do not pay for the
    /// job's registers and stack frame.
    #[inline(never)]
    pub fn call<T>(self, job: impl FnOnce(Self) -> T) -> T {
        self.enter(job)
    }

    /// Like [`Self::enter`], but with AVX-512 if that is the back end.
    #[inline(always)]
    pub fn enter_for_batch<T>(self, job: impl FnOnce(Self) -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if let Self::Avx512(avx2, simd) = self {
            return fearless_simd::Simd::vectorize(
                simd,
                #[inline(always)]
                move || job(Self::Avx512(avx2, simd)),
            );
        }
        self.enter(job)
    }

    /// Asks an x86 CPU to fetch 128 bytes, which is about one board's text, from one page after the
    /// start of `_bytes`. The boards of a batch mostly follow each other in memory, but the
    /// hardware prefetcher loses track of them while they are being searched. It does nothing on
    /// other CPUs, or on the portable back end.
    #[inline(always)]
    pub fn prefetch_ahead(self, _bytes: &[u8]) {
        #[cfg(target_arch = "x86_64")]
        if let Self::Avx2(simd) | Self::Avx512(simd, _) = self {
            fearless_simd::kernel!(
                #[inline(always)]
                fn prefetch(avx2: Avx2, address: usize) {
                    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
                    // A prefetch cannot fault, so any address is safe.
                    _mm_prefetch::<_MM_HINT_T0>(std::ptr::without_provenance(address));
                    _mm_prefetch::<_MM_HINT_T0>(std::ptr::without_provenance(address + 64));
                }
            );
            prefetch(simd, _bytes.as_ptr().addr() + 4096);
        }
    }

    pub fn backend(self) -> Backend {
        match self {
            Self::Portable => Backend::Portable,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => Backend::Avx2,
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(..) => Backend::Avx512,
            #[cfg(target_arch = "aarch64")]
            Self::Narrow(_) => Backend::Neon,
            #[cfg(target_feature = "simd128")]
            Self::Narrow(_) => Backend::Simd128,
        }
    }
}
