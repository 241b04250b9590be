//! Macros that NEON and simd128 share. Each of the two defines a type `Two`, a vector of two lanes in one register.

/// Implements an operator trait for the two-lane vector `Two`, from an expression that computes the resulting register.
macro_rules! operator {
    ($operator:ty, $method:ident, |$this:ident $(, $other:ident: $type:ty)?| $code:expr) => {
        impl $operator for Two {
            type Output = Two;
            #[inline(always)]
            fn $method($this $(, $other: $type)?) -> Two {
                Two($code)
            }
        }
    };
}

/// Defines the items of `Numbers` that are the same for every two-lane vector: `LANES`, `load` and `store`.
macro_rules! two_lanes {
    () => {
        const LANES: usize = 2;

        #[inline(always)]
        fn load(words: &[u64]) -> Self {
            Two(bytemuck::pod_read_unaligned(bytemuck::cast_slice(&words[..2])))
        }

        #[inline(always)]
        fn store(self, words: &mut [u64]) {
            words[..2].copy_from_slice(&bytemuck::cast::<_, [u64; 2]>(self.0));
        }
    };
}

pub(super) use operator;
pub(super) use two_lanes;
