import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Corner, Terrain } from "../../../state/world/terrain.ts";

/** Bounds the mesh under a giant, whose floor would otherwise span thousands of steps. */
const MOST_LAPS = 40;
/** How far the sides reach below the walking path, in metres. */
const SIDE_DEPTH = 0.9;

function cornersOf(terrain: Terrain, reach: number): Corner[] {
  const { period, top } = terrain;
  if (top === 0) return terrain.cornersBetween(-reach, reach);
  const bounded = Math.min(reach, MOST_LAPS * period);
  return terrain.cornersBetween(-bounded, period + bounded);
}

function isHollow(before: Corner | undefined, at: Corner, after: Corner | undefined): boolean {
  return !!before && !!after && (at.z - before.z) * (after.y - at.y) > (at.y - before.y) * (after.z - at.z);
}

/**
 * Makes a mesh into a strip of the terrain, for `reach` metres around any point of the period that starts at its origin.
 * On top, `uv` holds the distances to a face's two edges, negative for an edge in a hollow. On a side, it holds the
 * distance to the upper edge, and a share that falls from about 1 there to 0 at the bottom.
 */
export function shapeAsTerrain(mesh: Mesh, terrain: Terrain, reach: number, halfWidth: number): void {
  const data = { position: [] as number[], normal: [] as number[], uv: [] as number[] };
  const indices: number[] = [];
  /** Each vertex is x, y, z, u, v. They zigzag: the first three run clockwise from outside. */
  function addQuad(normal: number[], vertices: number[][]) {
    const first = data.position.length / 3;
    indices.push(first, first + 1, first + 2, first + 2, first + 1, first + 3);
    for (const vertex of vertices) {
      data.position.push(...vertex.slice(0, 3));
      data.uv.push(...vertex.slice(3));
      data.normal.push(...normal);
    }
  }

  const corners = cornersOf(terrain, reach);
  for (const [index, to] of corners.entries()) {
    const from = corners[index - 1];
    if (!from) continue;
    const span = Math.hypot(to.z - from.z, to.y - from.y);
    const toStart = isHollow(corners[index - 2], from, to) ? -span : span;
    const toEnd = isHollow(from, to, corners[index + 1]) ? -span : span;
    const across = ({ y, z }: Corner, ...uv: number[]) => [-halfWidth, halfWidth].map((x) => [x, y, z, ...uv]);
    addQuad(
      [0, (to.z - from.z) / span, (from.y - to.y) / span],
      [...across(from, 0, toEnd), ...across(to, toStart, 0)],
    );
    if (terrain.top === 0 || to.z === from.z) continue;
    for (const side of [-1, 1]) {
      const down = ({ y, z }: Corner) => {
        const bottom = terrain.pathHeightAt(z) - SIDE_DEPTH;
        return [
          [side * halfWidth, y, z, 0, (y - bottom) / SIDE_DEPTH],
          [side * halfWidth, bottom, z, y - bottom, 0],
        ];
      };
      addQuad([side, 0, 0], (side > 0 ? [from, to] : [to, from]).flatMap(down));
    }
  }
  for (const [kind, values] of Object.entries(data)) mesh.setVerticesData(kind, values);
  mesh.setIndices(indices, data.position.length / 3);
}
