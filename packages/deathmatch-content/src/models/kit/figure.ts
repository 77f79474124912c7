import type { ClipChannel, ModelClip, ModelData, ModelNode } from '@zfx/assets';
import { mat4 } from '@zfx/zfx3d';
import { materialOf, type Finish, type Paint } from './paints.js';
import type { Point, Shape } from './shapes.js';
import { Surface } from './surface.js';

/** Paints shapes on to a joint, in that joint's own space. */
export type Brush = (paint: Paint, ...shapes: Shape[]) => void;

/** Joints by name: how each is turned, and where it is if not at its place. */
export type Posture = Record<string, { turn?: readonly number[]; at?: Point }>;

/** A model in the making: joints, and one mesh with a part for each finish. */
export class Figure {
  readonly #name: string;
  readonly #nodes: ModelNode[] = [];
  /** Where each joint is in the bind pose, in which none is turned. */
  readonly #origins: Point[] = [];
  readonly #surfaces = new Map<Finish, Surface>();
  readonly #clips: ModelClip[] = [];
  #skinned = false;

  constructor(name: string) {
    this.#name = name;
    this.joint('root', '', [0, 0, 0]);
  }

  joint(name: string, parentName: string, translation: Point): Brush {
    const parent = this.#indexOf(parentName);
    const [x, y, z] = this.#origins[parent] ?? [0, 0, 0];
    this.#origins.push([x + translation[0], y + translation[1], z + translation[2]]);
    this.#nodes.push({ name, parent, translation, rotation: [0, 0, 0, 1], scale: [1, 1, 1] });
    return this.brush(name);
  }

  brush(name = 'root'): Brush {
    const joint = this.#indexOf(name);
    return (paint, ...shapes) => {
      const surface = this.#surfaces.get(paint.finish) ?? new Surface();
      this.#surfaces.set(paint.finish, surface);
      this.#skinned ||= joint > 0;
      for (const shape of shapes) surface.add(shape, paint, joint, this.#origins[joint]);
    };
  }

  /** Sets how it stands when no clip plays. */
  rest(posture: Posture): void {
    for (const [name, { turn, at }] of Object.entries(posture)) {
      const node = this.#nodes[this.#indexOf(name)];
      const [x, y, z, w] = turn ?? node.rotation;
      const translation = at ?? node.translation;
      this.#nodes[this.#indexOf(name)] = { ...node, rotation: [x, y, z, w], translation };
    }
  }

  /**
   * Samples a clip.
   * @param keys How many even steps to take, or the shares of its length at which to take them.
   */
  clip(
    name: string,
    duration: number,
    keys: number | readonly number[],
    postureAt: (share: number) => Posture,
    events?: ModelClip['events'],
  ): void {
    const shares =
      typeof keys === 'number' ? Array.from({ length: keys + 1 }, (_, i) => i / keys) : keys;
    const times = Float32Array.from(shares, (share) => share * duration);
    const postures = shares.map(postureAt);
    const channels: ClipChannel[] = [];
    for (const [joint, first] of Object.entries(postures[0])) {
      for (const field of ['turn', 'at'] as const) {
        const width = first[field]?.length;
        if (!width) continue;
        const values = new Float32Array(times.length * width);
        postures.forEach((posture, key) => values.set(posture[joint][field]!, key * width));
        const property = field === 'turn' ? 'rotation' : 'translation';
        channels.push({
          node: this.#indexOf(joint),
          property,
          interpolation: 'linear',
          times,
          values,
        });
      }
    }
    this.#clips.push({
      name,
      duration: times[times.length - 1],
      channels,
      ...(events && { events }),
    });
  }

  finish(): ModelData {
    const [name, skinned] = [this.#name, this.#skinned];
    const parts = [...this.#surfaces.values()].map((each, i) => each.toPart(i, skinned));
    const binds = this.#origins.flatMap(([x, y, z]) => [...mat4.fromTranslation([], [-x, -y, -z])]);
    const holder: ModelNode = {
      ...{ name, translation: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1], mesh: 0 },
      ...(skinned ? { parent: -1, skin: 0 } : { parent: 0 }),
    };
    const skin = { name, joints: [...this.#nodes.keys()], inverseBinds: new Float32Array(binds) };
    return {
      info: { name, format: 'code' },
      nodes: [...this.#nodes, holder],
      meshes: [{ name, parts }],
      materials: [...this.#surfaces.keys()].map(materialOf),
      skins: skinned ? [skin] : [],
      clips: this.#clips,
      images: [],
      cameras: [],
      lights: [],
      warnings: [],
    };
  }

  #indexOf(name: string): number {
    return this.#nodes.findIndex((node) => node.name === name);
  }
}
