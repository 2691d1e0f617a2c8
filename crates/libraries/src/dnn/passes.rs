//! The three passes of a convolution, as contractions.

use anywarp_abi::*;

use super::Factors;
use super::contraction::{Contraction, Digits};
use super::tensor::Tensor;
use super::window::Window;
use crate::support::{Job, pieces};

/// A checked convolution. Any of its tensors may be a gradient.
pub struct Convolution {
    pub x: Tensor,
    pub w: Tensor,
    pub y: Tensor,
    pub window: Window,
    pub is_flipped: bool,
    pub groups: i64,
}

/// A first value, and those of the three axes of space.
fn digits(first: i64, space: &[i64]) -> [i64; 4] {
    [first, space[0], space[1], space[2]]
}

impl Convolution {
    /// The filters with their taps in the order of the window.
    fn taps(&self) -> Tensor {
        let mut w = self.w;
        for axis in (2..5).filter(|_| self.is_flipped) {
            w.base = w.address((w.size[axis] - 1) * w.strides[axis]);
            w.strides[axis] *= -1;
        }
        w
    }

    /// The filters and the channels of a group.
    fn group(&self) -> [i64; 2] {
        [self.w.size[0] / self.groups, self.w.size[1]]
    }

    /// The places of `y`, as they move over `x`.
    fn places(&self) -> Digits {
        Digits {
            size: digits(self.y.size[0], &self.y.size[2..]),
            is_rotated: false,
            image_stride: self.x.strides[0],
            steps: self.window.in_space()[2],
            matrix_strides: digits(self.y.strides[0], &self.y.strides[2..]),
        }
    }

    /// The weights of a filter, as they move over `x`.
    fn weights(&self, w: Tensor) -> Digits {
        Digits {
            size: digits(w.size[1], &w.size[2..]),
            is_rotated: self.x.strides[1] == 1,
            image_stride: self.x.strides[1],
            steps: self.window.in_space()[3],
            matrix_strides: digits(w.strides[1], &w.strides[2..]),
        }
    }

    fn forward_with(&self, w: Tensor, mix: Factors<2>) -> Contraction {
        let (&Self { x, y, groups, .. }, [filters, channels]) = (self, self.group());
        Contraction {
            a: w.base,
            b: x,
            d: y.base,
            mix,
            rows: filters,
            row_strides: [w.strides[0], y.strides[1]],
            columns: self.places(),
            terms: self.weights(w),
            origin: self.window.in_space()[1].map(|padding| -padding),
            groups,
            group_strides: [
                filters * w.strides[0],
                channels * x.strides[1],
                filters * y.strides[1],
            ],
        }
    }

    pub fn forward(&self, job: &Job, mix: Factors<2>) -> Result {
        self.forward_with(self.taps(), mix).run(job)
    }

    /// It is the forward pass with the roles of `w` and `y` exchanged.
    pub fn backward_filter(&self, job: &Job, mix: Factors<2>) -> Result {
        let mut it = self.forward_with(self.taps(), mix);
        (it.a, it.d, it.columns, it.terms) = (it.d, it.a, it.terms, it.columns);
        it.row_strides.reverse();
        it.group_strides.reverse();
        it.run(job)
    }

    /// Places of `x` that lie a stride apart meet the same taps, so each such class is a convolution
    /// of `y` without a stride.
    pub fn backward_data(&self, job: &Job, mix: Factors<2>) -> Result {
        let (&Self { x, y, groups, .. }, w, [filters, channels]) =
            (self, self.taps(), self.group());
        let [size, padding, stride, dilation] = self.window.in_space();
        let classes = [0, 1, 2].map(|axis| stride[axis].min(x.size[axis + 2]));
        let whole = Contraction {
            a: w.base,
            b: y,
            d: x.base,
            mix,
            rows: channels,
            row_strides: [w.strides[1], x.strides[1]],
            columns: Digits { image_stride: y.strides[0], steps: [1; 3], ..self.places() },
            terms: Digits {
                size: [filters; 4],
                is_rotated: y.strides[1] == 1,
                image_stride: y.strides[1],
                steps: [0; 3],
                matrix_strides: [w.strides[0]; 4],
            },
            origin: [0; 3],
            groups,
            group_strides: [
                filters * w.strides[0],
                filters * y.strides[1],
                channels * x.strides[1],
            ],
        };
        (0..classes.iter().product()).try_for_each(|mut class: i64| {
            let (mut it, mut in_w, mut in_x) = (whole, 0, 0);
            it.columns.matrix_strides[0] = x.strides[0];
            for axis in 0..3 {
                let (first, stride, dilation) =
                    (class % classes[axis], stride[axis], dilation[axis]);
                let reach = |tap: i64| first + padding[axis] - tap * dilation;
                let mut taps = (0..size[axis]).filter(|&tap| reach(tap) % stride == 0);
                let (count, tap) = (taps.clone().count() as i64, taps.next().unwrap_or(0));
                let period = taps.next().map_or(0, |second| second - tap);
                it.columns.size[axis + 1] = pieces(x.size[axis + 2] - first, stride);
                it.columns.matrix_strides[axis + 1] = stride * x.strides[axis + 2];
                it.terms.size[axis + 1] = count;
                it.terms.steps[axis] = -period * dilation / stride;
                it.terms.matrix_strides[axis + 1] = period * w.strides[axis + 2];
                it.origin[axis] = reach(tap) / stride;
                in_w += tap * w.strides[axis + 2];
                in_x += first * x.strides[axis + 2];
                class /= classes[axis];
            }
            Contraction { a: w.address(in_w), d: x.address(in_x), ..it }.run(job)
        })
    }
}
