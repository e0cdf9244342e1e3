//! Files that are damaged, misspelt, or past a limit.

use crate::harness::*;

fn edited(from: &str, to: &str) -> Vec<u8> {
    pack(&format!("{HEADER}{EDGE}").replacen(from, to, 1))
}

fn proof(turn: &str, rules: &str) -> Vec<u8> {
    with_claim(&lower("'0001'", turn, "0", rules))
}

/// A true claim, padded to a line of so many bytes with text that packs badly enough.
fn long_line(bytes: usize) -> Vec<u8> {
    let mut rng = fastrand::Rng::with_seed(1);
    let noise: String = (0..400_000).map(|_| rng.alphanumeric()).collect();
    let padding = "g".repeat(bytes + 2 - EDGE.len() - noise.len());
    edited("'g'", &format!("'{noise}{padding}'"))
}

fn sets(count: usize) -> Vec<u8> {
    with_claim(&upper(&vec!["'00'"; count].join(","), D, "1", "{'move':0}"))
}

fn nested(depth: usize) -> String {
    "{'replies':{'moves':[['00',[".repeat(depth) + &"]]]}}".repeat(depth)
}

rejected! {
    empty_file: Vec::<u8>::new() => "line 1: cannot unpack";
    plain_text: format!("{HEADER}{EDGE}").replace('\'', "\"").into_bytes() => "cannot unpack";
    no_lines: pack("") => "not an mbd certificate";
    no_header: pack(EDGE) => "not an mbd certificate";
    other_format: edited("mbd-", "") => "not an mbd certificate";
    header_with_another_key: edited(":1}", ":1,'more':1}") => "not an mbd certificate";
    header_as_an_array: edited(HEADER, "['mbd-certificate',1]\n") => "not an mbd certificate";
    version_true: edited(":1}", ":true}") => "not an mbd certificate";
    newer_version: edited(":1}", ":6,'more':1}") => "version 6, which is newer";
    no_claim: file("") => "does not end with a claim";
    lemma_after_the_last_claim: file(&(EDGE.to_owned() + &upper("", D, "0", ""))) => "does not end with a claim";
    no_last_line_feed: file(EDGE.trim_end()) => "line 2: the line is cut short";
    blank_line: with_claim("\n") => "line 2: the line is malformed";
    text_after_the_last_member: [file(EDGE), b"more".to_vec()].concat() => "cannot unpack";
    zeros_after_the_last_member: [file(EDGE), vec![0; 512]].concat() => "cannot unpack";
    bad_utf8: [pack(HEADER), pack(&EDGE[..19]), gzip(b"\xff"), pack(&EDGE[19..])].concat() => "malformed";
    lone_surrogate: edited("'g'", "'\\ud800'") => "malformed";

    upper_case_digit: proof(D, "{'use':[[0,'0A']]}") => "hexadecimal";
    prefixed_list: edited("'0001'", "'0x0001'") => "hexadecimal";
    spaced_list: edited("'0001'", "'00 01'") => "hexadecimal";
    half_a_vertex: edited("'0001'", "'00010'") => "hexadecimal";
    list_as_an_array: edited("'0001'", "[0,1]") => "expected a list";
    unknown_key: edited("'skip'", "'note':1,'skip'") => "unknown field";
    repeated_key: edited("'value':1", "'value':1,'value':1") => "duplicate field";
    missing_key: edited("'skip':'none',", "") => "missing field";
    null_for_owed: proof("'mover':'staller','owed':null", "") => "null";
    null_for_the_pass: proof(D, "{'replies':{'moves':[['00',[]]],'pass':null}}") => "null";
    lemma_as_an_array: with_claim("{'lemma':[[],'staller',false,'staller',0,[]]}\n") => "expected an object";
    replies_as_an_array: proof(D, "{'replies':[[['00',[]]]]}") => "expected an object";
    player_as_an_object: proof("'mover':{'staller':null}", "") => "expected a string";
    forgive_as_an_object: proof(D_OWED, "{'forgive':null}") => "unknown variant";
    rule_with_two_keys: edited("'move':0", "'move':0,'forced':1") => "exactly one key";
    vertex_256: edited("'move':0", "'move':256") => "256";
    vertex_minus_zero: edited("'move':0", "'move':-0") => "malformed";
    fractional_bound: edited("'value':1", "'value':1.0") => "whole number";
    bound_65536: with_claim(&upper("", D, "65536", "")) => "whole number";

    line_too_long: long_line((40 << 20) + 1) => "longer than 40 MiB";
    too_many_sets: sets(65_536) => "more than 65535 sets";
    too_many_rules: proof(D_OWED, &["'forgive'"; 1025].join(",")) => "more than 1024 rules";
    too_many_labels: edited("'b'", &format!("'b'{}", (0..255).map(|v| format!(",'{v}'")).collect::<Vec<_>>().concat())) => "more than 256 labels";
    replies_within_replies: proof(D, &nested(2)) => "is nested with";
    deeply_nested_replies: proof(D, &nested(20_000)) => "recursion limit";
    deeply_nested_arrays: proof(D, &"[".repeat(500_000)) => "expected a rule";
    bomb_of_one_line: [pack(HEADER), gzip(&vec![b' '; 1 << 20]).repeat(2000)].concat() => "longer than 40 MiB";
    bomb_of_true_claims: [pack(HEADER), pack(&(" ".repeat(1 << 20) + EDGE)).repeat(50)].concat() => "200 times";
}

#[test]
fn files_at_the_limits_are_accepted() {
    for verdict in verdicts(&[("line".into(), long_line(40 << 20)), ("sets".into(), sets(65_535))])
    {
        assert_eq!(verdict.unwrap().len(), 1);
    }
}

#[test]
fn every_truncation_is_rejected() {
    let whole = file(&crate::good::examples()[1]);
    let cuts: Vec<_> =
        (0..whole.len()).map(|n| (format!("{n} bytes"), whole[..n].to_vec())).collect();
    assert!(verdicts(&cuts).iter().all(Result::is_err));
}
