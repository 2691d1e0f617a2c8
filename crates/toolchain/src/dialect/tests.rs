//! The rewrites on text alone. The programs in `tests/programs/dialect` run them and the repairs.

use super::*;

fn rewritten(text: &str) -> String {
    let edits = rewrites::all(&Tokens::of(text.as_bytes()));
    String::from_utf8(edit::apply(text.as_bytes(), edits)).unwrap()
}

#[test]
fn rewrites_keep_lines() {
    let cases = [
        ("k << <1, f<g<2>>(3) >> > (x);", "k <<<1, f<g<2>>(3) >>> (x);"),
        ("k<< /* a\nb */ <1, 2>>\r\n>(x);", "k<<<\n1, 2>>>\r\n(x);"),
        ("#define L k<< \\\n<1, 2>> >()\n", "#define L k<<<\\\n1, 2>>>()\n"),
        ("k<<<{1, 2}, {3}>>>();", "k<<<dim3{1, 2}, dim3{3}>>>();"),
        ("friend S& operator<<<T>(S&, A);", "friend S& operator<< <T>(S&, A);"),
        (
            "asm(\"mov %0, %tid.x, %%a;\" : \"=r\"(a) \"r\"(b));",
            "asm(\"mov %0, %%tid.x, %%a;\" : \"=r\"(a) , \"r\"(b));",
        ),
        ("extern \"C\"__global__ void k();", "extern \"C\" __global__ void k();"),
        ("#include <a>\nmain() {}", "#include <a>\nint main() {}"),
        ("static texture<float, 2> t;", "static __device__ texture<float, 2> t;"),
    ];
    for (before, after) in cases {
        assert_eq!(rewritten(before), after);
    }
}

#[test]
fn look_alikes_are_left_alone() {
    let texts = [
        "friend S& operator<< <T>(S&, A<B<C<T>> >);",
        "// k << <1, 1>> >();\n/* k << <1, 1>> >(); */ s = \"k << <1, 1>> >()\";",
        "s = R\"x(\" k << <1, 1>> >() )\" )x\"; n = 1'000; c = '\"';",
        "// a comment that goes on \\\nk << <1, 1>> >();",
        "asm(\"movl %k0, %%eax\" : : \"r\"(a)); asm(\"mov.u32 a, %laneid;\");",
        "int\n#ifdef A\n#endif\nmain() { main(); }",
        "void f(texture<float> t); texture<float> g(); typedef texture<int> T;",
        "template <class T> struct texture {}; texture<int> mine;",
        "extern __managed__ int elsewhere;",
    ];
    for text in texts {
        assert_eq!(rewritten(text), text);
    }
}

#[test]
fn any_text_is_survived_with_its_lines() {
    let pieces: Vec<&str> = "<<< <|<< <|>> >|(|)|{|}|[|]|;|,|:|=|\"|'|\\|\n|\r\n|#define a|#if|#else|R\"(|/*|*/|//|asm(|\
        \"%1%a\"|\"C\"(|__managed__|texture<|main(|__device__|__shared__|x|é| ".split('|').collect();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..20_000 {
        let text: String =
            (0..random.usize(..24)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        let edited = edit::apply(text.as_bytes(), rewrites::all(&Tokens::of(text.as_bytes())));
        let lines = |bytes: &[u8]| bytes.iter().filter(|&&byte| byte == b'\n').count();
        assert_eq!(lines(&edited), lines(text.as_bytes()), "{text:?}");
    }
}

#[test]
fn overflowing_conversions_are_told_from_others() {
    let is_spelled = |text: &str| conversions::is_spelled_in(&Tokens::of(text.as_bytes()));
    assert!(
        ["(int)1e20f", "unsigned(-1.0f)", "static_cast<int>(-INFINITY)"]
            .into_iter()
            .all(is_spelled)
    );
    assert!(
        !["(int)1e6", "int(-1.0f)", "(long)4000000000", "(float)INFINITY", "f(int) inf"]
            .into_iter()
            .any(is_spelled)
    );
}
