//! Shell completions and manual pages.

use crate::support::Sandbox;

#[test]
fn completions_name_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = Sandbox::new().zx80(&["completions", shell]).success();
        assert!(script.contains("completions"), "{shell}");
    }
}

#[test]
fn each_command_has_a_manual_page() {
    let sandbox = Sandbox::new();
    assert!(sandbox.zx80(&["man"]).success().contains(".TH zx80 1"));
    let page = sandbox.zx80(&["man", "completions"]).success();
    assert!(page.contains(".TH zx80-completions 1"));
    let error = sandbox.zx80(&["man", "fly"]).error();
    assert!(error.contains("no command `fly`"));
}
