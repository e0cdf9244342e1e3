// What the page may ask of the WebAssembly module. Each entry of `Calls` is one arm of `call` in
// web/wasm/src/lib.rs, and nothing between the two knows any call by name.

export interface Calls {
  /** The name and the title of each file format. */
  formats: { request: null; answer: [string, string][] };
  /** Tables of the families, as rows of cells. The first row has the headings, and backticks enclose names. */
  families: { request: null; answer: string[][][] };
  /** One graph, numbered from 1, of the bytes that go with the request. */
  read: {
    request: { name: string | null; format: string | null; header: boolean | null; weights: string | null; undirected: boolean; number: number };
    answer: { source: Source; graphs: number; summary: string };
  };
  /** The `data` of a drawn graph, whose y runs upwards. */
  pack: { request: { labels: string[]; edges: [number, number][]; points: Point[] }; answer: string };
  draw: { request: Source; answer: Drawing };
  pose: { request: Setup; answer: Scene };
  isWholeTurn: { request: { setup: Setup; vertices: number[] }; answer: boolean };
  /** One slice of an analysis. Without a budget, it only reports the findings. */
  search: {
    request: { setup: Setup; findings: Findings; budget: { milliseconds: number; megabytes: number } | null };
    answer: Report;
  };
  /** The values of the turns that hold these vertices. */
  narrow: { request: { setup: Setup; findings: Findings; vertices: number[] }; answer: Picture };
  /** Runs until it is done. A step's caption is what is being shown, and then its paragraph. */
  reasons: { request: { setup: Setup; depth: number }; answer: { steps: Picture[]; terms: string[] } };
  figure: { request: { setup: Setup; findings: Findings; vertices: number[]; notes: Notes }; answer: { svg: string; tex: string } };
  /** Whether the bytes begin as a certificate does. */
  isCertificate: { request: null; answer: boolean };
  /** Checks the bytes of the file with this name. The worker keeps its theorems for the next two calls. */
  check: { request: string; answer: Proved };
  /** The page as HTML. */
  proofPage: { request: ProofPage; answer: string };
  duel: { request: Challenge; answer: Round };
}

export type ToWorker = { module: WebAssembly.Module } | { name: string; request: unknown; bytes: Uint8Array };
/** After a crash the worker is of no more use. */
export type FromWorker = { answer: unknown } | { refusal: string } | { crash: string };

export type Player = "dominator" | "staller";
export type Point = [number, number];
/** What is written in the vertices. */
export type Notes = "values" | "line" | "none";
/** The page only hands these back, for the same graph and rules. At first they are `null`. */
export type Findings = object | null;

/** A family's name if `data` is empty, and otherwise a title with a packed graph. */
export interface Source {
  graph: string;
  data: string;
}

/** The command line's options, with its spellings. The module refuses any that are wrong. */
export interface Rules {
  game: string;
  count: string;
  bias: string;
  skip: string;
  dominator: string;
  staller: string;
  dominated: string;
}

export interface Setup extends Rules {
  source: Source;
  first: string;
  /** The labels of each turn's vertices; none for a pass. */
  moves: string[][];
}

export interface Drawing {
  labels: string[];
  /** The usual placement and, for a long graph, one that stands on end. */
  placements: [Placement, ...Placement[]];
}

/** A typical edge has length 1, and y runs downwards. */
export interface Placement {
  size: Point;
  /** The vertices, and then the hubs of a hypergraph's sets. */
  points: Point[];
  labelAngles: number[];
  /** The two ends, and the control point of a parabola between them. */
  edges: [number, number, Point][];
  /** On a board of cells, the outline of one, and the sides that Maker has to connect. */
  cell: Point[];
  sides: Point[][];
  /** On a complete graph whose edges are claimed, its corners, and the two of each edge. */
  corners: Point[];
  ends: [number, number][];
}

/** How one vertex looks. */
export interface Look {
  owner: Player | null;
  dominated: boolean;
  note: string;
  bold: boolean;
}

export interface Move {
  player: Player;
  vertices: number[];
  text: string;
}

export interface Scene {
  name: string;
  counts: string;
  isHypergraph: boolean;
  names: Record<Player, string>;
  vertices: Look[];
  history: Move[];
  mover: Player;
  /** The vertices in the mover's turn. */
  width: number;
  mayPass: boolean;
  owesPass: boolean;
  /** The vertices that Dominator can no longer dominate. */
  cutOff: number[];
  ending: string | null;
}

export interface Verdict {
  /** The value, or its bounds. */
  value: string;
  words: string;
  winner: Player | null;
}

export interface Picture {
  caption: string[];
  vertices: Look[];
}

export interface Report {
  /** Before play, with Dominator first and with Staller first. */
  starts: [Verdict, Verdict];
  now: Verdict;
  /** A best turn if `isBest`, and otherwise a plausible one. */
  turn: number[];
  isBest: boolean;
  line: Move[];
  withValues: Picture;
  withLine: Picture;
  /** The first search that is unfinished. */
  task: string | null;
  findings: Findings;
}

export interface Proved {
  /** What each statement is about, and what it says. */
  rows: [string, string[]][];
  /** What stands for each name that is not confirmed. */
  legend: string[];
  /** The lemmas with runs, if the statements are theorems. */
  lemmas: number | null;
  /** Whose moves the theorems count. */
  count: string | null;
}

export type ProofPage = "method" | "start" | { lemma: number };

/** A game against a theorem's strategy, with the visitor's own moves. */
export interface Challenge {
  theorem: number;
  n: number;
  you: Player;
  moves: number[];
}

export interface Round {
  game: string;
  /** Only before the visitor's first move. */
  drawing: Drawing | null;
  owners: (Player | null)[];
  dominated: boolean[];
  cutOff: number[];
  history: [Player, number][];
  /** The bound that the strategy keeps, as a clause. */
  promise: string;
  /** Whose moves are shown as counted. */
  counted: Player;
  ending: string | null;
}
