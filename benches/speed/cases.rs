//! What the benchmark measures, and its targets. Each run starts from an empty store.

/// A command line of `mbd`, in pieces that are split at spaces.
pub type Arguments = &'static [&'static str];

/// The kinds of measurement.
pub enum Measure {
    /// The time is at most T divided by `divisor`, and the peak memory at most `mebibytes`.
    Time { run: Arguments, divisor: f64, mebibytes: f64 },
    /// `with` takes at most `percent` longer than `without`.
    Overhead { without: Arguments, with: Arguments, percent: f64 },
    /// Two threads are at least [`SPEEDUP`] times as fast as one.
    Speedup { run: Arguments },
    /// The certificate that it writes to [`CERTIFICATE`] has fewer than `bytes`.
    Size { run: Arguments, bytes: u64 },
    /// On the file [`GRAPHS`], it takes at most `factor` times as long as [`GENG`] took to write it.
    Census { run: Arguments, factor: f64 },
    /// On the file [`FEWER_GRAPHS`], `condition` makes it take at most `factor` times the CPU time.
    Condition { run: Arguments, condition: &'static str, factor: f64 },
    /// The nodes of a sweep up to n grow by at most `factor` a column, from n = `from` to its end.
    Growth { run: Arguments, from: u64, factor: f64 },
    /// The nodes that [`THREADS`] threads search, against those of one.
    ExtraNodes { run: Arguments },
    /// A known value that is too slow for the tests. Without `exact`, the run stops at that lower bound.
    Known { run: Arguments, lower: u64, exact: bool },
    /// The node count of a one-thread run. A change that only refactors leaves it as it was.
    Signature { run: Arguments },
}

use Measure::{
    Census, Condition, ExtraNodes, Growth, Known, Overhead, Signature, Size, Speedup, Time,
};

/// T is the textbook search's time on a ladder of this many columns.
pub const BASELINE_COLUMNS: usize = 13;

/// What a second thread has to gain.
pub const SPEEDUP: f64 = 1.7;

/// The numbers of threads whose nodes are compared.
pub const THREADS: [&str; 5] = ["1", "2", "4", "8", "16"];

/// The file whose size is measured.
pub const CERTIFICATE: &str = "proof.cert";
const CERTIFY: &str = "--certificate proof.cert";

/// The command that writes the connected graphs on 10 vertices.
pub const GENG: [&str; 3] = ["nauty-geng", "-c", "10"];
/// Where it writes them, seen from a run's own folder.
pub const GRAPHS: &str = "../connected10.g6";
/// The same for 9 vertices.
pub const FEWER_GENG: [&str; 3] = ["nauty-geng", "-c", "9"];
pub const FEWER_GRAPHS: &str = "../connected9.g6";

const EDGE_CRITICAL: &str = "--where=finite(gmb)&&min_edge(gmb)>gmb";
const CENSUS: &str = "--threads 2 --summary";
const PERCOLATION: &str = "percolation solve --bias";
const PROVE: &str = "prove --threads 2";
const ONE_THREAD: &str = "solve --threads 1";
/// Irregular graphs: a cubic one on 30 vertices, a 4-regular one on 24, and one on 22 under a bias.
const CUBIC: &str =
    r"g6:]?A???@?___C`?G??C??G@?O?HQQ??_???C?G?G?CC?g?E?A??OO??OaO???A?P?gC???G??__";
const QUARTIC: &str = r"g6:W_@U?C?A?@C@c?W?A?CAGIGCOO`AO?WI??gc?S__KB?@EO?";
const BIASED: &str = r"g6:UA_aC??@CCOEI?WO@__D_CI@OO_oA?AS_D_AG_a? --bias 2:2";
/// A cubic graph on 32 vertices, and two of G(44, 0.25).
const CUBIC_32: &str =
    r"g6:_?P??A??A??O@?_?????G?C?A_?@g?AOO@?_AQ??C@?@?@__?O?G?_??AO?OG@?OK???O?@O?@_???G_?`??";
const DENSE: [&str; 2] = [
    r"g6:k`CtCSAGdE?o?KBCGOO??_HW????AG``P@EM?CFsS?WBDP?OmDICH@?U_Q_A?Ai??p_g?UHCQYQQG?@AGAWG?G?WI?[UaBbIbJdOAG?Bo_O?_I_AJS`cW@PK?RKAK??MgGAcOZiAwsOWI_Z?_OR[wO?Oc??a_SW",
    r"g6:kqaAr?TMcs??CUlS[FDP?RE_CWGOC`A?eGIo??O`@@WEC?C\AGPW?P_XgD_@CBGGG@krD?`OAD?Ab_iLAsGMaOKo`R`CG??WW????Uc?gp?KY?KA???pG_C?OBocqrK`WD@H?O___?AH`iB@h??aOP??oIpCMpC",
];
const UNION: &str = r"union(g6:k`CtCSAGdE?o?KBCGOO??_HW????AG``P@EM?CFsS?WBDP?OmDICH@?U_Q_A?Ai??p_g?UHCQYQQG?@AGAWG?G?WI?[UaBbIbJdOAG?Bo_O?_I_AJS`cW@PK?RKAK??MgGAcOZiAwsOWI_Z?_OR[wO?Oc??a_SW,g6:kqaAr?TMcs??CUlS[FDP?RE_CWGOC`A?eGIo??O`@@WEC?C\AGPW?P_XgD_@CBGGG@krD?`OAD?Ab_iLAsGMaOKo`R`CG??WW????Uc?gp?KY?KA???pG_C?OBocqrK`WD@H?O___?AH`iB@h??aOP??oIpCMpC)";
const SMALL_MEMORY: &str = "solve --first dominator --memory 16M";
const PROOF: Arguments = &[SMALL_MEMORY, CUBIC_32, CERTIFY];
const WINNER: &str = "solve --count none --first staller";
const HEX: &str = "hex:6 --count maker --first maker";
const THRESHOLD_ROW: &str = "solve ladder:13 --first dominator --threads 1";
const SWEEP: &str = "sweep ladder:1..24";
const LONG_SWEEP: &str = "sweep ladder:1..40 --threads 2";
const WIDE_SWEEP: &str = "sweep grid:4x1..8 --threads 2";
/// Single rows that take one thread several seconds.
const LONG_ROW: &str = "solve ladder:48 --first dominator";
const WIDE_ROW: &str = "solve grid:4x9 --first dominator";
const CYLINDER_ROW: &str = "solve product(cycle:6,path:6) --first dominator";
const THIN_CYLINDER: &str = "solve product(cycle:5,path:7)";
/// Many graphs that take a fraction of a second each.
const MIDDLING: &str = "sweep circulant:16..26,1,3..7 --game domination,total";
const PERCOLATION_ROW: &str = "percolation solve --bias 2:4 --boost 1 --max-rounds 5";
const PERCOLATION_GAMES: &str = "percolation solve --bias 2..3:6..8 --verify";

/// A sweep on two threads that may take 60 T.
const fn frontier(run: Arguments) -> Measure {
    Time { run, divisor: 1.0 / 60.0, mebibytes: 4096.0 }
}

/// A theorem on two threads that may take so many T.
const fn theorem(run: Arguments, t: f64) -> Measure {
    Time { run, divisor: 1.0 / t, mebibytes: 2048.0 }
}

/// A run within T divided by `divisor`, and a gibibyte.
const fn timed(run: Arguments, divisor: f64) -> Measure {
    Time { run, divisor, mebibytes: 1024.0 }
}

const fn overhead(without: Arguments, with: Arguments, percent: f64) -> Measure {
    Overhead { without, with, percent }
}

/// The cases, each named `group/name`.
pub const CASES: &[(&str, Measure)] = &[
    ("ladder/solve", Time { run: &[THRESHOLD_ROW], divisor: 500.0, mebibytes: 64.0 }),
    ("ladder/sweep", timed(&[SWEEP], 1.0)),
    ("ladder/long", timed(&[LONG_SWEEP], 1.0 / 5.0)),
    ("ladder/growth", Growth { run: &[LONG_SWEEP], from: 30, factor: 1.1 }),
    ("frontier/2xn", frontier(&["sweep ladder:1..64 --threads 2"])),
    ("frontier/3xn", frontier(&["sweep grid:3x1..20 --threads 2"])),
    ("frontier/4xn", frontier(&["sweep grid:4x1..10 --threads 2"])),
    ("frontier/prism", frontier(&["sweep prism:3..40 --threads 2"])),
    ("store/overhead", overhead(&[SWEEP, "--no-store"], &[SWEEP], 15.0)),
    ("threads/long", Speedup { run: &[LONG_ROW] }),
    ("threads/wide", Speedup { run: &[WIDE_ROW] }),
    ("threads/long-nodes", ExtraNodes { run: &[LONG_ROW] }),
    ("threads/wide-nodes", ExtraNodes { run: &[WIDE_ROW] }),
    ("verify/ladder", overhead(&[SWEEP], &[SWEEP, "--verify"], 100.0)),
    ("verify/long", overhead(&[LONG_SWEEP], &[LONG_SWEEP, "--verify"], 200.0)),
    ("verify/wide", overhead(&[WIDE_SWEEP], &[WIDE_SWEEP, "--verify"], 200.0)),
    ("verify/size", Size { run: &["solve ladder:13", CERTIFY], bytes: 1_000_000 }),
    ("verify/grid-size", Size { run: &["solve grid:4x9", CERTIFY], bytes: 1_400_000 }),
    ("reproduce/ladders", timed(&["reproduce ladders"], 1.0 / 3.0)),
    ("prove/ladder", theorem(&[PROVE, "ladder:n"], 8.0)),
    ("prove/size", Size { run: &[PROVE, "ladder:n", CERTIFY], bytes: 1_000_000 }),
    ("prove/path", theorem(&[PROVE, "path:n"], 1.0)),
    ("prove/cycle", theorem(&[PROVE, "cycle:n"], 1.0)),
    ("prove/prism", theorem(&[PROVE, "prism:n"], 30.0)),
    ("prove/mobius", theorem(&[PROVE, "mobius:n"], 30.0)),
    ("prove/ladder-total", theorem(&[PROVE, "ladder:n --game total"], 30.0)),
    ("prove/prism-total", theorem(&[PROVE, "prism:n --game total"], 30.0)),
    ("prove/3xn", theorem(&[PROVE, "grid:3xn --count none"], 30.0)),
    ("prove/4xn", theorem(&[PROVE, "grid:4xn --count none"], 30.0)),
    ("prove/3xn-total", theorem(&[PROVE, "grid:3xn --count none --game total"], 30.0)),
    ("prove/4xn-total", theorem(&[PROVE, "grid:4xn --count none --game total"], 30.0)),
    ("irregular/cubic", timed(&[ONE_THREAD, CUBIC], 14.0)),
    ("irregular/quartic", timed(&[ONE_THREAD, QUARTIC], 40.0)),
    ("irregular/biased", timed(&[ONE_THREAD, BIASED], 55.0)),
    ("irregular/hex", timed(&[ONE_THREAD, HEX], 1.0)),
    ("irregular/proof", overhead(&[SMALL_MEMORY, CUBIC_32], PROOF, 300.0)),
    ("irregular/proof-memory", Time { run: PROOF, divisor: 1.0, mebibytes: 49.6 }),
    ("irregular/proof-size", Size { run: PROOF, bytes: 12_700_000 }),
    (
        "irregular/union",
        overhead(&["sweep --no-store", DENSE[0], DENSE[1]], &["solve", UNION], 200.0),
    ),
    (
        "irregular/union-proof",
        overhead(&["sweep --verify", DENSE[0], DENSE[1]], &["solve", UNION, CERTIFY], 200.0),
    ),
    ("winner/7x7", timed(&[WINNER, "grid:7x7"], 4.0)),
    ("winner/9x9", timed(&[WINNER, "grid:9x9"], 4.0)),
    ("winner/15x15", timed(&[WINNER, "grid:15x15"], 4.0)),
    ("winner/5x21", timed(&[WINNER, "grid:5x21"], 4.0)),
    ("winner/9x9-biased", timed(&[WINNER, "grid:9x9 --bias 2:2"], 4.0)),
    ("winner/12x12-biased", timed(&[WINNER, "grid:12x12 --bias 2:2"], 4.0)),
    ("winner/progressions", timed(&[WINNER, "progressions:30,5"], 4.0)),
    ("winner/hex", timed(&[WINNER, "hex:6"], 4.0)),
    ("winner/kinarow", timed(&[WINNER, "kinarow:7x7,5"], 4.0)),
    ("threads/irregular", Speedup { run: &["solve", CUBIC] }),
    ("threads/irregular-nodes", ExtraNodes { run: &["solve", CUBIC] }),
    ("threads/cylinder", Speedup { run: &[CYLINDER_ROW] }),
    ("threads/thin-cylinder", Speedup { run: &[THIN_CYLINDER] }),
    ("threads/sweep", Speedup { run: &[MIDDLING] }),
    ("threads/percolation", Speedup { run: &[PERCOLATION_ROW] }),
    ("threads/percolation-verified", Speedup { run: &[PERCOLATION_GAMES] }),
    ("threads/percolation-nodes", ExtraNodes { run: &[PERCOLATION_ROW] }),
    ("census/winners", Census { run: &["census", GRAPHS, CENSUS, "--count none"], factor: 3.0 }),
    ("census/values", Census { run: &["census", GRAPHS, CENSUS], factor: 15.0 }),
    (
        "census/critical",
        Condition { run: &["census", FEWER_GRAPHS, CENSUS], condition: EDGE_CRITICAL, factor: 5.0 },
    ),
    ("percolation/boost", timed(&[PERCOLATION, "1:2 --boost 2"], 2.0)),
    ("percolation/2-4", timed(&[PERCOLATION, "2:4"], 2.0)),
    ("known/1-2-2", Known { run: &[PERCOLATION, "1:2 --boost 2"], lower: 9, exact: true }),
    ("known/2-4-0", Known { run: &[PERCOLATION, "2:4"], lower: 5, exact: true }),
    ("known/3-6-0", Known { run: &[PERCOLATION, "3:6"], lower: 4, exact: true }),
    ("known/2-3-0", Known { run: &[PERCOLATION, "2:3 --max-rounds 7"], lower: 8, exact: false }),
    ("known/3-5-0", Known { run: &[PERCOLATION, "3:5 --max-rounds 4"], lower: 5, exact: false }),
    ("search/signature", Signature { run: &["solve ladder:16 --threads 1 --memory 256M"] }),
];
