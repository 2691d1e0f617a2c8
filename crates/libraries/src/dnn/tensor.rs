//! Descriptors of tensors and filters.

use anywarp_abi::*;
use anywarp_runtime::unsupported;

use super::append_pairs;
use crate::support::{Argument, Handles, Type, volume};

#[derive(Clone, Default)]
pub struct Descriptor {
    data_type: u32,
    /// A `cudnnTensorFormat_t`, of a filter.
    format: u32,
    /// Empty until it is set.
    pub size: Vec<i64>,
    strides: Vec<i64>,
}

pub static TENSORS: Handles<Descriptor> = Handles::new(*b"nt");
pub static FILTERS: Handles<Descriptor> = Handles::new(*b"nf");

impl Descriptor {
    fn strided(data_type: u32, size: &[i64], strides: &[i64]) -> Result<Self> {
        let is_valid = |(&size, &stride): (&i64, &i64)| stride > 0 || stride == 0 && size == 1;
        require(volume(size)? > 0 && size.iter().zip(strides).all(is_valid))?;
        require(data_type <= CUDNN_DATA_FP4_E2M1)?;
        let last = size.iter().zip(strides).map(|(size, stride)| (size - 1) * stride);
        if last.fold(1, i64::saturating_add).max(volume(size)?) > i32::MAX.into() {
            return Err(unsupported("a tensor of 2^31 elements"));
        }
        Ok(Self { data_type, format: 0, size: size.into(), strides: strides.into() })
    }

    fn packed(data_type: u32, format: u32, size: &[i64]) -> Result<Self> {
        let mut order = Vec::from_iter(0..size.len());
        match format {
            CUDNN_TENSOR_NCHW => {}
            CUDNN_TENSOR_NHWC if size.len() > 1 => order[1..].rotate_left(1),
            CUDNN_TENSOR_NCHW_VECT_C => return Err(unsupported("CUDNN_TENSOR_NCHW_VECT_C")),
            _ => return Err(Error::InvalidValue),
        }
        let (mut strides, mut next) = (vec![0; size.len()], 1);
        for axis in order.into_iter().rev() {
            (strides[axis], next) = (next, volume(&[next, size[axis]])?);
        }
        Ok(Self { format, ..Self::strided(data_type, size, &strides)? })
    }

    /// The packed tensor of a layer's parameters, with this size.
    pub fn of_parameters(&self, size: &[i64]) -> Result<Self> {
        let data_type = if self.ty()? == Type::F64 { CUDNN_DATA_DOUBLE } else { CUDNN_DATA_FLOAT };
        Self::packed(data_type, CUDNN_TENSOR_NCHW, size)
    }

    fn ty(&self) -> Result<Type> {
        match self.data_type {
            CUDNN_DATA_FLOAT => Ok(Type::F32),
            CUDNN_DATA_DOUBLE => Ok(Type::F64),
            CUDNN_DATA_HALF => Ok(Type::F16),
            CUDNN_DATA_BFLOAT16 => Ok(Type::BF16),
            other => Err(unsupported(format_args!("cudnnDataType_t {other}"))),
        }
    }

    fn bytes(&self) -> Result<u64> {
        let last = self.size.iter().zip(&self.strides).map(|(size, stride)| (size - 1) * stride);
        Ok((1 + last.sum::<i64>()) as u64 * self.ty()?.bytes())
    }

    /// Its contents at `base`.
    pub fn at(&self, base: u64) -> Result<Tensor> {
        let rank = self.size.len();
        require(rank > 0 && base != 0)?;
        if rank > 5 {
            return Err(unsupported("a tensor of more than five dimensions"));
        }
        let mut tensor = Tensor { ty: self.ty()?, base, rank, size: [1; 5], strides: [0; 5] };
        for (axis, (&size, &stride)) in self.size.iter().zip(&self.strides).enumerate() {
            let axis = if axis < 2 { axis } else { axis + 5 - rank };
            (tensor.size[axis], tensor.strides[axis]) = (size, if size == 1 { 0 } else { stride });
        }
        Ok(tensor)
    }
}

/// The kernels' `Tensor`.
#[derive(Clone, Copy)]
pub struct Tensor {
    pub ty: Type,
    pub base: u64,
    pub rank: usize,
    pub size: [i64; 5],
    pub strides: [i64; 5],
}

pub fn tensor(descriptor: u64, base: u64) -> Result<Tensor> {
    TENSORS.get(descriptor)?.at(base)
}

impl Tensor {
    pub fn volume(&self) -> i64 {
        self.size.iter().product()
    }

    /// The address of the element at this offset.
    pub fn address(&self, offset: i64) -> u64 {
        self.base.wrapping_add_signed(offset * self.ty.bytes() as i64)
    }

    /// Another tensor, which must have this type and size.
    pub fn alike(&self, descriptor: u64, base: u64) -> Result<Self> {
        let other = self.repeating(descriptor, base)?;
        require(other.size == self.size).map(|()| other)
    }

    /// The same, but it may have length one along any axis.
    pub fn repeating(&self, descriptor: u64, base: u64) -> Result<Self> {
        let other = tensor(descriptor, base)?;
        let fits = |axis: usize| [1, self.size[axis]].contains(&other.size[axis]);
        require(other.ty == self.ty && (0..5).all(fits)).map(|()| other)
    }
}

/// The same elements along as few axes as will do, in the order of the first tensor's memory. The
/// others have its size, or repeat.
pub fn merged<const N: usize>(tensors: [Tensor; N]) -> [Tensor; N] {
    let mut axes = Vec::from_iter((0..5).filter(|&axis| tensors[0].size[axis] > 1));
    axes.sort_by_key(|&axis| -tensors[0].strides[axis]);
    let mut merged = tensors.map(|it| Tensor { size: [1; 5], strides: [0; 5], ..it });
    let mut last = 0;
    for (index, &axis) in axes.iter().enumerate() {
        let follows = |(new, old): (&Tensor, &Tensor)| {
            new.strides[last] == old.strides[axis] * old.size[axis]
        };
        last += usize::from(index > 0 && !merged.iter().zip(&tensors).all(follows));
        for (new, old) in merged.iter_mut().zip(&tensors) {
            new.size[last] *= old.size[axis];
            new.strides[last] = old.strides[axis];
        }
    }
    merged
}

impl Argument for Tensor {
    fn append(&self, words: &mut Vec<u64>) {
        words.push(self.base);
        append_pairs(words, [self.size, self.strides].as_flattened());
    }
}

#[allow(missing_docs)]
pub mod api {
    use anywarp_abi::*;

    use super::{Descriptor, FILTERS, TENSORS};
    use crate::dnn::{descriptors, read_array, write_array, write_each};
    use crate::support::Call;

    descriptors! {
        TENSORS: fn cudnnCreateTensorDescriptor, fn cudnnDestroyTensorDescriptor;
        FILTERS: fn cudnnCreateFilterDescriptor, fn cudnnDestroyFilterDescriptor;
    }

    pub fn cudnnSetTensor4dDescriptor(
        _: Call,
        handle: u64,
        format: u32,
        ty: u32,
        n: i64,
        c: i64,
        h: i64,
        w: i64,
    ) -> Result {
        TENSORS.replace(handle, Descriptor::packed(ty, format, &[n, c, h, w])?)
    }

    pub fn cudnnSetTensor4dDescriptorEx(
        _: Call,
        handle: u64,
        ty: u32,
        n: i64,
        c: i64,
        h: i64,
        w: i64,
        ns: i64,
        cs: i64,
        hs: i64,
        ws: i64,
    ) -> Result {
        TENSORS.replace(handle, Descriptor::strided(ty, &[n, c, h, w], &[ns, cs, hs, ws])?)
    }

    pub fn cudnnSetTensorNdDescriptor(
        _: Call,
        handle: u64,
        ty: u32,
        rank: i64,
        size: Ptr<i32>,
        strides: Ptr<i32>,
    ) -> Result {
        TENSORS.replace(
            handle,
            Descriptor::strided(ty, &read_array(size, rank)?, &read_array(strides, rank)?)?,
        )
    }

    pub fn cudnnSetTensorNdDescriptorEx(
        _: Call,
        handle: u64,
        format: u32,
        ty: u32,
        rank: i64,
        size: Ptr<i32>,
    ) -> Result {
        TENSORS.replace(handle, Descriptor::packed(ty, format, &read_array(size, rank)?)?)
    }

    pub fn cudnnGetTensor4dDescriptor(
        _: Call,
        handle: u64,
        ty: Ptr<u32>,
        n: Ptr<i32>,
        c: Ptr<i32>,
        h: Ptr<i32>,
        w: Ptr<i32>,
        ns: Ptr<i32>,
        cs: Ptr<i32>,
        hs: Ptr<i32>,
        ws: Ptr<i32>,
    ) -> Result {
        let it = TENSORS.get(handle)?;
        write_each(&[n, c, h, w, ns, cs, hs, ws], &[it.size, it.strides].concat())?;
        ty.write(it.data_type)
    }

    pub fn cudnnGetTensorNdDescriptor(
        _: Call,
        handle: u64,
        room: i64,
        ty: Ptr<u32>,
        rank: Ptr<i32>,
        size: Ptr<i32>,
        strides: Ptr<i32>,
    ) -> Result {
        let it = TENSORS.get(handle)?;
        write_array(size, room, &it.size)?;
        write_array(strides, room, &it.strides)?;
        rank.write(it.size.len() as i32).and(ty.write(it.data_type))
    }

    pub fn cudnnGetTensorSizeInBytes(_: Call, handle: u64, out: Ptr<u64>) -> Result {
        out.write(TENSORS.get(handle)?.bytes()?)
    }

    pub fn cudnnSetFilter4dDescriptor(
        _: Call,
        handle: u64,
        ty: u32,
        format: u32,
        k: i64,
        c: i64,
        h: i64,
        w: i64,
    ) -> Result {
        FILTERS.replace(handle, Descriptor::packed(ty, format, &[k, c, h, w])?)
    }

    pub fn cudnnSetFilterNdDescriptor(
        _: Call,
        handle: u64,
        ty: u32,
        format: u32,
        rank: i64,
        size: Ptr<i32>,
    ) -> Result {
        FILTERS.replace(handle, Descriptor::packed(ty, format, &read_array(size, rank)?)?)
    }

    pub fn cudnnGetFilter4dDescriptor(
        _: Call,
        handle: u64,
        ty: Ptr<u32>,
        format: Ptr<u32>,
        k: Ptr<i32>,
        c: Ptr<i32>,
        h: Ptr<i32>,
        w: Ptr<i32>,
    ) -> Result {
        let it = FILTERS.get(handle)?;
        write_each(&[k, c, h, w], &it.size)?;
        ty.write(it.data_type).and(format.write(it.format))
    }

    pub fn cudnnGetFilterNdDescriptor(
        _: Call,
        handle: u64,
        room: i64,
        ty: Ptr<u32>,
        format: Ptr<u32>,
        rank: Ptr<i32>,
        size: Ptr<i32>,
    ) -> Result {
        let it = FILTERS.get(handle)?;
        write_array(size, room, &it.size)?;
        rank.write(it.size.len() as i32).and(ty.write(it.data_type)).and(format.write(it.format))
    }

    pub fn cudnnGetFilterSizeInBytes(_: Call, handle: u64, out: Ptr<u64>) -> Result {
        out.write(FILTERS.get(handle)?.bytes()?)
    }
}
