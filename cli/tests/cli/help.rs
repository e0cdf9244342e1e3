//! Shell completions and manual pages.

use crate::harness::WorkDir;

#[test]
fn completions_know_the_options() {
    let dir = WorkDir::new();
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        dir.run(0, &format!("completions {shell}")).prints("input-format");
    }
}

#[test]
fn each_command_has_a_manual_page() {
    let dir = WorkDir::new();
    dir.run(0, "man").prints(".TH mbd 1");
    dir.run(0, "man sweep").prints(r"\-\-bias");
    dir.run(2, "man swep").says("no such command");
}
