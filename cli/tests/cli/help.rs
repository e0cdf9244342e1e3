//! Shell completions and manual pages.

use crate::harness::WorkDir;

#[test]
fn completions_know_the_options() {
    let dir = WorkDir::new();
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        assert!(dir.run(0, &format!("completions {shell}")).out.contains("input-format"));
    }
}

#[test]
fn each_command_has_a_manual_page() {
    let dir = WorkDir::new();
    assert!(dir.run(0, "man").out.contains(".TH mbd 1"));
    assert!(dir.run(0, "man sweep").out.contains(r"\-\-bias"));
    assert!(dir.run(2, "man swep").err.contains("no such command"));
}
