//! The examples in the docs are true. Those in Rust run as doctests.

use std::fs;
use std::path::PathBuf;

fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    let entries =
        ["docs", "docs/linking", "docs/optimization"].map(|folder| fs::read_dir(folder).unwrap());
    let docs = entries.into_iter().flatten().map(|entry| entry.unwrap().path());
    let paths = docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    paths
        .chain(["README.md".into(), "CHANGELOG.md".into()])
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
}

fn code_blocks(language: &str) -> Vec<String> {
    let start = format!("\n```{language}\n");
    let blocks = |page: String| -> Vec<_> {
        page.split(&start)
            .skip(1)
            .map(|rest| rest.split_once("\n```\n").unwrap().0.to_owned() + "\n")
            .collect()
    };
    pages().flat_map(|(_, page)| blocks(page)).collect()
}

#[test]
#[cfg(unix)]
fn console_examples_print_what_they_show() {
    let path = format!(
        "{}:{}",
        PathBuf::from(crate::PROGRAM).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let examples = format!("\n{}", code_blocks("console").concat());
    assert!(examples.matches("\n$ ").count() >= 8);
    for example in examples.split("\n$ ").skip(1) {
        let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
        let mut shell = std::process::Command::new("sh");
        shell
            .args(["-c", &format!("exec 2>&1; {command}")])
            .env("PATH", &path)
            .env("NO_COLOR", "1");
        let printed = shell.env_remove("COLUMNS").output().unwrap().stdout;
        assert_eq!(String::from_utf8(printed).unwrap().trim_end(), shown.trim_end(), "{command}");
    }
}

/// The packages' own tests run their examples.
#[test]
fn the_example_in_c_is_the_file_that_ci_runs() {
    assert_eq!(code_blocks("c"), [fs::read_to_string("examples/c/solve.c").unwrap()]);
}

/// The anchors that GitHub gives a page's headings.
fn anchors(page: &str) -> Vec<String> {
    let outside_code = page.split("\n```").step_by(2).flat_map(str::lines);
    let headings = outside_code.filter_map(|line| line.strip_prefix('#'));
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.chars().filter(|&it| it.is_alphanumeric() || "-_".contains(it)).collect()
    };
    headings.map(anchor).collect()
}

#[test]
fn links_lead_to_files_and_headings() {
    for (path, page) in pages() {
        let links = page.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            assert!(target.exists(), "{path:?}: {link}");
            if !anchor.is_empty() {
                let anchors = anchors(&fs::read_to_string(target).unwrap());
                assert!(anchors.iter().any(|it| it == anchor), "{path:?}: {link}");
            }
        }
    }
}
