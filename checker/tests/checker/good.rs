//! Small true certificates, which between them use every rule.

use mbd_certificate::Bound;

use crate::harness::*;
use crate::minimax;

/// A claim about a graph on `n` vertices, before any is claimed or dominated.
fn claim(
    n: usize,
    edges: &str,
    [skip, first]: [&str; 2],
    value: &str,
    proofs: [&str; 2],
) -> String {
    let labels: Vec<_> = (0..n).map(|v| format!("'v{v}'")).collect();
    let (labels, [upper, lower]) = (labels.join(","), proofs);
    format!(
        "{{'claim':{{'graph':'g','labels':[{labels}],'edges':[{edges}],'dominator':'','staller':'',\
         'dominated':'','skip':'{skip}','first':'{first}','value':{value},\
         'upper':[{upper}],'lower':[{lower}]}}}}\n"
    )
}

/// The lines of each certificate, after its header.
pub fn examples() -> Vec<String> {
    let answer = upper("'0001'", S, "1", "{'replies':{'moves':[['00',[{'forced':1}]]]}}");
    let one_set = lower("'0001'", D, "1", "{'packing':['0001']}");
    let two_edges = |first, proofs| claim(4, "'0001','0203'", ["none", first], "2", proofs);
    let square = "{'replies':{'moves':[['00',[{'packing':['010203']}]],['01',[{'packing':['000203']}]],\
        ['02',[{'packing':['000103']}]],['03',[{'packing':['000102']}]]]}}";
    let owing = "{'replies':{'moves':[['0001',[]]],'pass':[{'packing':['0001']}]}}";
    vec![
        EDGE.to_owned(),
        // Sums, where either hero may open in one part.
        answer.clone()
            + &one_set
            + &two_edges(
                "staller",
                ["{'use':[[0,'0001'],[0,'0302']]}", "{'use':[[1,'0001'],[1,'0203']]}"],
            )
            + &upper("'0001'", D, "1", "{'move':1}")
            + &two_edges(
                "dominator",
                ["{'use':[[0,'0001'],[2,'0203']]}", "{'packing':['0001','0203']}"],
            ),
        claim(
            4,
            "'0001','0102','0203','0300'",
            ["staller", "dominator"],
            "2",
            ["{'pairing':'00010203'}", square],
        ),
        // An owed pass.
        answer
            + &upper("'0001'", D_OWED, "1", "'pass',{'use':[[0,'0100']]}")
            + &lower("'0001'", D_OWED, "1", owing)
            + &claim(
                2,
                "'0001'",
                ["must", "dominator"],
                "1",
                ["{'use':[[1,'0001']]}", "{'use':[[2,'0001']]}"],
            ),
        claim(
            2,
            "'0001'",
            ["must", "dominator"],
            "1",
            ["'pass',{'pairing':'0001'}", "'forgive',{'packing':['0001']}"],
        ),
        claim(2, "'0001'", ["must", "staller"], INF, ["", "{'move':0},{'forced':1}"]),
        // Fact 5 makes two lone vertices worth infinity.
        lower("'00','01'", D, INF, "{'packing':['00','01']}")
            + &claim(
                3,
                "'0001','0102'",
                ["dominator", "staller"],
                INF,
                ["", "{'move':1},{'use':[[0,'0002']]}"],
            ),
        // Play has begun, and then is over.
        claim(
            5,
            "'0001','0102','0203'",
            ["none", "dominator"],
            "1",
            ["{'forced':2}", "{'forced':2}"],
        )
        .replace(
            "'dominator':'','staller':'','dominated':''",
            "'dominator':'00','staller':'03','dominated':'04'",
        ),
        claim(2, "'0001'", ["none", "staller"], "0", ["", ""])
            .replace("'dominator':''", "'dominator':'01'"),
    ]
    .into_iter()
    .chain(variants())
    .collect()
}

/// The same for other counts, biases, the total game and hypergraphs.
fn variants() -> Vec<String> {
    let claim = |n, board: &str, first, value, proofs| {
        claim(n, "", ["none", first], value, proofs).replace("'edges':[]", board)
    };
    let hers = "'count':'staller','mover':'staller'";
    let within = "{'replies':{'moves':[['00',[{'move':2},{'move':3}]]],'within':'0001'}}";
    vec![
        claim(
            3,
            "'edges':['0001','0102'],'count':'staller'",
            "staller",
            "2",
            ["{'move':1},{'forced':0},{'move':2}", "'smallest'"],
        ),
        claim(2, "'edges':['0001'],'count':'staller'", "staller", INF, ["", "{'pairing':'0001'}"]),
        upper("'00'", hers, "1", "'smallest'")
            + &upper("'0001'", hers, INF, "'potential'")
            + &claim(
                3,
                "'sets':['00','0102'],'count':'staller'",
                "staller",
                "1",
                ["{'move':0}", "{'use':[[0,'00'],[1,'0102']]}"],
            ),
        claim(
            3,
            "'sets':['0001','0002','0102','0100'],'count':'none'",
            "dominator",
            "0",
            ["'potential'", ""],
        ),
        claim(
            2,
            "'edges':['0001'],'game':'total','count':'none'",
            "dominator",
            INF,
            ["", "{'forced':0},{'move':1}"],
        ),
        claim(
            4,
            "'edges':['0001','0102','0203','0300'],'game':'total','bias':[2,1]",
            "staller",
            "1",
            ["{'pairing':'00020103'}", "{'packing':['0002','0103']}"],
        ),
        claim(4, "'sets':['0001','0203'],'bias':[1,2]", "dominator", INF, ["", within]),
        upper(
            "'000102'",
            "'bias':[2,2],'mover':'dominator','taken':1",
            "0",
            "{'pairing':'000102'}",
        ) + &claim(
            4,
            "'sets':['00','010203'],'bias':[2,2]",
            "dominator",
            "1",
            ["{'forced':0},{'use':[[0,'010203']]}", "{'packing':['00','010203']}"],
        ),
    ]
}

#[test]
fn both_checkers_accept_the_examples_and_their_values_are_true() {
    let files: Vec<_> = examples().into_iter().map(|lines| (lines.clone(), file(&lines))).collect();
    for ((lines, _), verdict) in files.iter().zip(verdicts(&files)) {
        let claims = verdict.unwrap();
        assert_eq!(claims.len(), lines.matches("{'claim'").count());
        for claim in claims {
            assert_eq!(claim.value, minimax::value(&claim), "{lines}");
        }
    }
}

#[test]
fn all_256_vertices_may_be_used() {
    let edges: Vec<_> = (0..128).map(|i| format!("'{:02x}{:02x}'", i, 255 - i)).collect();
    let pairing = format!("{{'pairing':'{}'}}", edges.concat().replace('\'', ""));
    let edges = edges.join(",");
    let map: String = (0..=255).rev().map(|v| format!("{v:02x}")).collect();
    let proofs = [format!("{{'use':[[0,'{map}']]}}"), format!("{{'packing':[{edges}]}}")];
    let lines = upper(&edges, S, "128", &pairing)
        + &claim(256, &edges, ["none", "staller"], "128", [&proofs[0], &proofs[1]]);
    let claims = verdicts(&[("matching".to_owned(), file(&lines))]).remove(0).unwrap();
    assert_eq!(claims[0].value, Bound::Finite(128));
}

#[test]
fn spacing_escapes_and_the_ends_of_members_do_not_matter() {
    let text = format!("{HEADER}{EDGE}");
    let files = [
        ("spaces", pack(&text.replace(',', " ,\t").replace('\n', "\r\n"))),
        ("escapes", pack(&text.replace("'0001'", "'000\\u0031'").replace("move", "m\\u006fve"))),
        ("members", [pack(&text[..60]), pack(""), pack(&text[60..])].concat()),
    ];
    for verdict in verdicts(&files.map(|(name, bytes)| (name.to_owned(), bytes))) {
        assert_eq!(verdict.unwrap().len(), 1);
    }
}
