// Scales a drawing to the room that it has, and paints what lies under the vertices.

import { svg } from "./dom";
import type { Drawing, Placement, Point } from "./protocol";
import { wrapped } from "./wrap";

/** Of a vertex. Lengths are in pixels, before the picture is shrunk. */
export const RADIUS = 16;
/** A picture that is too wide shrinks this far. Past that it scrolls, so that a finger can hit a vertex. */
const LEAST_SCALE = 0.68;
/** A long one is wrapped, or stands on end, before it shrinks this far. */
const GOOD_SCALE = 0.8;
const HEIGHT = 440;
/** A longer label is cut short. */
const LABEL = 16;
const CHARACTER = 7;

export interface Frame {
  placement: Placement;
  at(point: Point): Point;
  vertices: Point[];
  size: Point;
  /** The length of a typical edge. */
  unit: number;
  scale: number;
}

/** The usual placement, unless at this width a long graph is more legible wrapped, or else on end. */
export function frame({ labels, placements: [usual, ...others] }: Drawing, width: number): Frame {
  const first = fit(usual, labels, width);
  const room = (scale: number): number => usual.size[0] + (width / scale - first.size[0]) / first.unit;
  const isCramped = first.scale < GOOD_SCALE && others.length > 0;
  const wound = isCramped && (wrapped(usual, room(GOOD_SCALE)) ?? wrapped(usual, room(LEAST_SCALE)));
  const choices = wound ? [wound] : isCramped ? others : [];
  const best = choices.map((other) => fit(other, labels, width)).find(({ scale }) => scale > first.scale) ?? first;
  return { ...best, scale: Math.max(best.scale, LEAST_SCALE) };
}

export function shortened(label: string, most = LABEL): string {
  const characters = Array.from(label);
  return characters.length > most ? `${characters.slice(0, most - 1).join("")}…` : label;
}

const widthOf = (label: string): number => CHARACTER * shortened(label).length;

/** The middle of a label, from its vertex. One on a diagonal stands closer, or it might be taken for a neighbour's. */
function beside(label: string, angle = 0): Point {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const gap = RADIUS + (Math.abs(cos * sin) > 0.1 ? 0 : 7);
  return [gap * cos + (Math.round(cos) * widthOf(label)) / 2, gap * sin + 7 * Math.round(sin)];
}

/** The least distance between two points, if that is under 1. */
function closest(points: Point[]): number {
  let square = 1;
  for (const a of points) {
    for (const b of points) if (a !== b) square = Math.min(square, (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2);
  }
  return Math.sqrt(square);
}

function fit(placement: Placement, labels: string[], width: number): Frame {
  const { size, cell, corners } = placement;
  const points = placement.points.slice(0, labels.length);
  const text = Math.max(0, ...labels.map(widthOf));
  const isBoard = cell.length + corners.length > 0;
  const reaches = labels.map((label, vertex) => Math.abs(beside(label, placement.labelAngles[vertex])[0]) + widthOf(label) / 2);
  const least = cell.length > 0 ? 62 : Math.max(corners.length > 0 ? 40 : 50, isBoard ? 0 : Math.min(text + 18, 90)) / closest(points);
  const overhangs = points.map(([x], vertex) => (reaches[vertex] ?? 0) - least * Math.min(x, size[0] - x));
  const margin: Point = cell.length > 0 ? [46, 52] : isBoard ? [26, 26] : [Math.max(RADIUS + 6, ...overhangs) + 4, RADIUS + 24];
  const room = Math.min((width - 2 * margin[0]) / (size[0] || 1), (HEIGHT - 2 * margin[1]) / (size[1] || 1));
  const unit = Math.max(least, Math.min(room, cell.length > 0 ? 76 : 104));
  const at = ([x, y]: Point): Point => [margin[0] + x * unit, margin[1] + y * unit];
  const whole: Point = [size[0] * unit + 2 * margin[0], size[1] * unit + 2 * margin[1]];
  // In a cell, the vertex stands below its label.
  const vertices = points.map(([x, y]) => at([x, y + (cell.length > 0 ? 7 / unit : 0)]));
  return { placement, at, vertices, size: whole, unit, scale: Math.min(1, width / whole[0]) };
}

/** The picture without its vertices and, on a complete graph, the line that each stands for. */
export function ground(fitted: Frame, labels: string[]): { picture: SVGSVGElement; edges: SVGElement[] } {
  const { placement, at, vertices, size, scale } = fitted;
  const { points, cell, sides, corners, ends, labelAngles } = placement;
  const path = (all: (Point | undefined)[]): string => all.flatMap((point) => (point ? at(point) : [])).join(" ");
  const text = ([x, y]: Point, words: string): SVGElement => svg("text", { class: "label", x, y }, words);
  const dot = (kind: string, [cx, cy]: Point, r: number): SVGElement => svg("circle", { class: kind, cx, cy, r });

  const under = svg("g", { "aria-hidden": "true" });
  for (const [x, y] of cell.length > 0 ? points : []) {
    under.append(svg("polygon", { class: "cell", points: path(cell.map(([dx, dy]) => [x + dx, y + dy])) }));
  }
  for (const side of sides) under.append(svg("polyline", { class: "side", points: path(side) }));
  const curves = placement.edges.map(([a, b, control]) => `M${path([points[a]])}Q${path([control, points[b]])}`);
  under.append(svg("path", { class: "edge", d: curves.join("") }));
  for (const hub of points.slice(labels.length)) under.append(dot("hub", at(hub), 4));
  const edges = ends.map(([a, b]) => svg("polyline", { points: path([corners[a], corners[b]]) }));
  under.append(...edges);
  corners.forEach((corner, index) => under.append(dot("corner", at(corner), 12), text(at(corner), `${index + 1}`)));

  (corners.length > 0 ? [] : vertices).forEach(([x, y], vertex) => {
    const label = labels[vertex] ?? "";
    const [dx, dy] = cell.length > 0 ? [0, -RADIUS - 11] : beside(label, labelAngles[vertex]);
    under.append(text([x + dx, y + dy], shortened(label)));
  });

  const box = { viewBox: `0 0 ${size.join(" ")}`, width: Math.floor(size[0] * scale), height: Math.ceil(size[1] * scale) };
  const name = "The board. Move with the arrow keys, and claim a vertex with Enter.";
  const kind = cell.length > 0 ? "cells" : "graph";
  return { picture: svg("svg", { ...box, class: kind, role: "group", "aria-label": name }, under), edges };
}
