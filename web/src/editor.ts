// A dialog in which to draw a graph, with a pointer or the keyboard.

import { ARROWS } from "./board";
import { type Curve, gap, pathOf, route } from "./curves";
import { attempt, byId, element, onClick, setAvailable, setText, svg } from "./dom";
import { shortened } from "./ground";
import type { Calls, Drawing, Point } from "./protocol";
import { Sketch, type Vertex } from "./sketch";

/** Vertices snap to a lattice with this many pixels between its points. */
const STEP = 20;
const RADIUS = 15;
/** A click this near to an edge is meant for it. */
const REACH = 8;

interface Edge extends Curve {
  ends: [Vertex, Vertex];
}

export class Editor {
  private readonly dialog = byId("editor", HTMLDialogElement);
  private readonly canvas = byId("canvas", SVGSVGElement);
  /** Marks the edge that a click would remove. */
  private readonly mark = svg("path", { class: "edge doomed" });
  private readonly sketch = new Sketch();
  private edges: Edge[] = [];
  private selected: Vertex | undefined;
  private drag: { vertex: Vertex; from: Point; hasMoved: boolean } | undefined;
  /** The graph on the board, which may be copied. */
  private model: Drawing | undefined;

  constructor(finish: (sketch: Calls["pack"]["request"]) => Promise<void>) {
    const edit = (id: string, change: () => void): void =>
      onClick(id, () => {
        change();
        this.render();
      });
    edit("add-vertex", () => this.add(this.freeSpot()));
    edit("remove-vertex", () => this.remove(this.selected));
    edit("clear", () => this.clear());
    onClick("undo-edit", () => this.undo());
    edit("copy", () => this.copy());
    onClick("cancel", () => this.dialog.close());
    onClick("finish", () =>
      attempt(element("editor-error"), async () => {
        const { labels, edges, points } = this.sketch.state();
        if (labels.length === 0) throw new Error("Add a vertex first.");
        await finish({ labels, edges, points: points.map(([x, y]): Point => [x, -y]) });
        this.dialog.close();
      }),
    );
    this.canvas.addEventListener("pointerdown", (event) => this.press(event));
    this.canvas.addEventListener("pointermove", (event) => this.move(event));
    this.canvas.addEventListener("pointerup", () => this.release(true));
    this.canvas.addEventListener("pointercancel", () => this.release(false));
    this.canvas.addEventListener("pointerleave", () => this.aim(undefined));
    // On the document, since a click on the sheet may leave nothing in the dialog with the focus.
    document.addEventListener("keydown", (event) => {
      if (!this.dialog.open || !(event.ctrlKey || event.metaKey) || event.shiftKey || event.key.toLowerCase() !== "z") return;
      event.preventDefault();
      this.undo();
    });
  }

  /** The last sketch is still there. */
  open(model: Drawing | undefined): void {
    this.model = model;
    element("copy").hidden = !model;
    this.dialog.showModal();
    if (this.sketch.vertices.length === 0) this.clear();
    this.render();
  }

  private clear(): void {
    this.selected = undefined;
    this.sketch.load({ size: [this.canvas.clientWidth, this.canvas.clientHeight], labels: [], points: [], edges: [] });
  }

  private undo(): void {
    if (this.drag) return;
    const hadFocus = this.canvas.contains(document.activeElement);
    this.selected = undefined;
    this.sketch.undo();
    this.render();
    if (hadFocus) element("undo-edit").focus();
  }

  private snapped([x, y]: Point): Point {
    const snap = (value: number, side: number): number =>
      STEP * Math.min(Math.max(Math.round(value / STEP), 1), Math.floor(side / STEP) - 1);
    return [snap(x, this.sketch.size[0]), snap(y, this.sketch.size[1])];
  }

  /** The first empty place, row by row. */
  private freeSpot(): Point | undefined {
    const [width, height] = this.sketch.size;
    for (let y = 2 * STEP; y < height - STEP; y += 3 * STEP) {
      for (let x = 2 * STEP; x < width - STEP; x += 3 * STEP) if (!this.sketch.near([x, y], 2 * STEP)) return [x, y];
    }
    return undefined;
  }

  /** A new vertex is joined to the selected one. */
  private add(at: Point | undefined): void {
    if (!at || this.sketch.near(at, 2 * RADIUS)) return;
    const vertex = this.sketch.add(at);
    if (this.selected) this.choose(vertex);
  }

  private remove(vertex: Vertex | undefined): void {
    if (!vertex) return;
    this.sketch.remove(vertex);
    this.selected = undefined;
  }

  /** The first choice selects a vertex. The second joins the two, or parts them. */
  private choose(vertex: Vertex): void {
    this.sketch.toggle(this.selected, vertex);
    this.selected = this.selected ? undefined : vertex;
  }

  private place(vertex: Vertex, point: Point): void {
    const at = this.snapped(point);
    if (!this.sketch.near(at, RADIUS, vertex)) vertex.at = at;
  }

  private copy(): void {
    if (!this.model) return;
    const { labels, placements: [{ points, edges, size }] } = this.model;
    // The edges have to show between the vertices.
    const need = (side: number): number => 2.5 * STEP * side + 2 * STEP;
    const { clientWidth, clientHeight } = this.canvas;
    const zoom = Math.max(1, need(size[0]) / clientWidth, need(size[1]) / clientHeight);
    const [width, height] = [zoom * clientWidth, zoom * clientHeight];
    const unit = Math.min(4 * STEP, (width - 2 * STEP) / (size[0] || 1), (height - 2 * STEP) / (size[1] || 1));
    const centred = (room: number): number => STEP * Math.max(1, Math.round(room / 2 / STEP));
    const [left, top] = [centred(width - unit * size[0]), centred(height - unit * size[1])];
    this.selected = undefined;
    this.sketch.load({
      size: [width, height],
      labels,
      points: points.map(([x, y]) => [left + unit * x, top + unit * y]),
      edges: edges.map(([a, b]) => [a, b]),
    });
  }

  /** The nearest edge within reach, unless a vertex is in the way. */
  private edgeAt(point: Point): Edge | undefined {
    if (this.sketch.near(point, RADIUS + 5)) return undefined;
    const close = this.edges.filter((edge) => gap(edge, point) < REACH);
    return close.find((edge) => close.every((other) => gap(edge, point) <= gap(other, point)));
  }

  private aim(edge: Edge | undefined): void {
    this.mark.setAttribute("d", edge ? pathOf(edge) : "");
  }

  private pointOf({ clientX, clientY }: PointerEvent): Point {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.canvas.getScreenCTM()?.inverse());
    return [x, y];
  }

  private press(event: PointerEvent): void {
    if (event.button !== 0) return;
    const from = this.pointOf(event);
    const vertex = this.sketch.near(from, RADIUS + 5);
    this.canvas.setPointerCapture(event.pointerId);
    if (vertex) {
      this.drag = { vertex, from, hasMoved: false };
    } else {
      const edge = this.edgeAt(from);
      if (edge) this.sketch.toggle(...edge.ends);
      else this.add(this.snapped(from));
      this.render();
    }
  }

  private move(event: PointerEvent): void {
    if (!this.drag) return this.aim(this.edgeAt(this.pointOf(event)));
    const [{ vertex, from }, to] = [this.drag, this.pointOf(event)];
    this.drag.hasMoved ||= Math.hypot(to[0] - from[0], to[1] - from[1]) > STEP / 2;
    if (!this.drag.hasMoved) return;
    this.place(vertex, to);
    this.render();
  }

  private release(isMeant: boolean): void {
    const { drag } = this;
    this.drag = undefined;
    if (!drag) return;
    if (isMeant && !drag.hasMoved) this.choose(drag.vertex);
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
    if (!this.sketch.vertices.includes(vertex)) element("add-vertex").focus();
  }

  private render(focused?: Vertex): void {
    // A whole drag is one step to undo.
    if (!this.drag) this.sketch.record();
    const { size, points, edges } = this.sketch.state();
    this.edges = edges.flatMap(([a, b]): Edge[] => {
      const [from, to] = [this.sketch.vertices[a], this.sketch.vertices[b]];
      return from && to ? [{ ...route(from.at, to.at, points, RADIUS + 4, size), ends: [from, to] }] : [];
    });
    const groups = this.sketch.vertices.map((vertex) => {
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
    this.aim(undefined);
    this.canvas.setAttribute("viewBox", `0 0 ${size.join(" ")}`);
    this.canvas.replaceChildren(svg("path", { class: "edge", d: this.edges.map(pathOf).join("") }), this.mark, ...groups);
    if (focused) groups[this.sketch.vertices.indexOf(focused)]?.focus();
    setAvailable("undo-edit", this.sketch.canUndo);
    setAvailable("remove-vertex", this.selected !== undefined);
    setText(element("sketch"), `Vertices: ${this.sketch.vertices.length}. Edges: ${edges.length}.`);
  }
}
