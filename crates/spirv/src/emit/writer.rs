//! A module under construction, which declares each type, constant and capability once.

use std::collections::BTreeSet;

use anywarp_ir::Type;
use rspirv::dr::{self, Instruction, Operand};
use rspirv::spirv::{
    BuiltIn, Capability, CooperativeMatrixUse, Decoration, GlslStd450Op, Op, Scope, StorageClass,
    Word,
};
use rustc_hash::FxHashMap;

/// A type of SPIR-V.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Kind {
    Void,
    Bool,
    Int(u32),
    Signed(u32),
    Float(u32),
    Vector(Word, u32),
    /// A cooperative matrix of a subgroup, with its rows and columns.
    Matrix(Word, [u32; 2], CooperativeMatrixUse),
    /// With its length, and its stride if that is explicit.
    Array(Word, u32, Option<u32>),
    /// With each member's offset, and whether all are read-only.
    Block(Vec<(Word, u32)>, bool),
    Pointer(StorageClass, Word),
    /// The result, then the parameters.
    Function(Vec<Word>),
}

#[derive(Default)]
pub struct Writer {
    pub module: dr::Module,
    /// The instructions of the function that is being written.
    pub body: Vec<Instruction>,
    /// The module's variables.
    pub interface: Vec<Word>,
    pub capabilities: BTreeSet<Capability>,
    pub extensions: BTreeSet<&'static str>,
    last_id: Word,
    types: FxHashMap<Kind, Word>,
    constants: FxHashMap<(Type, u64), Word>,
    built_ins: FxHashMap<BuiltIn, Word>,
    glsl: Option<Word>,
}

pub fn refs(ids: &[Word]) -> Vec<Operand> {
    ids.iter().copied().map(Operand::IdRef).collect()
}

impl Writer {
    pub fn id(&mut self) -> Word {
        self.last_id += 1;
        self.last_id
    }

    pub fn require(&mut self, capability: Capability, extension: &'static str) {
        self.capabilities.insert(capability);
        self.extensions.insert(extension);
    }

    pub fn decorate(&mut self, target: Word, decoration: Decoration, rest: &[Operand]) {
        let operands = [&[Operand::IdRef(target), decoration.into()], rest].concat();
        self.module.annotations.push(Instruction::new(Op::Decorate, None, None, operands));
    }

    fn declare(&mut self, op: Op, ty: Option<Word>, operands: Vec<Operand>) -> Word {
        let id = self.id();
        self.module.types_global_values.push(Instruction::new(op, ty, Some(id), operands));
        id
    }

    pub fn ty(&mut self, kind: Kind) -> Word {
        if let Some(&known) = self.types.get(&kind) {
            return known;
        }
        let (op, operands) = match &kind {
            Kind::Void => (Op::TypeVoid, Vec::new()),
            Kind::Bool => (Op::TypeBool, Vec::new()),
            &Kind::Int(bits) => (Op::TypeInt, vec![bits.into(), 0_u32.into()]),
            &Kind::Signed(bits) => (Op::TypeInt, vec![bits.into(), 1_u32.into()]),
            &Kind::Float(bits) => {
                self.capabilities.extend((bits == 64).then_some(Capability::Float64));
                (Op::TypeFloat, vec![bits.into()])
            }
            &Kind::Vector(element, count) => {
                (Op::TypeVector, vec![Operand::IdRef(element), count.into()])
            }
            &Kind::Matrix(element, [rows, columns], role) => {
                self.require(Capability::CooperativeMatrixKHR, "SPV_KHR_cooperative_matrix");
                let scope = Operand::IdScope(self.word(Scope::Subgroup as u32));
                let rest = refs(&[rows, columns, role as u32].map(|it| self.word(it)));
                (
                    Op::TypeCooperativeMatrixKHR,
                    [vec![Operand::IdRef(element), scope], rest].concat(),
                )
            }
            &Kind::Array(element, length, _) => {
                (Op::TypeArray, refs(&[element, self.word(length)]))
            }
            Kind::Block(members, _) => {
                (Op::TypeStruct, members.iter().map(|it| Operand::IdRef(it.0)).collect())
            }
            &Kind::Pointer(class, to) => (Op::TypePointer, vec![class.into(), Operand::IdRef(to)]),
            Kind::Function(types) => (Op::TypeFunction, refs(types)),
        };
        let id = self.declare(op, None, operands);
        match &kind {
            &Kind::Array(_, _, Some(stride)) => {
                self.decorate(id, Decoration::ArrayStride, &[stride.into()])
            }
            Kind::Block(members, is_read_only) => {
                self.decorate(id, Decoration::Block, &[]);
                for (&(_, offset), index) in members.iter().zip(0_u32..) {
                    let offset = vec![Decoration::Offset.into(), offset.into()];
                    let read_only = is_read_only.then(|| vec![Decoration::NonWritable.into()]);
                    for rest in read_only.into_iter().chain([offset]) {
                        let operands = [vec![Operand::IdRef(id), index.into()], rest].concat();
                        self.module.annotations.push(Instruction::new(
                            Op::MemberDecorate,
                            None,
                            None,
                            operands,
                        ));
                    }
                }
            }
            _ => {}
        }
        self.types.insert(kind, id);
        id
    }

    /// What holds a value of the IR. Bytes and halves lie in words, with zeros above them.
    pub fn int(&mut self, ty: Type) -> Word {
        self.ty(if ty == Type::B1 { Kind::Bool } else { Kind::Int(ty.bits().max(32)) })
    }

    pub fn float(&mut self, ty: Type) -> Word {
        self.ty(Kind::Float(ty.bits()))
    }

    /// A vector, unless `count` is one.
    pub fn vector(&mut self, element: Word, count: usize) -> Word {
        if count == 1 { element } else { self.ty(Kind::Vector(element, count as u32)) }
    }

    pub fn constant(&mut self, ty: Type, bits: u64) -> Word {
        let ty = if ty == Type::B1 { ty } else { ty.max(Type::B32) };
        if let Some(&known) = self.constants.get(&(ty, bits)) {
            return known;
        }
        let (op, operands) = match ty {
            Type::B1 => (if bits == 0 { Op::ConstantFalse } else { Op::ConstantTrue }, Vec::new()),
            Type::B64 => (Op::Constant, vec![Operand::LiteralBit64(bits)]),
            _ => (Op::Constant, vec![Operand::LiteralBit32(bits as u32)]),
        };
        let type_id = self.int(ty);
        let id = self.declare(op, Some(type_id), operands);
        self.constants.insert((ty, bits), id);
        id
    }

    pub fn word(&mut self, bits: u32) -> Word {
        self.constant(Type::B32, bits.into())
    }

    /// A variable of the module.
    pub fn global(&mut self, class: StorageClass, ty: Word) -> Word {
        let pointer = self.ty(Kind::Pointer(class, ty));
        let id = self.declare(Op::Variable, Some(pointer), vec![class.into()]);
        self.interface.push(id);
        id
    }

    pub fn built_in(&mut self, name: BuiltIn, ty: Word) -> Word {
        if let Some(&known) = self.built_ins.get(&name) {
            return known;
        }
        let variable = self.global(StorageClass::Input, ty);
        self.decorate(variable, Decoration::BuiltIn, &[name.into()]);
        self.built_ins.insert(name, variable);
        variable
    }

    /// An instruction with a result.
    pub fn value_with(&mut self, op: Op, ty: Word, operands: Vec<Operand>) -> Word {
        let id = self.id();
        self.body.push(Instruction::new(op, Some(ty), Some(id), operands));
        id
    }

    pub fn value(&mut self, op: Op, ty: Word, args: &[Word]) -> Word {
        self.value_with(op, ty, refs(args))
    }

    pub fn effect(&mut self, op: Op, operands: Vec<Operand>) {
        self.body.push(Instruction::new(op, None, None, operands));
    }

    pub fn extract(&mut self, ty: Word, composite: Word, index: u32) -> Word {
        self.value_with(Op::CompositeExtract, ty, vec![Operand::IdRef(composite), index.into()])
    }

    pub fn glsl(&mut self, op: GlslStd450Op, ty: Word, args: &[Word]) -> Word {
        let set = self.glsl.unwrap_or_else(|| {
            let (id, name) = (self.id(), vec!["GLSL.std.450".into()]);
            self.module.ext_inst_imports.push(Instruction::new(
                Op::ExtInstImport,
                None,
                Some(id),
                name,
            ));
            id
        });
        self.glsl = Some(set);
        let operands =
            [vec![Operand::IdRef(set), Operand::LiteralExtInstInteger(op as u32)], refs(args)];
        self.value_with(Op::ExtInst, ty, operands.concat())
    }

    /// Adds the instructions that were written to the module, as a function.
    pub fn end_function(&mut self, def: Instruction, parameters: Vec<Instruction>) {
        let mut blocks = Vec::<dr::Block>::new();
        for inst in self.body.drain(..) {
            match blocks.last_mut().filter(|_| inst.class.opcode != Op::Label) {
                Some(block) => block.instructions.push(inst),
                None => blocks.push(dr::Block { label: Some(inst), instructions: Vec::new() }),
            }
        }
        let end = Some(Instruction::new(Op::FunctionEnd, None, None, Vec::new()));
        self.module.functions.push(dr::Function { def: Some(def), end, parameters, blocks });
    }
}
