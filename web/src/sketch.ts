// A graph that is being drawn, with the states that it has been through.

import type { Point } from "./protocol";

export interface Vertex {
  label: string;
  at: Point;
  neighbours: Set<Vertex>;
}

export interface State {
  /** Of the sheet. */
  size: Point;
  labels: string[];
  points: Point[];
  edges: [number, number][];
}

/** So many changes can be undone. */
const DEPTH = 200;

export class Sketch {
  size: Point = [0, 0];
  vertices: Vertex[] = [];
  /** In JSON. The last is the present one. */
  private states: string[] = [];

  get canUndo(): boolean {
    return this.states.length > 1;
  }

  state(): State {
    const { size, vertices } = this;
    const pairs = vertices.flatMap(({ neighbours }, a) => [...neighbours].map((other): [number, number] => [a, vertices.indexOf(other)]));
    return { size, labels: vertices.map(({ label }) => label), points: vertices.map(({ at }) => at), edges: pairs.filter(([a, b]) => a < b) };
  }

  load({ size, labels, points, edges }: State): void {
    this.size = size;
    this.vertices = points.map((at, index) => ({ label: labels[index] ?? "", at, neighbours: new Set() }));
    for (const [a, b] of edges) this.toggle(this.vertices[a], this.vertices[b]);
  }

  /** What has changed since the last call becomes one step to undo. */
  record(): void {
    const state = JSON.stringify(this.state());
    if (state !== this.states.at(-1)) this.states = [...this.states.slice(-DEPTH), state];
  }

  undo(): void {
    if (!this.canUndo) return;
    this.states.pop();
    this.load(JSON.parse(this.states.at(-1) ?? ""));
  }

  /** The new vertex's label is the least number that is free. */
  add(at: Point): Vertex {
    let number = 1;
    while (this.vertices.some(({ label }) => label === `${number}`)) number += 1;
    const vertex: Vertex = { label: `${number}`, at, neighbours: new Set() };
    this.vertices.push(vertex);
    return vertex;
  }

  remove(vertex: Vertex): void {
    for (const other of vertex.neighbours) other.neighbours.delete(vertex);
    this.vertices = this.vertices.filter((other) => other !== vertex);
  }

  /** Joins two vertices, or parts them. */
  toggle(a: Vertex | undefined, b: Vertex | undefined): void {
    if (!a || !b || a === b) return;
    const change = a.neighbours.has(b) ? "delete" : "add";
    a.neighbours[change](b);
    b.neighbours[change](a);
  }

  near([x, y]: Point, reach: number, except?: Vertex): Vertex | undefined {
    return this.vertices.find((vertex) => vertex !== except && Math.hypot(vertex.at[0] - x, vertex.at[1] - y) < reach);
  }
}
