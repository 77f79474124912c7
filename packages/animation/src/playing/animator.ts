import { createEmitter, type Emitter } from '@zfx/core';
import { finite } from '../faults.js';
import type { Clip } from '../pose/clip.js';
import type { Pose } from '../pose/pose.js';
import type { Skeleton } from '../pose/skeleton.js';
import { Layer, type LayerOptions } from './layer.js';
import type { Playback, PlayOptions } from './playback.js';

export interface AnimatorEvents {
  /** A clip passed one of its events. */
  event: { readonly name: string; readonly time: number; readonly playback: Playback };
  /** A looping clip started again. */
  loop: Playback;
  /** A clip that plays once reached its end. */
  finish: Playback;
}

type EventName = keyof AnimatorEvents;

/** Plays clips on one copy of a skeleton. The pose is worked out when it is read. */
export class Animator {
  readonly skeleton: Skeleton;

  /** Changes the pose after the clips have set it, as to aim a head. It runs after each update. */
  adjust: ((pose: Pose) => void) | undefined;
  readonly #pose: Pose;
  #base: Pose | undefined;
  readonly #layers: Layer[];
  #emitter: Emitter<AnimatorEvents> | undefined;
  readonly #due: [EventName, AnimatorEvents[EventName]][] = [];
  #announcing = false;
  /** The version of `base` that the pose was worked out from, or -1 if the clips have moved since. */
  #posedFrom = -1;

  /** @internal */
  constructor(skeleton: Skeleton) {
    this.skeleton = skeleton;

    this.#pose = skeleton.createPose();
    this.#layers = [new Layer(this, {})];
  }

  /** What shows where no clip has keys. It starts as the rest pose, and is yours to change. */
  get base(): Pose {
    return (this.#base ??= this.skeleton.createPose());
  }

  get pose(): Pose {
    const pose = this.#pose;
    const base = this.#base;
    const version = base?.version ?? 0;
    if (this.#posedFrom === version) return pose;
    this.#posedFrom = version;
    if (base) pose.copy(base);
    else pose.reset();
    for (let i = 0; i < this.#layers.length; i++) this.#layers[i].apply(pose);
    this.adjust?.(pose);
    return pose;
  }

  /** In the order that they apply. The first is always there. */
  get layers(): readonly Layer[] {
    return this.#layers;
  }

  /** The first layer's `current`. */
  get current(): Playback | undefined {
    return this.#layers[0].current;
  }

  /** The first layer's `play`. */
  play(clip: Clip | string | number, options?: PlayOptions): Playback {
    return this.#layers[0].play(clip, options);
  }

  /** The first layer's `mix`. */
  mix(clip: Clip | string | number, options?: PlayOptions): Playback {
    return this.#layers[0].mix(clip, options);
  }

  /** Fades out every layer's clips over some seconds. */
  stop(fade = 0): void {
    for (const layer of this.#layers) layer.stop(fade);
  }

  addLayer(options: LayerOptions = {}): Layer {
    const layer = new Layer(this, options);
    this.#layers.push(layer);
    return layer;
  }

  /** Listeners run at the end of `update`, and may play other clips. @returns What removes it. */
  on<Name extends EventName>(
    name: Name,
    listener: (payload: AnimatorEvents[Name]) => void,
  ): () => void {
    return (this.#emitter ??= createEmitter()).on(name, listener);
  }

  /** Moves the clips on, and then calls the listeners. `scene.update` does this for a model. */
  update(seconds: number): void {
    finite('A step of time', seconds, 0);
    for (let i = 0; i < this.#layers.length; i++) this.#layers[i].advance(seconds);
    if (this.adjust) this.invalidate();
    if (this.#due.length === 0 || this.#announcing) return;
    this.#announcing = true;
    try {
      for (const [name, payload] of this.#due) this.#emitter?.emit(name, payload);
    } finally {
      this.#due.length = 0;
      this.#announcing = false;
    }
  }

  dispose(): void {
    this.stop();
    this.#emitter?.clear();
    this.#base?.dispose();
    this.#pose.dispose();
  }

  /** @internal */
  invalidate(): void {
    this.#posedFrom = -1;
  }

  /** @internal */
  announce<Name extends EventName>(name: Name, payload: AnimatorEvents[Name]): void {
    if (this.#emitter) this.#due.push([name, payload]);
  }
}

/**
 * Plays clips on one copy of a model; any number may share a skeleton. It holds memory in the
 * skeleton's heap until either is disposed of.
 */
export function createAnimator(skeleton: Skeleton): Animator {
  return new Animator(skeleton);
}
