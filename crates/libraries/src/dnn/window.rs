//! The windows that convolutions and pooling slide over an image.

use anywarp_abi::*;
use anywarp_runtime::unsupported;

use super::append_pairs;
use crate::support::Argument;

/// Each has a value for each axis of space, of which there are at most three.
#[derive(Clone, Default)]
pub struct Window {
    pub size: Vec<i64>,
    pub padding: Vec<i64>,
    pub stride: Vec<i64>,
    pub dilation: Vec<i64>,
}

impl Window {
    pub fn new(size: &[i64], padding: &[i64], stride: &[i64], dilation: &[i64]) -> Result<Self> {
        let are_positive = [size, stride, dilation].concat().iter().all(|&it| it > 0);
        require(are_positive && padding.len() <= 3 && padding.iter().all(|&it| it >= 0))?;
        Ok(Self {
            size: size.into(),
            padding: padding.into(),
            stride: stride.into(),
            dilation: dilation.into(),
        })
    }

    /// The size of the result, which has as many channels as the input.
    pub fn output(&self, input: &[i64]) -> Result<Vec<i64>> {
        require(self.size.len() == self.padding.len() && input.len() == self.size.len() + 2)?;
        let mut output = input.to_vec();
        for (axis, length) in output[2..].iter_mut().enumerate() {
            let room =
                *length + 2 * self.padding[axis] - (self.size[axis] - 1) * self.dilation[axis];
            require(room > 0)?;
            if *length + 2 * self.padding[axis] >= 1 << 30 {
                return Err(unsupported("an image with a side of 2^30"));
            }
            *length = 1 + (room - 1) / self.stride[axis];
        }
        Ok(output)
    }

    /// The size, padding, stride and dilation along all three axes.
    pub fn in_space(&self) -> [[i64; 3]; 4] {
        [(&self.size, 1), (&self.padding, 0), (&self.stride, 1), (&self.dilation, 1)].map(
            |(values, usual)| {
                let mut all = [usual; 3];
                all[3 - values.len()..].copy_from_slice(values);
                all
            },
        )
    }
}

impl Argument for Window {
    fn append(&self, words: &mut Vec<u64>) {
        append_pairs(words, self.in_space().as_flattened());
    }
}
