// Reduces the points of a drag to the few that shape its path.
import type { Point } from '@witness/shared-schema';

/** A detour smaller than this is the hand's, not the person's intent. */
const TOLERANCE_PX = 8;
const MOST_POINTS = 24;

function distanceFromSegment(point: Point, from: Point, to: Point): number {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const along = ((point.x - from.x) * dx + (point.y - from.y) * dy) / (dx * dx + dy * dy || 1);
  const share = Math.min(1, Math.max(0, along));
  return Math.hypot(point.x - from.x - share * dx, point.y - from.y - share * dy);
}

/** Ramer–Douglas–Peucker: the corners between a path's two ends. */
function corners(points: Point[], tolerance: number): Point[] {
  const distances = points.map((point) => distanceFromSegment(point, points[0]!, points.at(-1)!));
  const farthest = distances.reduce((best, each, at) => (each > distances[best]! ? at : best), 0);
  if (points.length < 3 || distances[farthest]! <= tolerance) return [];
  return [
    ...corners(points.slice(0, farthest + 1), tolerance),
    points[farthest]!,
    ...corners(points.slice(farthest), tolerance),
  ];
}

/** The few points that a drag must pass, counted from its start; undefined for a straight one. */
export function waypointsOf(points: Point[], tolerance = TOLERANCE_PX): Point[] | undefined {
  const kept = corners(points, tolerance);
  if (kept.length > MOST_POINTS) return waypointsOf(points, tolerance * 1.5);
  const start = points[0]!;
  return kept.length > 0
    ? kept.map(({ x, y }) => ({ x: Math.round(x - start.x), y: Math.round(y - start.y) }))
    : undefined;
}
