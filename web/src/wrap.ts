// Winds a long strip to and fro, so that it fits a width.

import type { Placement, Point } from "./protocol";

/** Between two laps, in edge lengths. It leaves room for the labels of both. */
const GAP = 1.7;
/** How far an edge between two laps swings out, for each unit of its length. */
const SWING = 0.28;

/**
 * The strip in even laps that fit `room` edge lengths, unless they would be too short or a long edge would cross them.
 * Every other lap is upside down, so that the edges round a bend do not cross.
 */
export function wrapped(strip: Placement, room: number): Placement | undefined {
  const { size: [length, height], points, edges } = strip;
  const at = (vertex: number): Point => points[vertex] ?? [0, 0];
  const bend = SWING * (2 * height + GAP);
  const most = Math.floor(room - 2 * bend) + 1;
  const isLocal = edges.every(([a, b]) => Math.abs(at(a)[0] - at(b)[0]) < 2);
  if (!isLocal || strip.cell.length > 0 || most < 2 * height + 2 || most > length) return undefined;

  const laps = Math.ceil((length + 1) / most);
  const columns = Math.ceil((length + 1) / laps);
  const lapOf = (vertex: number): number => Math.floor(Math.round(at(vertex)[0]) / columns);
  const wind = ([x, y]: Point, lap: number): Point => {
    const [along, top] = [x - lap * columns, lap * (height + GAP)];
    return lap % 2 === 0 ? [bend + along, top + y] : [bend + columns - 1 - along, top + height - y];
  };
  const wound = points.map((point, vertex) => wind(point, lapOf(vertex)));
  const control = (a: number, b: number, straight: Point): Point => {
    if (lapOf(a) === lapOf(b)) return wind(straight, lapOf(a));
    const [[ax, ay], [bx, by]] = [wind(at(a), lapOf(a)), wind(at(b), lapOf(b))];
    const outwards = Math.min(lapOf(a), lapOf(b)) % 2 === 0 ? 1 : -1;
    return [(ax + bx) / 2 + outwards * 2 * SWING * Math.abs(ay - by), (ay + by) / 2];
  };
  return {
    ...strip,
    size: [columns - 1 + 2 * bend, Math.max(...wound.map(([, y]) => y))],
    points: wound,
    labelAngles: strip.labelAngles.map((angle, vertex) => angle + Math.PI * (lapOf(vertex) % 2)),
    edges: edges.map(([a, b, straight]) => [a, b, control(a, b, straight)]),
  };
}
