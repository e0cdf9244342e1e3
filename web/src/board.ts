// A board that can be played with a pointer or the keyboard. It shows what it is given, and knows no rules.

import { html, setText, svg } from "./dom";
import type { Drawing, Look, Placement, Point } from "./protocol";
import { RADIUS, frame, ground, shortened } from "./ground";

export interface VertexView extends Look {
  /** What a screen reader says after the label. */
  description: string;
  isPlayable: boolean;
  /** Whether it is part of a turn that is being made. */
  isPicked?: boolean;
  /** Whether it was claimed in the last turn. */
  isLast?: boolean;
  /** Whether Staller has won by cutting it off. */
  isCutOff?: boolean;
}

export const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

interface Parts {
  group: SVGGElement;
  note: SVGTextElement;
  /** The edge that the vertex stands for, on a complete graph. */
  edge: SVGElement | undefined;
}

export class Board {
  readonly element = html("div", { class: "board" });
  private readonly onPick: (vertex: number) => void;
  private drawing: Drawing | undefined;
  private placement: Placement | undefined;
  private views: VertexView[] = [];
  private parts: Parts[] = [];
  /** The one vertex at which Tab stops. */
  private current = 0;
  private width = 0;

  constructor(onPick: (vertex: number) => void) {
    this.onPick = onPick;
    new ResizeObserver(() => {
      if (this.element.clientWidth !== this.width) requestAnimationFrame(() => this.render());
    }).observe(this.element);
  }

  /** Shows a view of each vertex. The board is drawn anew only if `drawing` is another object. */
  show(drawing: Drawing, views: VertexView[]): void {
    const hasMoved = views.findIndex(({ isLast }) => isLast) !== this.views.findIndex(({ isLast }) => isLast);
    this.views = views;
    if (drawing === this.drawing) {
      this.paint();
      if (hasMoved) this.reveal();
      return;
    }
    [this.drawing, this.current] = [drawing, 0];
    this.render();
  }

  private render(): void {
    if (!this.drawing) return;
    const hadFocus = this.element.contains(document.activeElement);
    this.width = this.element.clientWidth;
    const fitted = frame(this.drawing, this.width);
    const { picture, edges } = ground(fitted, this.drawing.labels);
    this.placement = fitted.placement;
    this.parts = fitted.vertices.map(([x, y], vertex) => {
      const [note, side] = [svg("text", { class: "note" }), 0.92 * RADIUS];
      const group = svg(
        "g",
        { role: "button", transform: `translate(${x} ${y})` },
        svg("circle", { class: "halo", r: RADIUS + 7 }),
        svg("circle", { class: "disc", r: RADIUS }),
        svg("rect", { class: "square", x: -side, y: -side, width: 2 * side, height: 2 * side, rx: 2 }),
        note,
      );
      group.addEventListener("click", () => this.pick(vertex));
      group.addEventListener("keydown", (event) => this.press(event, vertex));
      picture.append(group);
      return { group, note, edge: edges[vertex] };
    });
    this.element.replaceChildren(picture);
    this.paint();
    this.reveal();
    if (hadFocus) this.focus(this.current);
  }

  /** Scrolls a large board, and not the page, to the vertex that ended the game or else the last move. */
  private reveal(): void {
    const board = this.element;
    const [latest] = [".cut-off", ".last", ".vertex"].flatMap((kind) => board.querySelector(kind) ?? []);
    if (!latest) return;
    const [vertex, box] = [latest.getBoundingClientRect(), board.getBoundingClientRect()];
    if (vertex.top < box.top || vertex.bottom > box.bottom) board.scrollTop += vertex.top - box.top - box.height / 2;
    if (vertex.left < box.left || vertex.right > box.right) board.scrollLeft += vertex.left - box.left - box.width / 2;
  }

  private paint(): void {
    this.parts.forEach(({ group, note, edge }, vertex) => {
      const view = this.views[vertex];
      if (!view) return;
      const { dominated, bold, isPlayable: playable, isPicked: picked, isLast: last } = view;
      const flags = { dominated, bold, playable, picked, last, "cut-off": view.isCutOff, open: view.note === "?", blank: !view.note };
      const classes = Object.entries(flags).flatMap(([name, holds]) => (holds ? [name] : []));
      group.setAttribute("class", ["vertex", view.owner ?? "free", ...classes].join(" "));
      group.setAttribute("aria-label", `${this.drawing?.labels[vertex]}, ${view.description}${view.isCutOff ? ", cut off" : ""}`);
      group.setAttribute("aria-disabled", String(!playable));
      group.setAttribute("tabindex", vertex === this.current ? "0" : "-1");
      edge?.setAttribute("class", `edge ${view.owner ?? "free"}`);
      setText(note, view.note);
    });
  }

  private focus(vertex: number): void {
    this.current = vertex;
    this.paint();
    this.parts[vertex]?.group.focus();
  }

  private pick(vertex: number): void {
    this.current = vertex;
    if (this.views[vertex]?.isPlayable) this.onPick(vertex);
  }

  private press(event: KeyboardEvent, vertex: number): void {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const [direction, count] = [ARROWS[event.key], this.parts.length];
    // These reach every vertex, wherever it lies.
    const inOrder: Record<string, number> = { Home: 0, End: count - 1, PageUp: vertex + count - 1, PageDown: vertex + 1 };
    const next = inOrder[event.key];
    if (direction) this.focus(nearest(this.placement?.points.slice(0, count) ?? [], vertex, direction));
    else if (next !== undefined) this.focus(next % count);
    else if (event.key === "Enter" || event.key === " ") this.pick(vertex);
    else return;
    event.preventDefault();
  }
}

/** A sentence that names the vertices that are cut off, if any are. */
export function cutOffWords(vertices: number[], { labels }: Drawing): string {
  const [first, ...others] = vertices.map((vertex) => shortened(labels[vertex] ?? ""));
  const more = others.length > 1 ? ` and ${others.length} more` : others.map((label) => ` and ${label}`).join("");
  return first === undefined ? "" : ` She has cut off ${first}${more}.`;
}

/** The point that comes next in a direction, or `from` if none does. */
function nearest(points: Point[], from: number, [dx, dy]: Point): number {
  const [x0, y0] = points[from] ?? [0, 0];
  const costs = points.map(([x, y]) => {
    const [ahead, aside] = [(x - x0) * dx + (y - y0) * dy, Math.abs((x - x0) * dy - (y - y0) * dx)];
    return ahead > 0.05 ? ahead + 2 * aside : Infinity;
  });
  const least = Math.min(...costs);
  return least < Infinity ? costs.indexOf(least) : from;
}
