/// The vector instructions that kernels may use. Every choice gives the same bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Simd {
    /// The widest that the CPU has.
    #[default]
    Auto,
    /// Vectors of at most 256 bits, such as AVX2.
    UpTo256,
    /// Vectors of at most 128 bits, such as SSE4.2 and NEON.
    UpTo128,
    /// None: the portable path.
    Off,
}
