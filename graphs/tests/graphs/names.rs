//! Parsing, printing and expanding names.

use mbd_graphs::{Pattern, Spec};

use crate::assert_refused;

fn expand(text: &str) -> Vec<String> {
    text.parse::<Pattern>().unwrap().specs().map(|spec| spec.to_string()).collect()
}

#[test]
fn a_spec_has_a_normal_form() {
    let spec: Spec = " Copies( 2, union(x:03, LADDER:5) )".parse().unwrap();
    assert_eq!(spec.to_string(), "copies(2,union(X:3,ladder:5))");
    assert_eq!((spec.family(), spec.params()), ("copies", vec![2, 3, 5]));
}

#[test]
fn a_range_in_a_spec_points_to_sweep() {
    assert!("ladder:1..3".parse::<Spec>().unwrap_err().to_string().contains("sweep"));
}

#[test]
fn ranges_combine_smallest_first() {
    assert_eq!(expand("ladder:2..7..2"), ["ladder:2", "ladder:4", "ladder:6"]);
    assert_eq!(
        expand("copies(1..2,X:1..3..2)"),
        ["copies(1,X:1)", "copies(2,X:1)", "copies(1,X:3)", "copies(2,X:3)"]
    );
}

#[test]
fn a_repeated_range_lists_each_multiset_once() {
    let mut rising = expand("spider:1..4,1..4,1..4,1..4");
    rising.retain(|name| name.parse::<Spec>().unwrap().params().is_sorted());
    assert_eq!((expand("spider:1..4^4"), 35), (rising.clone(), rising.len()));
    assert_eq!(expand("spider:2..4..2^2,1"), ["spider:2,2,1", "spider:2,4,1", "spider:4,4,1"]);
    assert_eq!(expand("spider:1..10^8").len(), 24_310);
    assert_eq!(expand("grid:15..^2"), ["grid:15x15", "grid:15x16", "grid:15x17", "grid:16x16"]);
    assert_eq!("spider:2^3".parse::<Spec>().unwrap().to_string(), "spider:2,2,2");
    for text in ["kinarow:3..4^2,3", "union(spider:1..2^2,1..2^3,path:2)", "grid:9....2^2"] {
        assert_eq!(text.parse::<Pattern>().unwrap().frozen(), text);
    }
}

#[test]
fn several_ranges_leave_out_what_does_not_exist() {
    let note = |text: &str| text.parse::<Pattern>().unwrap().left_out();
    assert_eq!(expand("petersen:5..9,1..4").len(), 2 + 2 + 3 + 3 + 4);
    assert_eq!(expand("petersen:5..9,1.."), expand("petersen:5..9,1..4"));
    assert_eq!(expand("theta:1..2^3"), ["theta:1,2,2", "theta:2,2,2"]);
    let said = note("petersen:5..9,1..4").unwrap();
    assert!(said.contains("6 combinations that do not exist, such as `petersen:5,3`"), "{said}");
    assert_eq!(note("petersen:5..9,1..2"), None);
    // Neither its first combination nor its last exists, and one graph is left.
    assert_eq!(expand("petersen:4..5,2..3"), ["petersen:5,2"]);
    assert!("petersen:4..5,2..3".parse::<Pattern>().unwrap().only().is_err());
}

#[test]
fn an_open_range_ends_at_the_vertex_limit() {
    assert_eq!(expand("grid:3x84.."), ["grid:3x84", "grid:3x85"]);
    assert_eq!(expand("hypercube:7.."), ["hypercube:7", "hypercube:8"]);
    assert_eq!(expand("kneser:22..,2"), ["kneser:22,2", "kneser:23,2"]);
    assert_eq!(expand("line(complete:23..)"), ["line(complete:23)"]);
    assert_eq!(expand("subdivision(cycle:128..)"), ["subdivision(cycle:128)"]);
    assert_eq!(expand("ladder:127.."), ["ladder:127", "ladder:128"]);
    assert_eq!(expand("W:125....2"), ["W:125", "W:127"]);
    assert_eq!(expand("copies(1..,ladder:1..)").len(), (1..=128).map(|k| 128 / k).sum::<usize>());
    assert!("X:1..".parse::<Pattern>().unwrap().is_open());
    assert!(!"X:1..128".parse::<Pattern>().unwrap().is_open());
}

#[test]
fn bad_names_are_refused_with_their_cause() {
    let deep = "union(".repeat(100_000);
    let wide = format!("union({}R:0)", "R:0,".repeat(1000));
    for (text, cause) in [
        ("", "expected a graph"),
        ("ladder", "`:` in ladder:N"),
        ("ladder:-1", "a whole number"),
        ("ladder:2.5", "found `.5`"),
        ("ladder:0", "starts at 1"),
        ("cycle:2", "starts at 3"),
        ("grid:3", "`x` in grid:RxC"),
        ("petersen:6,3", "less than half"),
        ("wheel:2", "starts at 3"),
        ("tadpole:2,4", "M must be at least 3"),
        ("theta:1,3,1", "at most one path"),
        ("kneser:5,3", "at most half"),
        ("kneser:256,128", "256 vertices"),
        ("line(complete:24)", "256 vertices"),
        ("line(circulant:150,1,1..75)", "`line(circulant:150,1,2)` is too large"),
        ("line(line(line(line(line(line(line(cycle:3)))))))", "100 bytes"),
        ("complement(hex:2)", "hypergraph"),
        ("mobius:1", "starts at 2"),
        ("circulant:5", "`,` in circulant:N,A,B,..."),
        ("circulant:5,0", "starts at 1"),
        ("circulant:5,1,5", "greater than every jump"),
        ("power(0,path:3)", "starts at 1"),
        ("strong(path:16,path:17)", "256 vertices"),
        ("ladder:n", "a whole number in ladder:N"),
        ("hypercube:200", "256 vertices"),
        ("product(path:2)", "`,` in product(A,B)"),
        ("Y:2", "starts at 3"),
        ("ladder:9..3", "9..3 is empty"),
        ("ladder:1..9..0", "step"),
        ("ladder:129", "256 vertices"),
        ("ladder:129..", "256 vertices"),
        ("ladder:999999999999", "256 vertices"),
        ("ladder:99999999999999999999999", "256 vertices"),
        ("ladder:1..999999999", "256 vertices"),
        ("copies(1..3,ladder:1..50)", "`copies(3,ladder:50)` is too large"),
        ("leader:3", "unknown family `leader`; the families are ladder:N, X:N"),
        ("copies(0,X:1)", "starts at 1"),
        ("copies(1..,R:0)", "empty"),
        ("petersen:5..9,3", "less than half"),
        ("petersen:3..4,2..3", "less than half"),
        ("copies(1..99999999999999,petersen:3..4,2)", "more than 100000 graphs"),
        ("spider:1..4^0", "at least 1"),
        ("spider:1..4^", "a whole number"),
        ("spider:1..4^999999999999", "too many numbers"),
        ("grid:2x1..4^2", "too many numbers"),
        ("spider:1..20^10", "more than 100000 graphs"),
        ("copies(2,X:1,X:1)", "`)` in copies(K,A)"),
        ("union(X:1..30,X:1..30,X:1..30,X:1..30)", "more than 100000 graphs"),
        ("union(X:1..,X:1..,X:1..)", "more than 100000 graphs"),
        (&deep, "nested"),
        (&wide, "parts"),
    ] {
        assert_refused(text.parse::<Pattern>(), cause, text);
        assert!(text.parse::<Spec>().is_err(), "{text:.40}");
    }
}

#[test]
fn whatever_parses_prints_back_and_builds() {
    let tokens =
        ["X:", "R:", "copies(2,", "union(", "1", "0", "9", "..", ",", ")", "é", " ", "W:3"];
    let mut rng = fastrand::Rng::with_seed(1);
    let mut parsed = 0;
    for _ in 0..50_000 {
        let text: String = (0..rng.usize(1..7)).map(|_| rng.choice(tokens).unwrap()).collect();
        if let Ok(pattern) = text.parse::<Pattern>() {
            parsed += 1;
            assert_eq!(pattern.to_string().parse().as_ref(), Ok(&pattern));
            assert!(pattern.specs().last().unwrap().build().is_ok(), "{text}");
        }
    }
    assert!(parsed > 100);
}
