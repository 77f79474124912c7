import { clamp } from '@zfx/core';
import type { SceneNode } from '@zfx/renderer';
import type { ReadonlyVec3 } from '@zfx/zfx3d';

export const UP: ReadonlyVec3 = [0, 1, 0];
export const DOWN: ReadonlyVec3 = [0, -1, 0];

export const saturate = (value: number): number => clamp(value, 0, 1);
/** The share of the way to a goal that is gone in `seconds`, at so many e-folds a second. */
export const ease = (rate: number, seconds: number): number => 1 - Math.exp(-rate * seconds);

/** From 0 to 1, overshooting a little on the way. */
export function pop(share: number): number {
  const left = 1 - saturate(share);
  return 1 + left * left * (1.7 - 2.7 * left);
}

export function moveTo<Node extends SceneNode>(node: Node, at: ReadonlyVec3): Node {
  return node.setPosition(at[0], at[1], at[2]);
}

/** Turns a node's -Z along a unit vector. */
export function pointAlong(node: SceneNode, way: ReadonlyVec3, roll = 0): void {
  node.setEuler(Math.asin(clamp(way[1], -1, 1)), Math.atan2(-way[0], -way[2]), roll);
}

/** Turns a node's +Y along a unit vector. */
export function standOn(node: SceneNode, normal: ReadonlyVec3): void {
  node.setEuler(Math.acos(clamp(normal[1], -1, 1)), Math.atan2(normal[0], normal[2]), 0);
}
