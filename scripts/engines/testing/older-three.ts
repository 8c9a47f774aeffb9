import { Mesh } from "three";

// The tests read morphed vertices through a call that older versions lack. The runtime does not use it.
if (!("getVertexAttribute" in Mesh.prototype)) {
  Object.assign(Mesh.prototype, {
    getVertexAttribute(_position, vertex, target) {
      return Mesh.prototype.getVertexPosition.call(this, vertex, target);
    },
  });
}

// The tests cull as the renderer does, which older versions do in this way.
if (!("intersectsFrustum" in Mesh.prototype)) {
  Object.assign(Mesh.prototype, {
    intersectsFrustum(frustum) {
      return frustum.intersectsObject(this);
    },
  });
}
