//! Shell completions, manual pages and help with usage.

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

#[test]
fn a_misspelt_or_misplaced_command_is_told_where_commands_go() {
    for args in [&["rnu", "game.bas"][..], &["--ram", "16", "run", "life"]] {
        let outcome = Sandbox::new().zx80(args);
        assert_eq!(outcome.status, Some(2));
        let advice = "a command before anything else: run, check,";
        assert!(outcome.stderr.contains(advice), "{outcome:?}");
    }
}
