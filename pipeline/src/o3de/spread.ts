import type { Box } from "../document/model.ts";

interface Gap {
  readonly x: number;
  readonly y: number;
}

/** Nodes that would need more than this lay on top of each other in O3DE too. */
const LARGEST_SCALE = 2.5;

/** The least stretch of each axis that parts every two boxes, each pair along the axis where that takes less. */
function scalesFor(boxes: readonly Box[], gap: Gap): Gap {
  let [x, y] = [1, 1];
  const byLeft = boxes.toSorted((a, b) => a.x - b.x);
  for (const [index, left] of byLeft.entries()) {
    for (let next = index + 1; next < byLeft.length; next++) {
      const right = byLeft[next]!;
      const across = (left.width + gap.x) / (right.x - left.x);
      if (across <= x) break;
      const down = ((left.y < right.y ? left : right).height + gap.y) / Math.abs(right.y - left.y);
      if (down <= y || Math.min(across, down) > LARGEST_SCALE) continue;
      if (across < down) x = across;
      else y = down;
    }
  }
  return { x, y };
}

/** Stretches an arrangement until our larger cards fit it, and moves down those that still overlap. */
export function spread<Item extends Box>(boxes: readonly Item[], gap: Gap): Item[] {
  const scale = scalesFor(boxes, gap);
  const placed: Item[] = [];
  for (const box of boxes.toSorted((a, b) => a.y - b.y)) {
    const x = Math.round(box.x * scale.x);
    let y = Math.round(box.y * scale.y);
    for (const above of placed) {
      if (above.x < x + box.width && x < above.x + above.width) y = Math.max(y, above.y + above.height + gap.y);
    }
    placed.push({ ...box, x, y });
  }
  return placed;
}
