//! The command, with its real workers.

use std::process::{Command, Output};

fn testgen(words: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_testgen")).args(words.split(' ')).output().unwrap()
}

#[test]
fn each_device_is_counted() {
    let output = testgen("--jobs 2 5..8");
    let text = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success(), "{output:?}");
    assert_eq!(text.matches("seeds 5..8: 3 agree, 0 differ, 0 crash, 0 hang").count(), 3, "{text}");
}

#[test]
fn a_device_that_cannot_be_opened_is_an_error() {
    let output = testgen("--device vulkan:99 0..1000");
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("no adapter 99"), "{output:?}");
}
