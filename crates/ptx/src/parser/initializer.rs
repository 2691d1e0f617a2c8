//! Initialisers, which become bytes as they are read because they can be megabytes long.

use super::Parser;
use crate::lexer::Kind;
use crate::{AddressInit, Initializer, Result, Scalar};

/// How many bytes the short rows of a module's initialisers may leave to be filled with zeros.
const MAX_PADDING: u64 = 1 << 28;

impl Parser<'_> {
    /// Appends the value of an object to `init`. `sizes` has the size of an element, then that of
    /// each enclosing array up to the object.
    pub(super) fn initializer(
        &mut self,
        ty: Scalar,
        sizes: &[u64],
        init: &mut Initializer,
    ) -> Result<()> {
        if ty.is_opaque() {
            return self.opaque_fields();
        }
        let [.., row, whole] = *sizes else { return self.element(ty, init) };
        let start = init.bytes.len() as u64;
        let mut next = start;
        self.expect("{")?;
        self.list("}", |parser| {
            parser.padding += next - init.bytes.len() as u64;
            if parser.padding > MAX_PADDING {
                return parser.fail(format!("short rows imply more than {MAX_PADDING} zero bytes"));
            }
            parser.grow(next as usize - init.bytes.len())?;
            init.bytes.resize(next as usize, 0);
            next += row;
            if next - start > whole {
                return parser.fail("more values than the array has elements");
            }
            parser.initializer(ty, &sizes[..sizes.len() - 1], init)
        })?;
        Ok(())
    }

    /// `{ filter_mode = nearest, ... }`
    fn opaque_fields(&mut self) -> Result<()> {
        self.expect("{")?;
        self.list("}", |parser| {
            parser.name()?;
            parser.expect("=")?;
            parser.advance()
        })?;
        Ok(())
    }

    fn element(&mut self, ty: Scalar, init: &mut Initializer) -> Result<()> {
        let (offset, size) = (init.bytes.len() as u64, ty.bytes() as usize);
        self.grow(size)?;
        let mut bits = 0;
        if self.at_name() {
            init.addresses.push(self.address_init(offset, 0, size.min(8) as u8)?);
        } else {
            let Some(value) = self.expression()?.bits(ty) else {
                return self.fail("expected an integer");
            };
            bits = value;
            if self.eat("(")? {
                let first_byte = value.trailing_zeros() / 8;
                if value == 0 || value != 0xff << (8 * first_byte) {
                    return self.fail("a mask must select one byte");
                }
                if self.at_name() {
                    init.addresses.push(self.address_init(offset, first_byte as u8, 1)?);
                    bits = 0;
                } else {
                    bits = (self.integer()? & value) >> (8 * first_byte);
                }
                self.expect(")")?;
            }
        }
        init.bytes.extend_from_slice(&u128::from(bits).to_le_bytes()[..size]);
        Ok(())
    }

    /// `name+8` or `generic(name)+8`, which are the same for the spaces that may be named.
    fn address_init(&mut self, offset: u64, first_byte: u8, bytes: u8) -> Result<AddressInit> {
        self.grow(size_of::<AddressInit>())?;
        let is_keyword = self.token.kind == Kind::Name && self.token.text == "generic";
        let mut target = self.name()?;
        let mut addend = 0;
        if is_keyword && self.eat("(")? {
            target = self.name()?;
            addend = self.offset()?;
            self.expect(")")?;
        }
        let addend = addend.wrapping_add(self.offset()?);
        Ok(AddressInit { offset, target, addend, first_byte, bytes })
    }
}
