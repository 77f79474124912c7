import { Mesh, Vector3, type BufferGeometry, type Object3D } from 'three';

/** The triangles of every mesh under an object, such as a loaded glTF scene, in world space. */
export function trianglesOf(root: Object3D): { positions: number[]; indices: number[] } {
  const positions: number[] = [];
  const indices: number[] = [];
  const point = new Vector3();
  root.updateWorldMatrix(true, true);
  root.traverse((object) => {
    if (!(object instanceof Mesh)) return;
    const { attributes, index } = object.geometry as BufferGeometry;
    const first = positions.length / 3;
    for (let i = 0; i < attributes.position.count; i++) {
      object.getVertexPosition(i, point).applyMatrix4(object.matrixWorld);
      positions.push(point.x, point.y, point.z);
    }
    for (let i = 0; i < (index ?? attributes.position).count; i++) {
      indices.push(first + (index ? index.getX(i) : i));
    }
  });
  return { positions, indices };
}
