import { batch, createHeap, mat4 } from '@zfx/zfx3d';
import * as ray from '@zfx/zfx3d/ray';

const hit = ray.createHit();
const shot = ray.set(ray.create(), [0, 0, 5], [0, 0, -1]);
ray.intersectAabb(hit, shot, { min: [-1, -1, -1], max: [1, 1, 1] });

const heap = createHeap();
const points = heap.f32(3 * 1000);
points.array.set([1, 2, 3]);
batch.transformPoints(points, points, mat4.fromScaling(mat4.create(), [2, 2, 2]));

const point = [...points.array.subarray(0, 3)];
console.log(JSON.stringify({ distance: hit.distance, simd: heap.simd, point }));

// @ts-expect-error The types are real: were they `any`, this would pass.
export const misuse = () => mat4.fromScaling(mat4.create(), 'twice');
