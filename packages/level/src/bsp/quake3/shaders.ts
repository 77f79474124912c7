import type { LevelDocument } from '../../document.js';
import { Contents, type Level, type LevelMaterial } from '../../level.js';
import { materialOfName, type SurfaceKind } from '../../materials.js';
import { standInTexture } from '../../textures/stand-in.js';
import type { Lump } from '../file.js';
import type { Neighbours } from '../neighbours.js';
import { SHADER } from './layout.js';
import { imageName, loadScripts } from './scripts.js';

const SURFACE_SKY = 0x4;
const SURFACE_LADDER = 0x8;
const SURFACE_NO_DRAW = 0x80;
const SURFACE_NO_LIGHTMAP = 0x400;
const CONTENTS_SOLID = 0x1;
const CONTENTS_LAVA = 0x8;
const CONTENTS_SLIME = 0x10;
const CONTENTS_WATER = 0x20;
const CONTENTS_FOG = 0x40;
const CONTENTS_PLAYER_CLIP = 0x10000;
const CONTENTS_TRANSLUCENT = 0x20000000;

/** What the compiler noted of a shader. */
export interface Shader {
  /** As a `.map` spells it: without `textures/`. */
  readonly name: string;
  /** Undefined for what is not drawn. */
  readonly kind: SurfaceKind | undefined;
  /** A bit of `Contents`, or 0. */
  readonly contents: number;
  /** Whether something may show through it. */
  readonly isTranslucent: boolean;
  readonly hasLightmap: boolean;
  readonly isLadder: boolean;
}

export function readShaders(lump: Lump): Shader[] {
  return Array.from({ length: lump.count }, (_, i) => {
    const name = imageName(lump.file.text(lump.at(i), 64));
    const surface = lump.uint(i, SHADER.surface);
    const flags = lump.uint(i, SHADER.contents);
    return {
      name,
      kind: kindOf(name, surface, flags),
      contents: contentsOf(surface, flags),
      isTranslucent: (flags & CONTENTS_TRANSLUCENT) !== 0,
      hasLightmap: !(surface & SURFACE_NO_LIGHTMAP),
      isLadder: (surface & SURFACE_LADDER) !== 0,
    };
  });
}

function kindOf(name: string, surface: number, flags: number): SurfaceKind | undefined {
  if (surface & SURFACE_SKY) return 'sky';
  if (flags & CONTENTS_LAVA) return surface & SURFACE_NO_DRAW ? undefined : 'lava';
  if (surface & SURFACE_NO_DRAW) return undefined;
  if (flags & CONTENTS_SLIME) return 'slime';
  if (flags & CONTENTS_WATER) return 'water';
  return flags & CONTENTS_FOG || !materialOfName(name).kind ? undefined : 'solid';
}

function contentsOf(surface: number, flags: number): number {
  if (flags & CONTENTS_SOLID) return surface & SURFACE_SKY ? Contents.sky : Contents.solid;
  if (flags & CONTENTS_PLAYER_CLIP) return Contents.clip;
  if (flags & CONTENTS_LAVA) return Contents.lava;
  if (flags & CONTENTS_SLIME) return Contents.slime;
  return flags & CONTENTS_WATER ? Contents.water : 0;
}

/** Finds an image for each of the shaders that are drawn: the one in its script, or of its name. */
export async function loadMaterials(
  shaders: readonly Shader[],
  document: LevelDocument,
  neighbours: Neighbours,
): Promise<Pick<Level, 'textures' | 'materials'>> {
  const scripts = await loadScripts(neighbours);
  const materials = shaders.map(({ name, kind = 'solid' }): LevelMaterial => {
    // A sky's stages are clouds to lay over it.
    const frames = kind === 'sky' ? undefined : scripts.get(name)?.frames;
    return { frames: frames?.length ? frames : [name], kind };
  });
  const uses = new Map(
    materials.flatMap(({ frames, kind }) => frames.map((name) => [name, { name, kind }] as const)),
  );
  const textures = await neighbours.textures([...uses.values()], document);

  // Any other shader's alpha is a mask for its effects, and no hole.
  shaders.forEach(({ name, kind, isTranslucent }, i) => {
    if (kind !== 'solid' || !(isTranslucent || scripts.get(name)?.hasHoles)) return;
    for (const frame of materials[i].frames) {
      // A solid stand-in for a beam or a grate would hide what is behind it.
      const isMissing = textures.get(frame)?.path === undefined;
      if (isMissing) textures.set(frame, standInTexture(frame, 'cutout'));
      if (textures.get(frame)?.cutout) materials[i].kind = 'cutout';
    }
  });
  return { textures, materials };
}
