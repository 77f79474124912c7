import type { Node, Scene, vec4 } from '@gltf-transform/core';
import { KHRNodeVisibility } from '@gltf-transform/extensions';
import { clamp } from '@zfx/core';
import { writeCamera, writeLight } from './optics.js';
import type { Output } from './output.js';
import type { Skeleton } from './skins.js';

export function writeNodes(output: Output): Node[] {
  const { document, model } = output;
  const cameras = model.cameras.map((camera) => writeCamera(camera, output));
  const lights = model.lights.map((light) => writeLight(light, output));
  const nodes: Node[] = [];
  for (const { name, extras, parent, translation, rotation, scale, camera, light } of model.nodes) {
    const length = Math.hypot(...rotation);
    const unit = length > 0 ? rotation.map((value) => clamp(value / length, -1)) : [0, 0, 0, 1];
    const node = document
      .createNode(name)
      .setExtras({ ...extras })
      .setTranslation([...translation])
      .setRotation(unit as vec4)
      .setScale([...scale]);
    if (camera !== undefined) node.setCamera(cameras[camera]);
    if (light !== undefined) node.setExtension(lights[light].extensionName, lights[light]);
    if (parent >= 0) nodes[parent].addChild(node);
    nodes.push(node);
  }
  return nodes;
}

/**
 * Puts what is shown into the default scene. Hidden trees go into a second scene, which every reader
 * understands; other hidden nodes need an extension.
 */
export function writeScenes(
  output: Output,
  nodes: readonly Node[],
  skeletons: readonly Skeleton[],
): void {
  const { document, model } = output;
  const rootOf: number[] = [];
  model.nodes.forEach(({ parent }, index) => rootOf.push(parent < 0 ? index : rootOf[parent]));
  // A skin's joints must have a common root, in the scene of the nodes that it bends.
  const scattered = new Set<number>();
  const skinned = new Set<number>();
  for (const { joints, users } of skeletons) {
    const roots = new Set(joints.map((node) => rootOf[node]));
    if (roots.size > 1) for (const root of roots) scattered.add(root);
    for (const node of [...joints, ...users]) skinned.add(rootOf[node]);
  }

  const shown: Node[] = [];
  const aside: Node[] = [];
  const holder = scattered.size > 0 ? document.createNode('skeleton') : undefined;
  model.nodes.forEach(({ parent, hidden }, index) => {
    const node = nodes[index];
    const isAside = hidden && parent < 0 && !skinned.has(index);
    if (hidden && !isAside) {
      const visibility = document.createExtension(KHRNodeVisibility).createVisibility();
      node.setExtension(visibility.extensionName, visibility.setVisible(false));
    }
    if (scattered.has(index)) holder?.addChild(node);
    else if (parent < 0) (isAside ? aside : shown).push(node);
  });
  if (holder) shown.push(holder);
  // A scene may not be empty.
  if (shown.length === 0) shown.push(document.createNode());

  const addScene = (name: string, roots: readonly Node[]): Scene =>
    roots.reduce((scene, root) => scene.addChild(root), document.createScene(name));
  document.getRoot().setDefaultScene(addScene(model.info.name, shown));
  if (aside.length > 0) addScene('hidden', aside);
}
