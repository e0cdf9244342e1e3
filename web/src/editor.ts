// A dialog in which to draw a graph, with a pointer or the keyboard.

import { ARROWS } from "./board";
import { attempt, byId, element, onClick, setAvailable, setText, svg } from "./dom";
import { shortened } from "./ground";
import type { Calls, Drawing, Point } from "./protocol";

/** Vertices snap to a lattice with this many pixels between its points. */
const STEP = 20;
const RADIUS = 15;

interface Vertex {
  label: string;
  at: Point;
  neighbours: Set<Vertex>;
}

export class Editor {
  private readonly dialog = byId("editor", HTMLDialogElement);
  private readonly canvas = byId("canvas", SVGSVGElement);
  private vertices: Vertex[] = [];
  private selected: Vertex | undefined;
  private drag: { vertex: Vertex; from: Point; hasMoved: boolean } | undefined;
  /** The graph on the board, which may be copied. */
  private model: Drawing | undefined;
  private size: Point | undefined;

  constructor(finish: (sketch: Calls["pack"]["request"]) => Promise<void>) {
    const edit = (id: string, change: () => void): void =>
      onClick(id, () => {
        change();
        this.render();
      });
    edit("add-vertex", () => this.add(this.freeSpot()));
    edit("remove-vertex", () => this.remove(this.selected));
    edit("clear", () => this.clear());
    edit("copy", () => this.copy());
    onClick("cancel", () => this.dialog.close());
    onClick("finish", () =>
      attempt(element("editor-error"), async () => {
        if (this.vertices.length === 0) throw new Error("Add a vertex first.");
        const points = this.vertices.map(({ at: [x, y] }): Point => [x, -y]);
        await finish({ labels: this.vertices.map(({ label }) => label), edges: this.edges(), points });
        this.dialog.close();
      }),
    );
    this.canvas.addEventListener("pointerdown", (event) => this.press(event));
    this.canvas.addEventListener("pointermove", (event) => this.move(event));
    this.canvas.addEventListener("pointerup", () => this.release());
    this.canvas.addEventListener("pointercancel", () => (this.drag = undefined));
  }

  /** The last sketch is still there. */
  open(model: Drawing | undefined): void {
    this.model = model;
    element("copy").hidden = !model;
    this.dialog.showModal();
    if (this.vertices.length === 0) this.clear();
    this.render();
  }

  /** The sheet is `zoom` times as large as the canvas that shows it. */
  private clear(zoom = 1): Point {
    [this.vertices, this.selected] = [[], undefined];
    this.size = [zoom * this.canvas.clientWidth, zoom * this.canvas.clientHeight];
    this.canvas.setAttribute("viewBox", `0 0 ${this.size.join(" ")}`);
    return this.size;
  }

  private edges(): [number, number][] {
    const pairs = this.vertices.flatMap(({ neighbours }, a) =>
      [...neighbours].map((other): [number, number] => [a, this.vertices.indexOf(other)]),
    );
    return pairs.filter(([a, b]) => a < b);
  }

  private near([x, y]: Point, reach: number, except?: Vertex): Vertex | undefined {
    return this.vertices.find((vertex) => vertex !== except && Math.hypot(vertex.at[0] - x, vertex.at[1] - y) < reach);
  }

  private snapped([x, y]: Point): Point {
    const snap = (value: number, side = 0): number =>
      STEP * Math.min(Math.max(Math.round(value / STEP), 1), Math.floor(side / STEP) - 1);
    return [snap(x, this.size?.[0]), snap(y, this.size?.[1])];
  }

  /** The first empty place, row by row. */
  private freeSpot(): Point | undefined {
    const [width, height] = this.size ?? [0, 0];
    for (let y = 2 * STEP; y < height - STEP; y += 3 * STEP) {
      for (let x = 2 * STEP; x < width - STEP; x += 3 * STEP) if (!this.near([x, y], 2 * STEP)) return [x, y];
    }
    return undefined;
  }

  /** A new vertex is joined to the selected one. */
  private add(at: Point | undefined): void {
    if (!at || this.near(at, 2 * RADIUS)) return;
    let number = 1;
    while (this.vertices.some(({ label }) => label === `${number}`)) number += 1;
    const vertex: Vertex = { label: `${number}`, at, neighbours: new Set() };
    this.vertices.push(vertex);
    if (this.selected) this.choose(vertex);
  }

  private remove(vertex: Vertex | undefined): void {
    if (!vertex) return;
    for (const other of vertex.neighbours) other.neighbours.delete(vertex);
    [this.vertices, this.selected] = [this.vertices.filter((other) => other !== vertex), undefined];
  }

  /** The first choice selects a vertex. The second joins the two, or parts them. */
  private choose(vertex: Vertex): void {
    const first = this.selected;
    this.selected = first ? undefined : vertex;
    if (!first || first === vertex) return;
    const change = first.neighbours.has(vertex) ? "delete" : "add";
    first.neighbours[change](vertex);
    vertex.neighbours[change](first);
  }

  private place(vertex: Vertex, point: Point): void {
    const at = this.snapped(point);
    if (!this.near(at, RADIUS, vertex)) vertex.at = at;
  }

  private copy(): void {
    if (!this.model) return;
    const { labels, placements: [{ points, edges, size }] } = this.model;
    // The edges have to show between the vertices.
    const need = (side: number): number => 2.5 * STEP * side + 2 * STEP;
    const [width, height] = this.clear(Math.max(1, need(size[0]) / this.canvas.clientWidth, need(size[1]) / this.canvas.clientHeight));
    const unit = Math.min(4 * STEP, (width - 2 * STEP) / (size[0] || 1), (height - 2 * STEP) / (size[1] || 1));
    const [left, top] = this.snapped([(width - unit * size[0]) / 2, (height - unit * size[1]) / 2]);
    this.vertices = points.map(([x, y], index) => ({
      label: labels[index] ?? "",
      at: [left + unit * x, top + unit * y],
      neighbours: new Set(),
    }));
    for (const vertex of edges.flatMap(([a, b]) => [this.vertices[a], this.vertices[b]])) if (vertex) this.choose(vertex);
  }

  private pointOf({ clientX, clientY }: PointerEvent): Point {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.canvas.getScreenCTM()?.inverse());
    return [x, y];
  }

  private press(event: PointerEvent): void {
    if (event.button !== 0) return;
    const from = this.pointOf(event);
    const vertex = this.near(from, RADIUS + 5);
    this.canvas.setPointerCapture(event.pointerId);
    if (vertex) {
      this.drag = { vertex, from, hasMoved: false };
    } else {
      this.add(this.snapped(from));
      this.render();
    }
  }

  private move(event: PointerEvent): void {
    if (!this.drag) return;
    const [{ vertex, from }, to] = [this.drag, this.pointOf(event)];
    this.drag.hasMoved ||= Math.hypot(to[0] - from[0], to[1] - from[1]) > STEP / 2;
    if (!this.drag.hasMoved) return;
    this.place(vertex, to);
    this.render();
  }

  private release(): void {
    const { drag } = this;
    this.drag = undefined;
    if (!drag || drag.hasMoved) return;
    this.choose(drag.vertex);
    this.render(drag.vertex);
  }

  private type(event: KeyboardEvent, vertex: Vertex): void {
    const direction = ARROWS[event.key];
    if (direction) this.place(vertex, [vertex.at[0] + STEP * direction[0], vertex.at[1] + STEP * direction[1]]);
    else if (event.key === "Enter" || event.key === " ") this.choose(vertex);
    else if (event.key === "Delete" || event.key === "Backspace") this.remove(vertex);
    else return;
    event.preventDefault();
    this.render(vertex);
    if (!this.vertices.includes(vertex)) element("add-vertex").focus();
  }

  private render(focused?: Vertex): void {
    const edges = this.edges();
    const lines = edges.map(([a, b]) => `M${this.vertices[a]?.at.join(" ")}L${this.vertices[b]?.at.join(" ")}`);
    const groups = this.vertices.map((vertex) => {
      const isSelected = vertex === this.selected;
      const joined = [...vertex.neighbours].map(({ label }) => label).join(", ") || "nothing";
      const attributes = {
        class: `vertex free playable${isSelected ? " picked" : ""}`,
        transform: `translate(${vertex.at.join(" ")})`,
        role: "button",
        tabindex: 0,
        "aria-pressed": String(isSelected),
        "aria-label": `${vertex.label}, joined to ${joined}`,
      };
      const shapes = [svg("circle", { class: "halo", r: RADIUS + 6 }), svg("circle", { class: "disc", r: RADIUS })];
      const group = svg("g", attributes, ...shapes, svg("text", { class: "note" }, shortened(vertex.label, 5)));
      group.addEventListener("keydown", (event) => this.type(event, vertex));
      return group;
    });
    this.canvas.replaceChildren(svg("path", { class: "edge", d: lines.join("") }), ...groups);
    if (focused) groups[this.vertices.indexOf(focused)]?.focus();
    setAvailable("remove-vertex", this.selected !== undefined);
    setText(element("sketch"), `Vertices: ${this.vertices.length}. Edges: ${edges.length}.`);
  }
}
