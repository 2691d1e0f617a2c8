//! Translates the small part of C that the API headers are written in.
//!
//! Enumerations become `u32`. Untyped pointers, handles, function pointers and `size_t` become
//! `u64`; other pointers become `Ptr`. Unnamed structures are numbered.

use std::collections::BTreeSet;

use crate::tokens::Tokens;

const INTEGER_WORDS: &[&str] = &["unsigned", "char", "short", "int", "long"];
const STATUS_TYPES: &[&str] = &["cublasStatus_t", "cudnnStatus_t", "cusparseStatus_t"];
const RUST_KEYWORDS: &[&str] = &["type", "fn"];

#[derive(Default)]
pub struct Translation {
    /// Rust items.
    pub types: String,
    /// The elements of an array of `Function`.
    pub functions: String,
    /// The elements of an array of the libraries' status codes, each with its name.
    pub statuses: String,
    records: BTreeSet<String>,
    unnamed_records: u32,
}

impl Translation {
    pub fn add_header(&mut self, header: &str, text: &str) {
        let mut tokens = Tokens::new(header, text);
        for (name, value) in &tokens.numbers {
            let ty = if value.starts_with('-') { "i32" } else { "u32" };
            self.types += &format!("pub const {name}: {ty} = {value};\n");
        }
        while !tokens.peek().is_empty() {
            self.item(&mut tokens);
        }
    }

    fn item(&mut self, tokens: &mut Tokens) {
        if tokens.eat("extern") {
            while tokens.take() != "{" {}
        } else if tokens.eat("}") {
        } else if tokens.eat("typedef") {
            let base = self.base_type(tokens);
            for (name, ty) in Self::declarators(tokens, &base) {
                if name != ty {
                    self.types += &format!("pub type {name} = {ty};\n");
                }
            }
        } else if tokens.peek().starts_with("ANYWARP_FUNCTION") {
            self.table_row(tokens);
        } else {
            let base = self.base_type(tokens);
            if !tokens.eat(";") {
                self.prototype(tokens, &base);
            }
        }
    }

    fn table_row(&mut self, tokens: &mut Tokens) {
        let twin = tokens.take()["ANYWARP_FUNCTION".len()..].to_lowercase();
        tokens.expect("(");
        let name = tokens.take();
        tokens.expect(",");
        let suffix = if tokens.peek() == "," { String::new() } else { tokens.take() };
        tokens.expect(",");
        let since = tokens.take();
        tokens.expect(",");
        let params = self.parameters(tokens);
        tokens.expect(")");
        self.function([&name, &suffix, &twin], &since, &params, "CUresult");
    }

    fn prototype(&mut self, tokens: &mut Tokens, base: &str) {
        let (name, result) = Self::declarator(tokens, base);
        let params = self.parameters(tokens);
        let mut twin = String::new();
        if tokens.eat("ANYWARP_PER_THREAD") {
            let symbol = tokens.parenthesised();
            twin += symbol.strip_prefix(&name).unwrap_or_else(|| panic!("{name} names {symbol}"));
        }
        tokens.expect(";");
        self.function([&name, "", &twin], "0", &params, &result);
    }

    fn function(&mut self, names: [&str; 3], since: &str, params: &[String], result: &str) {
        let [name, suffix, twin] = names;
        self.functions += &format!(
            "Function {{ name: {name:?}, suffix: {suffix:?}, twin: {twin:?}, since: {since}, \
             params: &{params:?}, result: {result:?} }},\n"
        );
    }

    fn parameters(&mut self, tokens: &mut Tokens) -> Vec<String> {
        tokens.expect("(");
        let mut types = Vec::new();
        while !tokens.eat(")") {
            let base = self.base_type(tokens);
            if tokens.peek() != ")" {
                types.push(Self::declarator(tokens, &base).1);
            }
            if tokens.eat("ANYWARP_DEFAULT") {
                tokens.parenthesised();
            }
            tokens.eat(",");
        }
        types
    }

    /// Gives `()` for `void` and for a structure that is never defined.
    fn base_type(&mut self, tokens: &mut Tokens) -> String {
        tokens.eat("const");
        let mut words = Vec::new();
        while INTEGER_WORDS.contains(&tokens.peek()) {
            words.push(tokens.take());
        }
        if words.is_empty() {
            words.push(tokens.take());
        }
        let rust = match words.join(" ").as_str() {
            "enum" => return self.enumeration(tokens),
            keyword @ ("struct" | "union") => return self.record(tokens, keyword),
            "void" | "FILE" | "__half" => "()",
            "cuComplex" => "[f32; 2]",
            "cuDoubleComplex" => "[f64; 2]",
            "char" | "unsigned char" | "int8_t" | "uint8_t" => "u8",
            "unsigned short" => "u16",
            "int" => "i32",
            "unsigned" | "unsigned int" | "uint32_t" => "u32",
            "long" | "long long" | "int64_t" => "i64",
            "unsigned long" | "unsigned long long" | "uint64_t" | "size_t" => "u64",
            "float" => "f32",
            "double" => "f64",
            name if name.ends_with("Opaque_t") => "()",
            name => return name.into(),
        };
        rust.into()
    }

    fn enumeration(&mut self, tokens: &mut Tokens) -> String {
        let is_status = STATUS_TYPES.contains(&tokens.take().as_str());
        tokens.expect("{");
        while !tokens.eat("}") {
            let name = tokens.take();
            tokens.expect("=");
            let value = tokens.take();
            tokens.expect(",");
            if is_status {
                self.statuses += &format!("({value}, c{name:?}),\n");
            }
            let ty = if value.starts_with('-') { "i32" } else { "u32" };
            self.types += &format!("pub const {name}: {ty} = {value};\n");
        }
        "u32".into()
    }

    fn record(&mut self, tokens: &mut Tokens, keyword: &str) -> String {
        if tokens.eat("__attribute__") {
            tokens.parenthesised();
        }
        let name = if tokens.peek() == "{" {
            self.unnamed_records += 1;
            format!("Unnamed{}", self.unnamed_records)
        } else {
            tokens.take()
        };
        if !tokens.eat("{") {
            return if self.records.contains(&name) { name } else { "()".into() };
        }
        let (mut fields, mut getters) = (String::new(), String::new());
        while !tokens.eat("}") {
            let base = self.base_type(tokens);
            let members = if tokens.eat(";") {
                vec![("unnamed".into(), base)]
            } else {
                Self::declarators(tokens, &base)
            };
            for (field, ty) in members {
                let raw = if RUST_KEYWORDS.contains(&field.as_str()) { "r#" } else { "" };
                fields += &format!("pub {raw}{field}: {ty}, ");
                getters += &format!("{raw}{field}: {ty}, ");
            }
        }
        self.types += &format!("record! {{ {keyword} {name} {{ {fields} }} }}\n");
        if keyword == "union" {
            self.types += &format!("getters! {{ {name} {{ {getters} }} }}\n");
        }
        self.records.insert(name.clone());
        name
    }

    /// A list of declarators, with its semicolon.
    fn declarators(tokens: &mut Tokens, base: &str) -> Vec<(String, String)> {
        let mut all = vec![Self::declarator(tokens, base)];
        while tokens.eat(",") {
            all.push(Self::declarator(tokens, base));
        }
        tokens.expect(";");
        all
    }

    /// Gives the declared name and its type.
    fn declarator(tokens: &mut Tokens, base: &str) -> (String, String) {
        let mut ty = base.to_owned();
        while tokens.eat("*") {
            tokens.eat("const");
            ty = if ty == "()" { "u64".into() } else { format!("Ptr<{ty}>") };
        }
        if tokens.peek() == "(" {
            let name = tokens.parenthesised().replace('*', "");
            tokens.parenthesised();
            return (name, "u64".into());
        }
        let name = tokens.take();
        if tokens.eat("[") {
            ty = format!("[{ty}; {} as usize]", tokens.take());
            tokens.expect("]");
        }
        (name, ty)
    }
}
