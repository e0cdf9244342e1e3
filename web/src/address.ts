// The position, as the fragment of the page's address: `#v=1&graph=ladder:5&moves=u2,v3`.

import type { Setup, Source } from "./protocol";

export interface Position extends Setup {
  /** Whose moves the user makes: a player, or `both`. */
  you: string;
  /** The fields that an example has set, and that leave with it. The address does not hold this. */
  lent: Field[];
}

const VERSION = "1";
/** A label's own `@` is escaped. */
const PASS = "@pass";
const PLAYERS = ["dominator", "staller"];

/** The fields that the address leaves out while they have these values. */
const USUAL = {
  game: "domination",
  count: "dominator",
  bias: "1:1",
  skip: "none",
  dominator: "",
  staller: "",
  dominated: "",
  first: "dominator",
  you: "dominator",
};
export type Field = keyof typeof USUAL;
const FIELDS = Object.keys(USUAL) as Field[];
const CHOICES: Record<string, string[]> = {
  game: ["domination", "total", "resolving"],
  count: [...PLAYERS, "none"],
  skip: ["none", ...PLAYERS, "must"],
  first: PLAYERS,
  you: [...PLAYERS, "both"],
};

export const OPENING: Position = { ...USUAL, source: { graph: "ladder:5", data: "" }, moves: [], lent: [] };

export const isSameSource = (one: Source, other: Source): boolean => one.graph === other.graph && one.data === other.data;

export const unusual = (position: Position): Field[] => FIELDS.filter((field) => position[field] !== USUAL[field]);

/** A new game, in which these fields and those that an example has lent are as usual. */
export function reset(position: Position, fields: readonly Field[]): Position {
  const usual = Object.fromEntries([...fields, ...position.lent].map((field) => [field, USUAL[field]]));
  return { ...position, ...usual, moves: [], lent: [] };
}

const readable = (text: string): string => encodeURIComponent(text).replaceAll("%3A", ":").replaceAll("%2C", ",");

export function toFragment(position: Position): string {
  const { source, moves } = position;
  const turns = moves.map((turn) => turn.map(encodeURIComponent).join("+") || PASS);
  return [
    `#v=${VERSION}&graph=${readable(source.graph)}`,
    ...unusual(position).map((field) => `${field}=${readable(position[field])}`),
    ...(turns.length > 0 ? [`moves=${turns.join(",")}`] : []),
    ...(source.data ? [`data=${source.data}`] : []),
  ].join("&");
}

function decoded(field: string, text: string): string {
  try {
    return decodeURIComponent(text);
  } catch (cause) {
    throw new Error(`\`${field}\` has a broken percent code in \`${text}\``, { cause });
  }
}

/** Throws if the fragment is malformed. Whether it is a legal game is for the module to say. */
export function fromFragment(fragment: string): Position {
  if (fragment.length <= 1) return OPENING;
  const raw = new Map<string, string>();
  for (const part of fragment.slice(1).split("&")) {
    const [name = "", ...value] = part.split("=");
    if (raw.has(name)) throw new Error(`it has \`${name}\` twice`);
    raw.set(name, value.join("="));
  }
  const take = (name: string): string | undefined => {
    const value = raw.get(name);
    raw.delete(name);
    return value;
  };
  const version = take("v");
  if (version === undefined) throw new Error(`it has no version, such as v=${VERSION}`);
  if (version !== VERSION) throw new Error(`its version is ${version}, and this page reads version ${VERSION}`);

  const source = { graph: decoded("graph", take("graph") ?? OPENING.source.graph), data: take("data") ?? "" };
  const turns = (take("moves") || undefined)?.split(",") ?? [];
  const moves = turns.map((turn) => (turn === PASS ? [] : turn.split("+").map((label) => decoded("moves", label))));
  const position = { ...OPENING, source, moves };
  for (const field of FIELDS) {
    position[field] = decoded(field, take(field) ?? USUAL[field]);
    if (CHOICES[field]?.includes(position[field]) === false) {
      throw new Error(`\`${field}\` is one of ${CHOICES[field].join(", ")}, not \`${position[field]}\``);
    }
  }
  for (const name of raw.keys()) throw new Error(`it has the unknown field \`${name}\``);
  return position;
}
