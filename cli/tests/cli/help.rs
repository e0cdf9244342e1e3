//! Shell completions and manual pages.

use crate::harness::Desk;

#[test]
fn completions_know_the_options() {
    let desk = Desk::new();
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        assert!(desk.run(0, &format!("completions {shell}")).out.contains("input-format"));
    }
}

#[test]
fn each_command_has_a_manual_page() {
    let desk = Desk::new();
    assert!(desk.run(0, "man").out.contains(".TH mbd 1"));
    assert!(desk.run(0, "man sweep").out.contains(r"\-\-bias"));
    assert!(desk.run(2, "man swep").err.contains("no such command"));
}
