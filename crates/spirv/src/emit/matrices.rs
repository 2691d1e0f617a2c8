//! Products of cooperative matrices.
//!
//! Vulkan does not say which lane holds which element. Where the [probe](crate::probe::matrices)
//! finds CUDA's lanes, a matrix is just registers, and the moves here cost nothing.

use anywarp_ir::{Inst, MatrixOp, Type};
use rspirv::spirv::CooperativeMatrixUse::{self, MatrixAKHR, MatrixAccumulatorKHR, MatrixBKHR};
use rspirv::spirv::{Capability, CooperativeMatrixOperands as Operands, Op, StorageClass, Word};

use super::Emitter;
use super::writer::{Kind, refs};

/// The types of one operand.
#[derive(Clone, Copy)]
struct Types {
    matrix: Word,
    element: Word,
    /// The elements that fill a word, and their number.
    packed: Word,
    each: u32,
}

impl Emitter<'_> {
    fn matrix_types(&mut self, op: MatrixOp, role: CooperativeMatrixUse) -> Types {
        let (factor, sum) = op.elements();
        let (width, size) = match role {
            MatrixAKHR => (factor, [16, op.depth()]),
            MatrixBKHR => (factor, [op.depth(), 8]),
            MatrixAccumulatorKHR => (sum, [16, 8]),
        };
        let (capability, kind) = match op {
            MatrixOp::BytesToWords => (Capability::Int8, Kind::Signed(width.bits())),
            _ => (Capability::Float16, Kind::Float(width.bits())),
        };
        self.out.capabilities.insert(capability);
        let (element, each) = (self.out.ty(kind), 32 / width.bits());
        let matrix = self.out.ty(Kind::Matrix(element, size, role));
        Types { matrix, element, packed: self.out.vector(element, each as usize), each }
    }

    /// The pointer to one of a lane's elements of `variable`.
    fn matrix_element(&mut self, types: Types, variable: Word, index: u32) -> Word {
        let path = [variable, self.out.word(index)];
        self.chain(StorageClass::Function, types.element, &path)
    }

    fn matrix_from(&mut self, types: Types, words: &[Word]) -> Word {
        let variable = self.local(types.matrix, None);
        for (&word, first) in words.iter().zip((0..).step_by(types.each as usize)) {
            let packed = self.out.value(Op::Bitcast, types.packed, &[word]);
            for at in 0..types.each {
                let element = match types.each {
                    1 => packed,
                    _ => self.out.extract(types.element, packed, at),
                };
                if first + at == 0 {
                    // Without a whole first value, the variable would live round loops.
                    let filled = self.out.value(Op::CompositeConstruct, types.matrix, &[element]);
                    self.out.effect(Op::Store, refs(&[variable, filled]));
                } else {
                    let pointer = self.matrix_element(types, variable, first + at);
                    self.out.effect(Op::Store, refs(&[pointer, element]));
                }
            }
        }
        self.out.value(Op::Load, types.matrix, &[variable])
    }

    fn words_from(&mut self, types: Types, matrix: Word, count: usize) -> Vec<Word> {
        let variable = self.local(types.matrix, None);
        self.out.effect(Op::Store, refs(&[variable, matrix]));
        let word = |index| {
            let element = |at| {
                let pointer = self.matrix_element(types, variable, index * types.each + at);
                self.out.value(Op::Load, types.element, &[pointer])
            };
            let packed = match (0..types.each).map(element).collect::<Vec<_>>()[..] {
                [only] => only,
                ref all => self.out.value(Op::CompositeConstruct, types.packed, all),
            };
            self.as_bits(packed, Type::B32)
        };
        (0..count as u32).map(word).collect()
    }

    pub(super) fn matrix_product(&mut self, op: MatrixOp, inst: &Inst) -> Vec<Word> {
        let mut words: Vec<_> = inst.args.iter().map(|&arg| self.get(arg)).collect();
        if self.features.matrix_quarters_by_rows {
            words.swap(1, 2);
        }
        let [a, b, sum] =
            [MatrixAKHR, MatrixBKHR, MatrixAccumulatorKHR].map(|role| self.matrix_types(op, role));
        let parts = [(a, &words[..4]), (b, &words[4..6]), (sum, &words[6..])];
        let mut operands = refs(&parts.map(|(types, words)| self.matrix_from(types, words)));
        if op == MatrixOp::BytesToWords {
            let signed = Operands::MATRIX_A_SIGNED_COMPONENTS_KHR
                | Operands::MATRIX_B_SIGNED_COMPONENTS_KHR
                | Operands::MATRIX_C_SIGNED_COMPONENTS_KHR
                | Operands::MATRIX_RESULT_SIGNED_COMPONENTS_KHR;
            operands.push(signed.into());
        }
        let product = self.out.value_with(Op::CooperativeMatrixMulAddKHR, sum.matrix, operands);
        self.words_from(sum, product, op.sum_words())
    }
}
