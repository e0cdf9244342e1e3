// The edges of a sketch, which bend to pass the vertices in their way.

import type { Point } from "./protocol";

/** A parabola whose middle lies `bend` pixels to the right of the straight line. */
export interface Curve {
  from: Point;
  to: Point;
  bend: number;
}

/** In the order of preference, as multiples of the clearance or, so that nested edges stay apart, of a sixth of a long edge. */
const BENDS = [0, 1.4, -1.4, 2.2, -2.2, 3.2, -3.2, 4.5, -4.5];

/** The middle of the straight line, moved `out` pixels to its right. */
function beside({ from: [x0, y0], to: [x1, y1] }: Curve, out: number): Point {
  const share = out / Math.hypot(x1 - x0, y1 - y0);
  return [(x0 + x1) / 2 - share * (y1 - y0), (y0 + y1) / 2 + share * (x1 - x0)];
}

export const pathOf = (curve: Curve): string => `M${curve.from}Q${beside(curve, 2 * curve.bend)} ${curve.to}`;

/** How far a point lies from the tangent abreast of it. One beyond an end is infinitely far. */
export function gap({ from, to, bend }: Curve, point: Point): number {
  const [dx, dy, x, y] = [to[0] - from[0], to[1] - from[1], point[0] - from[0], point[1] - from[1]];
  const square = dx * dx + dy * dy;
  const along = (x * dx + y * dy) / square;
  if (!(along > 0 && along < 1)) return Infinity;
  const across = (y * dx - x * dy) / Math.sqrt(square) - 4 * along * (1 - along) * bend;
  return Math.abs(across) / Math.sqrt(1 + (4 * (1 - 2 * along) * bend) ** 2 / square);
}

/** The straightest curve on the sheet that keeps `clearance` from all `points`, or else the one that keeps the most. */
export function route(from: Point, to: Point, points: Point[], clearance: number, [width, height]: Point): Curve {
  let [best, most] = [{ from, to, bend: 0 }, 0];
  const unit = Math.max(clearance, Math.hypot(to[0] - from[0], to[1] - from[1]) / 6);
  for (const multiple of BENDS) {
    const curve = { from, to, bend: multiple * unit };
    const [x, y] = beside(curve, curve.bend);
    if (x < 0 || y < 0 || x > width || y > height) continue;
    const room = points.reduce((least, point) => Math.min(least, gap(curve, point)), Infinity);
    if (room >= clearance) return curve;
    if (room > most) [best, most] = [curve, room];
  }
  return best;
}
