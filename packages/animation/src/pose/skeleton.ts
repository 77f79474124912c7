import type { ModelClip, ModelMesh, ModelNode } from '@zfx/assets';
import type { Block, BlockArray, Heap } from '@zfx/zfx3d';
import { fault, unknown } from '../faults.js';
import { kernelsFor, type Kernels } from '../kernels/kernels.js';
import { JOINT_SLOTS, MATRIX_SIZE } from '../kernels/layout.js';
import { normalizeSlot } from '../kernels/slots.js';
import { Clip } from './clip.js';
import { linksOf } from './links.js';
import { Mask } from './mask.js';
import { Pose } from './pose.js';

/** A `ModelData` is one. Every node becomes a joint, and they may come in any order. */
export interface SkeletonSource {
  readonly nodes: readonly (Pick<ModelNode, 'name' | 'parent'> & Partial<ModelNode>)[];
  readonly meshes?: readonly Pick<ModelMesh, 'morphs'>[];
  readonly clips?: readonly ModelClip[];
}

/** A joint's index, or its name. Of joints that share a name, it means the first. */
export type JointKey = number | string;

const NO_MORPHS: readonly string[] = [];

/** The joints and clips that all copies of a model share. */
export class Skeleton {
  readonly heap: Heap;
  readonly names: readonly string[];
  /** -1 for a root. */
  readonly parents: readonly number[];
  /** The names of each joint's morph targets. */
  readonly morphs: readonly (readonly string[])[];
  /** @internal Each joint's first slot of morph weights, and then the number of slots. */
  readonly morphSlots: readonly number[];
  /** @internal */
  readonly kernels: Kernels;
  /** @internal Each joint with its parent, parents first. A root's is the number of joints. */
  readonly links: Block<Uint32Array>;
  /** @internal */
  readonly rest: Block;
  readonly #indices = new Map<string, number>();
  readonly #clips: Clip[] = [];
  readonly #blocks = new Set<Block<BlockArray>>();
  readonly #spares: Pose[] = [];
  #matrices: Block | undefined;
  #chainedPose: Pose | undefined;
  #chainedVersion = 0;

  /** @internal */
  constructor(heap: Heap, { nodes, meshes, clips = [] }: SkeletonSource) {
    this.heap = heap;
    this.names = nodes.map(({ name }) => name);
    this.parents = nodes.map(({ parent }) => parent);
    for (let i = nodes.length - 1; i >= 0; i--) this.#indices.set(nodes[i].name, i);
    const links = linksOf(this.parents, this.names);

    const morphs = nodes.map(({ mesh }) =>
      mesh === undefined ? undefined : meshes?.[mesh]?.morphs,
    );
    const slots = [nodes.length * JOINT_SLOTS];
    morphs.forEach((list, i) => slots.push(slots[i] + Math.ceil((list?.length ?? 0) / 4)));
    this.morphs = morphs.map((list) => list?.map(({ name }) => name) ?? NO_MORPHS);
    this.morphSlots = slots;

    const rest = new Float32Array(slots[nodes.length] * 4);
    nodes.forEach(({ translation = [], rotation = [], scale = [1, 1, 1], morphWeights }, i) => {
      const at = i * JOINT_SLOTS * 4;
      rest.set(translation, at);
      rest.set(rotation, at + 4);
      rest.set(scale, at + 8);
      normalizeSlot(rest, at + 4);
      morphs[i]?.forEach(({ weight }, k) => (rest[slots[i] * 4 + k] = morphWeights?.[k] ?? weight));
    });
    for (const clip of clips) this.addClip(clip);
    this.kernels = kernelsFor(heap);
    this.links = this.own(heap.u32(links.length));
    this.links.array.set(links);
    this.rest = this.own(heap.f32(rest.length));
    this.rest.array.set(rest);
  }

  get clips(): readonly Clip[] {
    return this.#clips;
  }

  /** @returns -1 if no joint has that name. */
  indexOf(name: string): number {
    return this.#indices.get(name) ?? -1;
  }

  /** A joint's index. Throws `animation/unknown-joint`. */
  joint(key: JointKey): number {
    const index = typeof key === 'string' ? this.indexOf(key) : key;
    if (this.names[index] === undefined) throw unknown('joint', key, this.names);
    return index;
  }

  /** A clip by name or index. Throws `animation/unknown-clip`. */
  clip(key: Clip | string | number): Clip {
    if (key instanceof Clip) return this.checkOwn('clip', key);
    const clips = this.#clips;
    if (typeof key === 'number' && clips[key]) return clips[key];
    for (let i = 0; i < clips.length; i++) if (clips[i].name === key) return clips[i];
    throw unknown(
      'clip',
      key,
      clips.map(({ name }) => name),
    );
  }

  /**
   * With `nodes`, the clip is another model's: its channels go to the joints of the same names, and
   * those that find none are left out.
   */
  addClip(source: ModelClip, nodes?: readonly { readonly name: string }[]): Clip {
    const channels = nodes
      ? source.channels
          .map((channel) => ({ ...channel, node: this.indexOf(nodes[channel.node]?.name) }))
          .filter(({ node }) => this.names[node])
          .filter(
            ({ node, property }) => property !== 'morphWeights' || this.morphs[node].length > 0,
          )
      : source.channels;
    const clip = new Clip(this, { ...source, channels });
    this.#clips.push(clip);
    return clip;
  }

  /** It starts at rest. */
  createPose(): Pose {
    return new Pose(this);
  }

  /** Each weight holds for the joint named and all below it, down to one with its own. Others get 0. */
  createMask(weights: Readonly<Record<string, number>>): Mask {
    return new Mask(this, weights);
  }

  /** Frees its clips, and all poses, masks and bodies that were made for it. */
  dispose(): void {
    for (const block of this.#blocks) this.free(block);
  }

  /**
   * @internal Each joint's place in the model, and then an identity for the roots' parent. All poses
   * share the one block, which so stays in the processor's cache while a crowd is posed.
   */
  matricesOf(pose: Pose): Block {
    if (!this.#matrices) {
      const root = this.names.length * MATRIX_SIZE;
      const { array } = (this.#matrices = this.own(this.heap.f32(root + MATRIX_SIZE)));
      array[root] = array[root + 5] = array[root + 10] = 1;
    }
    if (this.#chainedPose !== pose || this.#chainedVersion !== pose.version) {
      this.kernels.chain(this.#matrices, this.checkOwn('pose', pose).slots, this.links);
      this.#chainedPose = pose;
      this.#chainedVersion = pose.version;
    }
    return this.#matrices;
  }

  /** @internal A pose for working in, which keeps nothing from one call to the next. */
  spare(index: number): Pose {
    return (this.#spares[index] ??= this.createPose());
  }

  /** @internal */
  own<View extends BlockArray>(block: Block<View>): Block<View> {
    this.#blocks.add(block);
    return block;
  }

  /** @internal */
  free(block: Block<BlockArray> | undefined): void {
    if (block && this.#blocks.delete(block)) block.dispose();
  }

  /** @internal Kernels trust their sizes, so what they are given must be for these joints. */
  checkOwn<Part extends { readonly skeleton: Skeleton }>(kind: string, part: Part): Part {
    if (part.skeleton === this) return part;
    throw fault('wrong-skeleton', `That ${kind} was made for another skeleton.`);
  }
}

/**
 * Makes each node of a model a joint, and takes in its clips. Make one for all copies. Disposing of
 * it frees all that was made for it, and leaves the heap. A `ModelData` will do as the source.
 */
export function createSkeleton(heap: Heap, source: SkeletonSource): Skeleton {
  return new Skeleton(heap, source);
}
