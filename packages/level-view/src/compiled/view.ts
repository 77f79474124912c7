import type { Level } from '@zfx/level';
import { onView, type Camera, type Opening, type SceneNode } from '@zfx/renderer';
import { Culler, type Culling, type CullingStats } from '../culling/culler.js';
import type { Holdings } from '../holdings.js';
import type { LevelView } from '../level-view.js';
import { addLighting, lightGain, type TextureUse } from '../lighting.js';
import { createMaterialSet } from '../materials.js';
import type { LevelViewOptions } from '../options.js';
import { BakedLight } from './baked-light.js';
import { BrushEntity } from './brush-entity.js';
import { addCasters } from './casters.js';
import { FaceStream } from './face-stream.js';
import { addGatePortals } from './gate-portals.js';
import { GateView } from './gates.js';
import { Movers } from './movers.js';
import { Workshop } from './workshop.js';

export interface CompiledViewOptions extends LevelViewOptions {
  /** Clips each portal to the exact outline of those before it: fewer faces, for more CPU time. */
  readonly exactPortals?: boolean;
  /** Multiplies the colour of its surfaces, and of nothing else in the scene. Default 1. */
  readonly brightness?: number;
}

const FRAMES_PER_SECOND = 5;

function* textureUses({ faces, materials }: Level): Iterable<TextureUse> {
  for (const [face, material] of faces.materials.entries()) {
    const { frames, kind } = materials[material];
    const indexCount = faces.firstIndex[face + 1] - faces.firstIndex[face];
    yield { texture: frames[0], kind, indexCount };
  }
}

/** A compiled level in a scene. Counts and queries are of the last camera that drew it. */
export class CompiledLevelView implements LevelView {
  readonly node: SceneNode;
  readonly culling: Culling;
  readonly stats: CullingStats;
  /** Those with a shape, apart from the world, by their index in `level.entities`. */
  readonly entities: ReadonlyMap<number, BrushEntity>;
  /** One for each of `level.portals.gates`. */
  readonly gates: readonly GateView[];
  /** @internal */
  readonly shop: Workshop;
  /** @internal In the level's space. */
  readonly eye: Float64Array;
  /** @internal What each light style is multiplied by. */
  readonly strengths: Float32Array;
  readonly #held: Holdings;
  readonly #culler: Culler;
  readonly #light: BakedLight;
  readonly #stream: FaceStream;
  readonly #movers: Movers;
  readonly #entities: BrushEntity[];

  /** @internal */
  constructor(node: SceneNode, level: Level, options: CompiledViewOptions, held: Holdings) {
    const { filter, lighting = true, exactPortals, brightness } = options;
    this.node = node;
    this.#held = held;
    const culler = (this.#culler = new Culler(level, exactPortals));
    this.culling = culler.stages;
    this.stats = culler.counts;

    const addsLights = lighting && !level.light;
    const gain = addsLights ? lightGain(textureUses(level), level.textures) : 1;
    if (addsLights) held.add({ dispose: addLighting(node, gain) });
    const light = (this.#light = held.add(new BakedLight(level, culler.search)));
    const materials = held.add(createMaterialSet(level.textures, filter, gain, light, brightness));
    const shop = (this.shop = new Workshop(level, materials, light.attributes, held));
    this.eye = culler.sight.eye;
    this.strengths = light.strengths;
    this.#stream = new FaceStream(node, shop, culler.faces);
    addCasters(node, shop, culler.shapes.bounds);

    const entities = new Map<number, BrushEntity>();
    level.entities.forEach(({ model }, entity) => {
      if (model) entities.set(entity, new BrushEntity(node, shop, culler, entity));
    });
    this.entities = entities;
    this.#entities = [...entities.values()];
    this.#movers = held.add(new Movers(level, culler));
    const portals = addGatePortals(node, level.portals.gates);
    for (const portal of portals) if (portal) this.#movers.add(portal, false);
    this.gates = level.portals.gates.map((gate, i) => new GateView(gate, entities, portals[i]));
    onView(node, (camera, shown, opening) => this.#prepare(camera, shown, opening));
  }

  /**
   * From now on, the meshes at and below `node` are hidden from cameras that walls keep from seeing
   * them, and get the baked light of where they are. It ends when the node is disposed.
   */
  track(node: SceneNode): void {
    this.#movers.add(node, true);
  }

  untrack(node: SceneNode): void {
    this.#movers.remove(node);
  }

  isInPvs(cell: number): boolean {
    return this.#culler.isInPvs(cell);
  }

  seesCell(cell: number): boolean {
    return this.#culler.seesCell(cell);
  }

  seesPortal(portal: number): boolean {
    return this.#culler.seesPortal(portal);
  }

  /** The faces of an entity count only while it is at rest. */
  seesFace(face: number): boolean {
    return this.#culler.faces.has(face);
  }

  dispose(): void {
    this.#held.dispose();
  }

  #prepare(camera: Camera, shown: boolean, opening: Opening | undefined): void {
    const { node, gates } = this;
    const culler = this.#culler;
    const { sight, graph } = culler;
    const entities = this.#entities;
    const { from } = this.culling;
    const viewpoint = (from && !from.disposed && !opening ? from : camera).getViewpoint();
    if (!shown || !viewpoint || !sight.aim(node, viewpoint, opening))
      return this.#movers.releaseAll();

    for (let i = 0; i < entities.length; i++) entities[i].notice();
    for (let i = 0; i < gates.length; i++) gates[i].open(graph);
    for (let i = 0; i < gates.length; i++) gates[i].close(graph, sight.eye);
    culler.cull();
    const tick = Math.floor(Math.abs(node.scene.time) * FRAMES_PER_SECOND) & 0x3fffffff;
    for (let i = 0; i < entities.length; i++) entities[i].cull(culler, tick);
    this.#stream.update(tick);
    this.#light.update(node.scene);
    this.#movers.update(node.scene.revision);
  }
}
