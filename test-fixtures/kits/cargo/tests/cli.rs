use std::process::Command;

fn shop() -> Command {
    Command::new(env!("CARGO_BIN_EXE_shop"))
}

#[test]
fn prints() {
    assert!(shop().env_clear().status().unwrap().success());
}

#[test]
fn prints_total() {
    assert_eq!(shop().arg("total").output().unwrap().stdout, b"2\n");
}
