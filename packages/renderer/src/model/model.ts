import type { Animator, Clip, JointKey, Playback, PlayOptions } from '@zfx/animation';
import { ZfxError } from '@zfx/core';
import type { Aabb } from '@zfx/zfx3d';
import { getOrCreate } from '../identity.js';
import { Mesh } from '../scene/mesh.js';
import { SceneNode, type NodeOptions } from '../scene/node.js';
import type { Style } from '../scene/style.js';
import { BentMesh } from '../skinning/bent-mesh.js';
import type { ModelAsset } from './asset.js';
import { JointNode } from './joint-node.js';
import type { Piece } from './pieces.js';
import { Puppet } from './puppet.js';

/**
 * One copy of a model in a scene. It shares its asset's geometry, materials and clips, and has its
 * own nodes, style and playback. A joint gets a node only when a mesh or a caller needs one.
 */
export class Model extends SceneNode {
  readonly asset: ModelAsset;
  /** One for each part of each of the file's meshes. */
  readonly meshes: readonly Mesh[];
  readonly #joints = new Map<number, JointNode>();
  /** Skinned meshes are placed by their joints alone, so their nodes stand at the model's origin. */
  readonly #skinned = new Map<number, SceneNode>();
  #puppet: Puppet | undefined;

  /** @internal */
  constructor(parent: SceneNode, asset: ModelAsset, options: NodeOptions) {
    asset.checkUsableIn(parent.scene);
    super(parent, { name: asset.data.info.name, ...options });
    this.asset = asset;
    asset.models.add(this);
    try {
      this.meshes = asset.pieces.map((piece) => this.#createMesh(piece));
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  /** Plays its clips as the scene updates, and holds its pose. */
  get animator(): Animator {
    return this.#animated().animator;
  }

  /** Its own `material` replaces the file's in each mesh that you have not given another. */
  override setStyle(changes: Style): this {
    const before = this.style.material;
    const { material } = super.setStyle(changes).style;
    if (material === before) return this;
    this.meshes.forEach((mesh, i) => {
      const usual = this.asset.pieces[i].material;
      if (!mesh.disposed && mesh.style.material === (before ?? usual))
        mesh.setStyle({ material: material ?? usual });
    });
    return this;
  }

  /** Short for `animator.play`. */
  play(clip: Clip | string | number, options?: PlayOptions): Playback {
    return this.animator.play(clip, options);
  }

  /** One of the file's nodes or joints, by name or index. What is put under it follows the pose. */
  node(key: JointKey): SceneNode {
    const index = this.asset.skeleton.joint(key);
    this.#checkUsable();
    this.#puppet?.sync();
    const skinned = this.asset.onlySkinned.has(index) ? this.#skinned.get(index) : undefined;
    return skinned ?? this.#jointNode(index);
  }

  /** Sets the weight of every morph target of that name. A clip that has keys for it overrides this. */
  setMorph(name: string, weight: number): this {
    const joints = this.asset.morphs.get(name);
    if (!joints) {
      const known = [...this.asset.morphs.keys()].map((other) => `"${other}"`).join(', ') || 'none';
      throw new ZfxError(
        'renderer/unknown-morph',
        `Model "${this.name}" has no morph "${name}". It has ${known}.`,
      );
    }
    for (let i = 0; i < joints.length; i++) this.animator.base.setMorph(joints[i], name, weight);
    return this;
  }

  /** A box in its own space that holds it as it is posed now. It is quick, and has room to spare. */
  getBounds(out: Aabb): Aabb {
    return this.asset.body.getBounds(out, this.animator.pose);
  }

  /** The smallest such box. It poses every vertex. */
  getTightBounds(out: Aabb): Aabb {
    return this.asset.body.getTightBounds(out, this.animator.pose);
  }

  /** @internal */
  override unfold(name: string): SceneNode | undefined {
    return this.disposed || this.asset.skeleton.indexOf(name) < 0 ? undefined : this.node(name);
  }

  /** @internal */
  protected override release(): void {
    this.#puppet?.dispose();
    this.#puppet = undefined;
    this.asset.models.delete(this);
  }

  #checkUsable(): void {
    if (this.disposed) throw new ZfxError('renderer/disposed', `Model "${this.name}" is disposed.`);
  }

  /** A model that never moves its joints is spared a pose, and any work in a frame. */
  #animated(): Puppet {
    if (this.#puppet) return this.#puppet;
    this.#checkUsable();
    const puppet = (this.#puppet = new Puppet(this.scene, this.asset.skeleton));
    const nodes = [...this.#joints.values()].filter((node) => !node.disposed);
    for (const node of nodes) node.writeTo(puppet.animator.base);
    for (const node of nodes) this.#animate(node);
    return puppet;
  }

  #animate(node: JointNode): void {
    if (!this.#puppet) return;
    node.feed(this.#puppet.animator.base);
    this.#puppet.add(node);
    node.follow(this.#puppet.animator.pose);
  }

  #jointNode(index: number): SceneNode {
    const { nodes } = this.asset.data;
    const missing: number[] = [];
    for (; index >= 0 && this.#joints.get(index)?.disposed !== false; index = nodes[index].parent) {
      missing.push(index);
    }
    return missing.reduceRight<SceneNode>(
      (parent, joint) => {
        const node = new JointNode(parent, joint, nodes[joint]);
        this.#joints.set(joint, node);
        this.#animate(node);
        return node;
      },
      this.#joints.get(index) ?? this,
    );
  }

  #createMesh({ shape, geometry, material, morphTexels, hidden }: Piece): Mesh {
    const { node, skin } = shape;
    const { name } = this.asset.data.nodes[node];
    const parent = skin
      ? getOrCreate(
          this.#skinned,
          node,
          () => new SceneNode(this, { name, visible: hidden ? false : undefined }),
        )
      : this.#jointNode(node);
    const options = { name: geometry.label, geometry, material: this.style.material ?? material };
    if (!skin && !morphTexels) return new Mesh(parent, options);

    const puppet = this.#animated();
    const palette = skin ? puppet.paletteOf(skin) : 0;
    const mesh = new BentMesh(parent, options, {
      animator: puppet.animator,
      shape,
      palette,
      morphTexels,
    });
    puppet.add(mesh);
    return mesh;
  }
}

/** Puts a copy of a prepared model in a scene. */
export function createModel(
  parent: SceneNode,
  asset: ModelAsset,
  options: NodeOptions = {},
): Model {
  return new Model(parent, asset, options);
}
