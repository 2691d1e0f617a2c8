//! Command lines as real build systems write them.

use super::*;

fn parse_as(personality: Personality, line: &str) -> crate::Result<Options> {
    Options::parse(personality, &line.split(' ').map(OsString::from).collect::<Vec<_>>())
}

#[track_caller]
fn parse(line: &str) -> Options {
    parse_as(Personality::Nvcc, line).unwrap()
}

#[test]
fn every_spelling_of_a_value_is_the_same() {
    let spellings = [
        ["-Ia -Ib", "-I a,b", "--include-path=a --include-path b"],
        ["-DA -DB=2", "-D A,B=2", "--define-macro=A -D=B=2"],
        ["-O3", "-O 3", "--optimize=4"],
        ["-o a", "-oa", "--output-file=a"],
        ["-dc", "-c -rdc=true", "--relocatable-device-code true --compile"],
        ["-ptx -dc", "-dc -ptx", "-ptx -c -rdc=true"],
        ["-isystem a", "-isystem=a", "-isystema"],
        ["-lm -lz", "-l m,z", "--library m -m64 -t0 --threads 2 -Werror all-warnings -lz"],
        ["-Xcompiler -a,-b", "-Xcompiler ,\"-a\",\"-b\"", "--compiler-options=-a -Xcompiler=-b"],
    ];
    for [first, second, third] in spellings {
        assert_eq!(parse(first), parse(second));
        assert_eq!(parse(first), parse(third));
    }
}

#[test]
fn flags_that_look_like_attached_values_are_not() {
    assert!(parse("-lineinfo -lib").inputs.is_empty());
    assert_eq!(parse("-odir a").output, None);
}

#[test]
fn commas_inside_a_value_stay() {
    assert_eq!(parse("-DA=1,2 -DF(a,b)=a -DB=x\\,y").macros, ["-DA=1,2", "-DF(a,b)=a", "-DB=x,y"]);
    let flags =
        parse("-Xcompiler -fsanitize=address,undefined,-g -Xcompiler -Wl,-z,now").host_flags;
    assert_eq!(flags, ["-fsanitize=address,undefined", "-g", "-Wl,-z,now"]);
}

#[test]
fn any_architecture_maps_to_one_that_runs() {
    let cases = [
        ("a.cu", 80),
        ("-arch=sm_11", 75),
        ("-arch native", 80),
        ("-arch=sm_90a", 80),
        ("-arch=compute_60 -code=sm_60", 75),
        ("-gencode arch=compute_70,code=sm_70 -gencode=arch=compute_120,code=sm_120", 75),
        (
            "--generate-code=arch=compute_75,code=[sm_75] --generate-code=arch=compute_80,code=[sm_80]",
            80,
        ),
    ];
    for (line, architecture) in cases {
        assert_eq!(parse(line).architecture(), architecture, "{line}");
    }
}

#[test]
fn unknown_flags_are_named_unless_they_may_be_forwarded() {
    let refusals = [
        ("--frobnicate", "unknown flag '--frobnicate'"),
        ("-Wall", "`-Xcompiler -Wall`"),
        ("-arch=pascal", "not 'pascal'"),
        ("-rdc=maybe", "true or false"),
        ("-m32", "only 64"),
        ("-o", "-o needs a value"),
        ("--options-file absent", "absent"),
    ];
    for (line, piece) in refusals {
        let message = parse_as(Personality::Nvcc, line).unwrap_err().to_string();
        assert!(message.contains(piece), "{line}: {message}");
    }
    let forwarded = parse("-Werror -fPIC -forward-unknown-to-host-compiler -Werror a.cu");
    assert_eq!(forwarded.host_flags, ["-Werror", "-fPIC", "-Werror"]);
    let hip = parse_as(Personality::Hipcc, "-Wall --offload-arch=gfx90a a.cpp").unwrap();
    assert_eq!(hip.host_flags, ["-Wall"]);
    assert_eq!(hip.language_of(Path::new("a.cpp")), Some(Language::Hip));
}

#[test]
fn options_files_nest_but_do_not_loop() {
    let scratch = anywarp_system::files::Scratch::new().unwrap();
    let [outer, inner] = ["outer", "inner"].map(|name| scratch.path().join(name));
    std::fs::write(&outer, format!("-DA\r\n@{} -DC", inner.display())).unwrap();
    std::fs::write(&inner, "\u{feff}\"-DB=x y\"").unwrap();
    let line = format!("--options-file {} -DD", outer.display());
    assert_eq!(parse(&line).macros, ["-DA", "-DB=x y", "-DC", "-DD"]);
    std::fs::write(&inner, format!("-optf {}", outer.display())).unwrap();
    assert!(
        parse_as(Personality::Nvcc, &line).unwrap_err().to_string().contains("includes itself")
    );
}

#[test]
fn a_comma_joins_host_flags_only_where_it_stands() {
    let flags = words::of_host_flags("-Wl,-z -Wl -z,now -fa=b,c -fa=b c".as_ref());
    assert_eq!(flags, ["-Wl,-z", "-Wl", "-z", "now", "-fa=b,c", "-fa=b", "c"]);
    let long = format!("-Wl{}", ",a".repeat(500_000));
    assert_eq!(words::of_host_flags(long.as_ref()), [&*long]);
}

#[test]
fn options_files_are_limited_in_number_and_in_size_together() {
    let scratch = anywarp_system::files::Scratch::new().unwrap();
    let path = scratch.path().join("flags");
    let reading =
        |times| parse_as(Personality::Nvcc, &format!("@{} ", path.display()).repeat(times));
    std::fs::write(&path, "-DA").unwrap();
    assert_eq!(reading(256).unwrap().macros.len(), 256);
    assert!(reading(257).unwrap_err().to_string().contains("more than 256 options files"));
    std::fs::write(&path, " ".repeat(4 << 20)).unwrap();
    assert!(reading(2).is_ok());
    assert!(reading(3).unwrap_err().to_string().contains("more than 8388608 bytes"));
}
