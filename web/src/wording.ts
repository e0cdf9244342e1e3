// The module refuses in the command line's words. These are the page's.

const PHRASES: [RegExp, string][] = [
  [/--input-format(?= names|,)/, "“Format”"],
  [/--input-format/, "“Format” set to"],
  [/--header/, "“Header” set to"],
  [/--weights/, "“Weights” set to"],
  [/--undirected/, "“Arcs” set to undirected"],
  [/--why cannot take --skip must/, "no reasons are given for this position"],
  [/--why takes/, "reasons are given for"],
  [/--depth/, "depth"],
  [/use `mbd sweep` for ranges/, "name one of its graphs"],
  [/, and no file has that name/, ""],
  [/no file can be opened by its name here/, "this is no family; a file goes under “Paste a graph, or open a file”"],
  [/cannot unpack the file: .*/, "the file is damaged or cut short, or is no certificate"],
  [
    /(?:incomplete|corrupt) deflate stream|invalid gzip header|gzip header field too long|corrupt gzip stream .*|unexpected end of file/,
    "the file is damaged or cut short",
  ],
];

/** What the module quotes is the user's own text, and stays. */
const FOUND = new RegExp([...PHRASES.map(([pattern]) => `(${pattern.source})`), "`[^`]*`"].join("|"), "g");

export function reworded(message: string): string {
  return message.replace(FOUND, (found, ...groups) => PHRASES.find((_, index) => groups[index] !== undefined)?.[1] ?? found);
}
