/** A skinned mesh's vertices, as an engine holds them. Each reader takes a vertex, and an axis or an influence. */
export interface SkinnedVertices {
  readonly count: number;
  readonly influences: number;
  readonly position: (vertex: number, axis: number) => number;
  /** A place in the skin's list of joints. */
  readonly joint: (vertex: number, influence: number) => number;
  readonly weight: (vertex: number, influence: number) => number;
  /** How far each morph target moves it. */
  readonly morphs: readonly ((vertex: number, axis: number) => number)[];
}

/** By place in the skin, the least and the greatest corner of the vertices that the joint moves at all. */
export type VertexBoxes = Map<number, number[]>;

function include(boxes: VertexBoxes, joint: number, corners: readonly number[]): void {
  const box = boxes.get(joint);
  if (!box) return void boxes.set(joint, [...corners]);
  for (let axis = 0; axis < 3; axis++) {
    if (corners[axis]! < box[axis]!) box[axis] = corners[axis]!;
    if (corners[3 + axis]! > box[3 + axis]!) box[3 + axis] = corners[3 + axis]!;
  }
}

/** A skinned vertex lies between the places where its joints take it, so the moved boxes hold it, with any morphs. */
export function measureBoxes(meshes: readonly SkinnedVertices[]): VertexBoxes {
  const boxes: VertexBoxes = new Map();
  const corners = [0.5, 0.5, 0.5, 0.5, 0.5, 0.5];
  for (const { count, influences, position, joint, weight, morphs } of meshes) {
    for (let vertex = 0; vertex < count; vertex++) {
      for (let axis = 0; axis < 3; axis++) {
        corners[axis] = corners[3 + axis] = position(vertex, axis);
        for (const morph of morphs) {
          const shift = morph(vertex, axis);
          corners[shift < 0 ? axis : 3 + axis]! += shift;
        }
      }
      for (let at = 0; at < influences; at++) if (weight(vertex, at) > 0) include(boxes, joint(vertex, at), corners);
    }
  }
  return boxes;
}
