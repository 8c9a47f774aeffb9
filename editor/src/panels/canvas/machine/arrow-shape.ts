import type { Box, Point } from "@animgraph/pipeline/document/model.ts";

/** How an arrow keeps apart from others. Distances are to its right, seen along it. */
export interface Route {
  /** Of its ends, from the line between the two cards' middles. */
  readonly offset: number;
  /** Of its middle, from the line between its ends. */
  readonly bend: number;
  /** In lanes, from the middle of the arrows that join the same two cards. */
  readonly place: number;
}

export interface ArrowShape {
  readonly line: string;
  readonly head: string;
  readonly start: Point;
  readonly middle: Point;
  readonly end: Point;
}

type Curve = readonly [start: Point, control: Point, end: Point];

export const STRAIGHT: Route = { offset: 0, bend: 0, place: 0 };
const LANE_WIDTH = 18;
/** The height of an arrow's label, and a gap. */
const LABEL_ROW = 23;
const CARD_GAP = 4;
const HEAD = { length: 10, halfWidth: 4.5 };
const DETOURS = [0, 56, -56, 88, -88, 128, -128];
const DETOUR_CLEARANCE = 12;
/** The distance between the points at which a curve is tested against cards. */
const STRIDE = 20;
const MOST_POINTS_TESTED = 200;

const mix = (a: Point, b: Point, t: number): Point => ({ x: a.x + (b.x - a.x) * t, y: a.y + (b.y - a.y) * t });
const middleOf = ({ x, y, width, height }: Box): Point => ({ x: x + width / 2, y: y + height / 2 });
const text = (...points: Point[]) => points.map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`).join(" ");

function isWithin({ x, y }: Point, box: Box, margin: number): boolean {
  return (
    x >= box.x - margin && x <= box.x + box.width + margin && y >= box.y - margin && y <= box.y + box.height + margin
  );
}

/** Moves a point along the direction from `a` to `b`, and to the right of it. */
function stepper(a: Point, b: Point) {
  const angle = Math.atan2(b.y - a.y, b.x - a.x);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return ({ x, y }: Point, ahead: number, right: number): Point => ({
    x: x + ahead * cos - right * sin,
    y: y + ahead * sin + right * cos,
  });
}

function curveBetween(from: Box, to: Box, { offset, bend }: Omit<Route, "place">): Curve {
  const [a, b] = [middleOf(from), middleOf(to)];
  const step = stepper(a, b);
  return [step(a, 0, offset), step(mix(a, b, 0.5), 0, offset + 2 * bend), step(b, 0, offset)];
}

/** The curve's point at `t`. With another `u`, the control point of its part from `t` to `u`. */
function pointOn([start, control, end]: Curve, t: number, u = t): Point {
  return mix(mix(start, control, t), mix(control, end, t), u);
}

/** Where the curve crosses a card's border, between a place inside the card and one outside. */
function crossing(curve: Curve, box: Box, inside: number, outside: number): number {
  for (let halvings = 0; halvings < 14; halvings++) {
    const t = (inside + outside) / 2;
    if (isWithin(pointOn(curve, t), box, CARD_GAP)) inside = t;
    else outside = t;
  }
  return outside;
}

/** The line stops where the head begins, so that its width never blunts the tip. */
function headAt(tip: Point, behind: Point) {
  const step = stepper(behind, tip);
  const head = `M${text(tip, step(tip, -HEAD.length, HEAD.halfWidth), step(tip, -HEAD.length, -HEAD.halfWidth))}z`;
  return { head, neck: step(tip, 1 - HEAD.length, 0) };
}

/** An arrow from one card's border to another's. */
export function arrowBetween(from: Box, to: Box, route: Route): ArrowShape {
  const curve = curveBetween(from, to, route);
  const [first, last] = [crossing(curve, from, 0, 1), crossing(curve, to, 1, 0)];
  const [start, control, end] = [pointOn(curve, first), pointOn(curve, first, last), pointOn(curve, last)];
  const { head, neck } = headAt(end, control);
  return {
    line: `M${text(start)}Q${text(control, neck)}`,
    head,
    start,
    middle: pointOn(curve, (first + last) / 2),
    end,
  };
}

/**
 * The middle of an arrow's label. Labels are wide and low, so those between two cards each get a row of their own,
 * whichever way the arrows run.
 */
export function labelSpot(from: Box, to: Box, route: Route): Point {
  const { offset, bend, place } = route;
  const central = arrowBetween(from, to, { ...STRAIGHT, bend: offset + bend - place * LANE_WIDTH });
  const [a, b] = [middleOf(from), middleOf(to)];
  const downward = Math.sign(b.x - a.x) || Math.sign(a.y - b.y);
  return { x: arrowBetween(from, to, route).middle.x, y: central.middle.y + downward * place * LABEL_ROW };
}

/** As `labelSpot`, for an arrow of `loopOver`. */
export function loopLabelSpot(box: Box, ring: number): Point {
  const { x, y } = loopOver(box, 0).middle;
  return { x, y: y - ring * LABEL_ROW };
}

/** An arrow over a card's top, back to the card. Each `ring` lies around the one before. */
export function loopOver(box: Box, ring: number): ArrowShape {
  const [x, y] = [box.x + box.width - 44, box.y - CARD_GAP];
  const [half, rise] = [Math.min(14 + ring * 12, 44), 44 + ring * 22];
  const start = { x: x - half, y };
  const end = { x: x + half, y };
  const left = { x: start.x - 10, y: y - rise };
  const right = { x: end.x + 10, y: y - rise };
  const { head, neck } = headAt(end, right);
  return { line: `M${text(start)}C${text(left, right, neck)}`, head, start, middle: { x, y: y - 0.76 * rise }, end };
}

/** The route of one of `count` arrows between two cards. Those that the cards are too small for bow outward. */
export function laneRoute(from: Box, to: Box, lane: number, count: number): Route {
  const room = Math.min(from.height, to.height) - 12;
  const place = lane - (count - 1) / 2;
  const offset = place * Math.min(LANE_WIDTH, room / Math.max(count - 1, 1));
  return { offset, bend: place * LANE_WIDTH - offset, place };
}

/** The least bend that takes an arrow around the other cards, or none if no bend does. */
export function detourAround(from: Box, to: Box, others: readonly Box[]): number {
  const [a, b] = [middleOf(from), middleOf(to)];
  const reach = Math.hypot(b.x - a.x, b.y - a.y);
  const count = Math.min(Math.ceil(reach / STRIDE), MOST_POINTS_TESTED);
  const near = others.filter((box) => isWithin(mix(a, b, 0.5), box, reach / 2 + Math.max(...DETOURS)));
  const isClear = (bend: number) => {
    const curve = curveBetween(from, to, { offset: 0, bend });
    const points = Array.from({ length: count }, (_, index) => pointOn(curve, index / count));
    return !near.some((box) => points.some((point) => isWithin(point, box, DETOUR_CLEARANCE)));
  };
  return DETOURS.find(isClear) ?? 0;
}
