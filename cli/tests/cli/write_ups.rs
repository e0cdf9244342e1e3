//! The documents of `prove --write-up`. `scripts/check-latex` compiles those in LaTeX.

use itertools::Itertools;

use crate::harness::WorkDir;

/// The number after each occurrence of some words.
fn numbers(text: &str, words: &str) -> Vec<usize> {
    let number = |rest: &str| rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok();
    text.split(words).skip(1).filter_map(number).collect()
}

#[test]
fn each_lemma_is_stated_once_and_mentioned_before_that() {
    let dir = WorkDir::after("prove path:n --write-up p.md");
    dir.run(0, "prove cycle:n --write-up c.tex");
    let (markdown, latex) = (dir.read("p.md"), dir.read("c.tex"));
    let documents = [
        (&markdown, "### Lemma ", "](#lemma-"),
        (&latex, "hypertarget{lemma.", "hyperlink{lemma."),
    ];
    for (text, heading, link) in documents {
        let stated = numbers(text, heading);
        assert!(stated.len() > 1 && stated.iter().copied().eq(1..=stated.len()));
        assert_eq!(numbers(text, link).into_iter().sorted().dedup().collect_vec(), stated);
        for (before, number) in text.match_indices(heading).map(|found| &text[..found.0]).zip(1..) {
            assert!(numbers(before, link).contains(&number));
        }
    }
    assert!(markdown.contains("- For every n ≥ 2, the value is ⌊n/2⌋.\n"));
    assert!(markdown.contains("Dominator must answer"));
    assert!(markdown.contains("Sets: {a(j), a(j+1), a(j+2)}."));
    assert!(latex.contains(r"the value is $\lfloor n/2 \rfloor$"));

    dir.run(0, "prove cycle:n --write-up p.md");
    assert!(dir.read("p.md").contains("game on cycle:n"));
}

#[test]
fn no_statement_is_repeated_and_the_order_of_the_induction_is_shown() {
    let text = WorkDir::after("prove cycle:n --write-up c.md").read("c.md");
    let lemmas = text.split("### Lemma ").skip(1).map(|rest| rest.split_once('\n').unwrap().1);
    assert!(lemmas.map(|lemma| lemma.split_once("*Proof.*").unwrap().0).all_unique());
    let idea = text.split_once("## The idea").unwrap().1.split_once("## The method").unwrap().0;
    assert!(text.matches("### Lemma ").count() <= 4, "{idea}");
    assert!(text.contains("Every step of it is written here."));
    for row in idea.lines().filter(|row| row.starts_with("| [")) {
        let own = numbers(row, "#lemma-")[0];
        for (at, _) in row.match_indices(" (as large)") {
            assert!(numbers(&row[..at], "#lemma-").pop().unwrap() >= own, "{row}");
        }
    }
}

#[test]
fn a_ring_has_a_row_for_each_orbit() {
    let command = "prove petersen:n,2 --game total --count none --write-up p.md";
    let text = WorkDir::after(command).read("p.md");
    let table =
        text.split_once("a rotation takes any move").unwrap().1.split("\n\n").nth(1).unwrap();
    let rows = table.lines().filter(|row| row.starts_with('|')).skip(2);
    assert_eq!(rows.map(|row| row.rsplit('|').nth(1).unwrap()).collect_vec(), [" a1 ", " b1 "]);
}

#[test]
fn labels_and_names_stay_text() {
    let dir = WorkDir::with_file("a_$.edges", "*x* \\y\n*x* *x*+\n\\y \\y+\n");
    for name in ["p.md", "p.tex"] {
        dir.run(0, &format!("prove strip(a_$.edges,n) --count none --write-up {name}"));
    }
    let (markdown, latex) = (dir.read("p.md"), dir.read("p.tex"));
    assert!(markdown.contains(r"strip(a\_\$.edges,n)") && markdown.contains(r"\*x\*"));
    assert!(!markdown.contains("*x*") && !markdown.contains("a_$"));
    assert!(latex.contains(r"strip(a\_\$.edges,n)") && latex.contains(r"\textbackslash{}y"));
    assert!(!latex.contains(r"\y") && !latex.contains("a_$"));
}

#[test]
fn dominated_vertices_are_named_and_left_out_of_the_goal() {
    let text = WorkDir::after("prove Z:n --count none --write-up z.md").read("z.md");
    assert!(text.contains("Before play, these are dominated: u1, v1. "), "{text}");
    assert!(text.contains("wins if every vertex that is not dominated already is his"));
}

#[test]
fn a_strip_from_a_file_has_its_marks_stated_once() {
    let dir = WorkDir::with_file("comb.edges", "a b\na a+\n");
    dir.run(0, "prove strip(comb.edges,n) --count none --dominated a.n --write-up c.md");
    let text = dir.read("c.md");
    assert!(text.contains("both ends exist. ") && text.contains("dominated: a.n. "), "{text}");
}

#[test]
fn a_finite_part_that_staller_wins_has_her_line() {
    let text = WorkDir::after("prove cycle:n --write-up c.md").read("c.md");
    let parts = numbers(&text, "Staller wins F");
    assert!(!parts.is_empty());
    for part in parts {
        let note = text.lines().find(|line| line.starts_with(&format!("- F{part}. "))).unwrap();
        assert!(note.contains("Staller claims a") && note.contains("disjoint traps"), "{note}");
    }
}

#[test]
fn a_logarithm_is_written_with_the_move_in_the_middle() {
    let command = "prove path:n --count staller --first staller --write-up p.md";
    let text = WorkDir::after(command).read("p.md");
    let start = text.split_once("## The start").unwrap().1;
    assert!(start.contains("the value is at most ⌊log₂") && start.contains("at least ⌊log₂"));
    assert!(start.contains("2i = ") && start.contains("Staller claims a(i)"), "{start}");
}

#[test]
fn the_vertices_of_a_fixed_part_are_told_by_their_labels() {
    let text = WorkDir::after("prove spider:2,2,2,n --write-up s.md").read("s.md");
    let legend = text.lines().find(|line| line.starts_with("In the labels of")).unwrap();
    assert!(legend.matches(" is ").count() > 7, "{legend}");
}
