//! What the vectors of two lanes share. Each is a type `Two` around one register.

/// An operator of `Two`, from code that gives the register.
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

/// The items of `Numbers` that need no instruction of their own.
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

pub(super) use {operator, two_lanes};
