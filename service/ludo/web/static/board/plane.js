// Points, directions and convex polygons. Angles are in radians, and go clockwise.

export const distance = (from, to) => Math.hypot(to.x - from.x, to.y - from.y);

export const direction = (from, to) => Math.atan2(to.y - from.y, to.x - from.x);

export const degrees = (angle) => (angle * 180) / Math.PI;

export const moved = ({ x, y }, angle, length) => ({
  x: x + length * Math.cos(angle),
  y: y + length * Math.sin(angle),
});

/** So far from one point in the direction of another, or in one that is turned from it. */
export const towards = (from, to, length, turn = 0) =>
  moved(from, direction(from, to) + turn, length);

/** How far one point is beyond another, in a direction. */
export const along = (from, to, angle) =>
  (to.x - from.x) * Math.cos(angle) + (to.y - from.y) * Math.sin(angle);

export function middleOf(points) {
  const mean = (axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return { x: mean("x"), y: mean("y") };
}

/** The part of a polygon that is beyond a point, in a direction. */
export function beyond(corners, point, angle) {
  return corners.flatMap((corner, at) => {
    const next = corners[(at + 1) % corners.length];
    const [here, there] = [corner, next].map((end) => along(point, end, angle));
    const kept = here >= 0 ? [corner] : [];
    if (here * there >= 0) return kept;
    return [...kept, towards(corner, next, (distance(corner, next) * here) / (here - there))];
  });
}

/** The path of a polygon whose sides are moved in by `inset`, and whose corners are rounded. */
export function roundedPath(corners, inset, radius) {
  const inner = bends(corners).map(({ corner, before, half }) =>
    towards(corner, before, inset / Math.abs(Math.sin(half)), half),
  );
  const arcs = bends(inner).map(({ corner, before, after, half }) => {
    const slope = Math.abs(Math.tan(half));
    const cut = Math.min(radius / slope, distance(corner, before) / 2, distance(corner, after) / 2);
    const [from, to] = [towards(corner, before, cut), towards(corner, after, cut)];
    const r = cut * slope;
    return `${from.x} ${from.y}A${r} ${r} 0 0 ${half < 0 ? 1 : 0} ${to.x} ${to.y}`;
  });
  return `M${arcs.join("L")}Z`;
}

/** Each corner with its neighbours, and half the angle from the one before to the one after. */
function bends(corners) {
  return corners.map((corner, at) => {
    const [before, after] = [corners.at(at - 1), corners[(at + 1) % corners.length]];
    const angle = direction(corner, after) - direction(corner, before);
    return { corner, before, after, half: Math.atan2(Math.sin(angle), Math.cos(angle)) / 2 };
  });
}
