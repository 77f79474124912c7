import type { Color } from '../color.js';
import { SceneBindings } from '../gpu/scene-bindings.js';
import type { DirectionalLight } from '../lights/directional.js';
import { Batches } from '../queue/batches.js';
import { DrawList } from '../queue/draw-list.js';
import type { Renderer } from '../renderer.js';
import type { Extension, ExtensionType } from './extension.js';
import { NodeStore } from './node-store.js';
import { SceneNode } from './node.js';

/** Light from all around: `sky` on what faces up, `ground` on what faces down. */
export interface Ambient {
  sky: Color;
  /** Defaults to `sky`. */
  ground?: Color;
  intensity?: number;
}

/** Fades to `color` between `near` and `far`, or by `density` per metre, or by the thicker of both. */
export interface Fog {
  color: Color;
  near?: number;
  far?: number;
  density?: number;
}

/** Each is also a property of the scene, which may be assigned at any time. */
export interface SceneOptions {
  /** Default black. */
  readonly background?: Color;
  /** Default: an even grey of 0.15, in linear light. */
  readonly ambient?: Ambient;
  readonly fog?: Fog;
  /** Lights keep their brightness and lose their colour. */
  readonly greyLights?: boolean;
}

/** The root of a node tree. */
export class Scene extends SceneNode {
  readonly renderer: Renderer;
  background: Color;
  ambient: Ambient;
  fog: Fog | undefined;
  /** Lights keep their brightness and lose their colour. */
  greyLights: boolean;
  /** Seconds, as `update` counts them. Materials read it as `scene.time`. */
  time = 0;
  /** @internal */
  readonly restyled: SceneNode[] = [];
  /** @internal */
  readonly extensions: Extension[] = [];
  /** @internal */
  readonly directionalLights: DirectionalLight[] = [];
  /** @internal */
  readonly batches: Batches;
  /** @internal */
  readonly bindings: SceneBindings;
  /** @internal */
  readonly drawList: DrawList;

  /** @internal */
  constructor(renderer: Renderer, options: SceneOptions = {}) {
    super(new NodeStore(renderer.heap), { name: 'scene' });
    this.renderer = renderer;
    this.background = options.background ?? [0, 0, 0];
    this.ambient = options.ambient ?? { sky: [0.15, 0.15, 0.15] };
    this.fog = options.fog;
    this.greyLights = options.greyLights ?? false;
    this.batches = new Batches(renderer.resources);
    this.bindings = new SceneBindings(this);
    this.drawList = new DrawList(this);
    renderer.scenes.add(this);
  }

  /** Rises whenever a node is made, given another parent or disposed of, so a list of nodes can be kept. */
  get revision(): number {
    return this.store.revision;
  }

  /** Advances time, and all that moves by itself. A step below 0 counts as 0. */
  update(seconds: number): void {
    if (!this.usable()) return;
    if (!Number.isFinite(seconds)) return this.report('bad-time', `cannot advance by ${seconds}`);
    // The first animation frame's timestamp is often earlier than a `performance.now()` before it.
    seconds = Math.max(seconds, 0);
    this.time += seconds;
    for (const extension of this.extensions) extension.update?.(seconds);
  }

  /** Also frees the GPU's copies of whatever no other scene draws. */
  override dispose(): void {
    if (this.disposed) return;
    super.dispose();
    for (const extension of this.extensions.splice(0)) extension.dispose?.();
    this.restyled.length = 0;
    this.bindings.dispose();
    this.store.dispose();
    this.renderer.scenes.delete(this);
    this.renderer.resources.sweep(0);
  }

  /** @internal The scene's one instance of a feature. */
  extension<Instance extends Extension>(type: ExtensionType<Instance>): Instance {
    let instance: Extension | undefined;
    for (const extension of this.extensions) if (extension instanceof type) instance ??= extension;
    if (!instance) {
      this.extensions.push((instance = new type(this)));
      this.extensions.sort((a, b) => (a.order ?? 0) - (b.order ?? 0));
    }
    return instance as Instance;
  }

  /** @internal Brings styles, batches, world matrices and boxes up to date. */
  settle(): void {
    for (const extension of this.extensions) extension.settle?.();
    const { restyled } = this;
    // Each restyled node queues its children, so one that went before its parent goes again.
    for (let i = 0; i < restyled.length; i++) {
      const node = restyled[i];
      node.restyling = false;
      if (node.disposed || node.parent?.restyling) continue;
      node.applyStyle();
      for (const child of node.children) child.restyle();
    }
    if (restyled.length > 0) restyled.length = 0;
    this.store.flush();
  }
}

/**
 * Makes the root of a node tree. A scene holds up to 524,287 nodes. Call its `update` in each frame
 * to move particles, animations and `time` on.
 */
export function createScene(renderer: Renderer, options?: SceneOptions): Scene {
  return new Scene(renderer, options);
}
