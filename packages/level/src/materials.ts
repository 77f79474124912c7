import type { BrushFace, SurfaceFlags } from './document.js';

/** How a surface wants to be drawn. Liquids and teleporters are seen from both sides. */
export type SurfaceKind = 'solid' | 'cutout' | 'sky' | 'water' | 'slime' | 'lava' | 'teleport';

/** What a texture says about the brush that wears it. */
export type Fill =
  | 'solid'
  | 'liquid'
  /** Blocks players, and hides nothing. */
  | 'clip'
  /** Marks a volume for the compiler or the game. */
  | 'marker'
  /** Leaves it to the other faces; a brush with no others is empty. */
  | 'neutral';

export interface Material {
  /** The texture's key. */
  readonly texture: string;
  /** Undefined for what is not drawn. */
  readonly kind: SurfaceKind | undefined;
  readonly fill: Fill;
}

// The bits that Quake 2 and Quake 3 agree on, and mist, which is fog in the latter.
export const CONTENTS_MIST = 0x40;
export const CONTENTS_LAVA = 0x8;
export const CONTENTS_SLIME = 0x10;
const CONTENTS_WATER = 0x20;
const CONTENTS_AREA_PORTAL = 0x8000;
const CONTENTS_PLAYER_CLIP = 0x10000;
const CONTENTS_MONSTER_CLIP = 0x20000;
const CONTENTS_ORIGIN = 0x1000000;
const SURFACE_SKY = 0x4;
const SURFACE_NO_DRAW = 0x80;
const SURFACE_HINT = 0x100;
const SURFACE_SKIP = 0x200;

// Tool textures, by their name without its folder.
const CLIP = /^(?:(?:player|full|weap|weapon)_?)?clip$/;
const HIDDEN_SOLID = /^(?:caulk\w*|null|bevel|solidhint|nodraw_?solid)$/;
const HIDDEN_LIQUID = /^(?:water|slime|lava)_?caulk$|^caulk_?(?:water|slime|lava)$/;
const NEUTRAL = /^(?:skip|hintskip|nodraw(?:_?nonsolid)?)$/;
const MARKER =
  /^(?:(?:aaa|trig_?)?trigger|(?:subtle)?hint|origin|(?:area|cluster|anti|vis)_?portal|donotenter|nodrop|lightgrid|(?:bot|monster|missile|ai)_?clip|clip_?mon(?:ster)?)$/;
// More that are tools only in Quake 3's folder for them.
const COMMON_CLIP = /clip|^(?:slick|cushion|invisible|metalsteps|noimpact)$/;
const COMMON_MARKER = /^(?:ladder|hint\w+|trigger\w+|skyportal|nolightmap)$/;
// Quake 2 keeps a texture's usual flags in its image, so a map need not repeat them.
const QUAKE2_LIQUID = /^e\du\d\/(?:[a-z]{0,3}(?:water|wter|lava|slime))[\d_]*$/;

/** The one spelling under which a texture is known: lower case, with `/` between folders. */
export function textureKey(name: string): string {
  return name.toLowerCase().replaceAll('\\', '/');
}

/** Water, slime, lava, and a teleporter's surface. */
export function isLiquid(kind: SurfaceKind | undefined): boolean {
  return kind === 'water' || kind === 'slime' || kind === 'lava' || kind === 'teleport';
}

/** Whether the compiler is asked to divide space along a face. */
export function isHint({ texture, flags }: BrushFace): boolean {
  const isFlagged = ((flags?.surface ?? 0) & SURFACE_HINT) !== 0;
  return isFlagged || /(?:^|[/\\])(?:subtle)?hint(?:local)?$/i.test(texture);
}

/** Whether a face belongs to the brush that marks what its entity turns about. */
export function isOrigin({ texture, flags }: BrushFace): boolean {
  return ((flags?.contents ?? 0) & CONTENTS_ORIGIN) !== 0 || /(?:^|[/\\])origin$/i.test(texture);
}

/** Judges by the name alone, as Quake does. Quake 3's shader scripts are not read. */
export function materialOfName(name: string): Material {
  const texture = textureKey(name);
  const slash = texture.lastIndexOf('/');
  const folder = texture.slice(0, slash + 1);
  const base = texture.slice(slash + 1);
  const hidden = (fill: Fill): Material => ({ texture, kind: undefined, fill });

  if (MARKER.test(base)) return hidden('marker');
  if (CLIP.test(base)) return hidden('clip');
  if (HIDDEN_LIQUID.test(base)) return hidden('liquid');
  if (HIDDEN_SOLID.test(base)) return hidden('solid');
  // Quake's skip is an invisible wall; in the later games it is nothing at all.
  if (NEUTRAL.test(base)) return hidden(texture === 'skip' ? 'solid' : 'neutral');
  if (/(?:^|\/)common\/$/.test(folder)) {
    if (COMMON_CLIP.test(base)) return hidden('clip');
    if (COMMON_MARKER.test(base)) return hidden('marker');
  }
  if (/(?:^|\/)(?:sfx|fogs?|liquids?)\/$/.test(folder) && /fog/.test(texture)) {
    return hidden('marker');
  }
  if (/^[*!]/.test(base) || /(?:^|[/_])liquids?\/$/.test(folder) || QUAKE2_LIQUID.test(texture)) {
    if (base.endsWith('skip')) return hidden('liquid');
    return { texture, kind: liquidOfName(base), fill: 'liquid' };
  }
  const isSky = folder
    ? /(?:^|[/_])(?:sky|skies|skybox)[/_]/.test(folder) || /^sky(?:[\d_]|box|$)/.test(base)
    : base.startsWith('sky');
  if (isSky) return { texture, kind: 'sky', fill: 'solid' };
  return { texture, kind: base.startsWith('{') ? 'cutout' : 'solid', fill: 'solid' };
}

function liquidOfName(base: string): SurfaceKind {
  if (base.includes('lava')) return 'lava';
  if (base.includes('slime')) return 'slime';
  return base.includes('tele') ? 'teleport' : 'water';
}

/**
 * Radiant saves flags of its own in this bit of Quake 3 faces, as in `common/caulk … 0 4 0`, so it
 * needs a second sign. Quake 2's sky is named so, gives light, or is marked as not drawn.
 */
function isFlaggedAsSky({ texture }: Material, { surface, value }: SurfaceFlags): boolean {
  if (!(surface & SURFACE_SKY)) return false;
  return (surface & SURFACE_NO_DRAW) !== 0 || value > 0 || texture.includes('sky');
}

/** Lets a face's flags overrule its name. */
export function applyFlags(named: Material, flags: SurfaceFlags | undefined): Material {
  if (!flags || (flags.contents === 0 && flags.surface === 0)) return named;
  const { contents, surface } = flags;
  const { texture } = named;
  const hidden = (fill: Fill): Material => ({ texture, kind: undefined, fill });

  if (contents & CONTENTS_PLAYER_CLIP) return hidden('clip');
  if (contents & (CONTENTS_AREA_PORTAL | CONTENTS_ORIGIN | CONTENTS_MONSTER_CLIP)) {
    return hidden('marker');
  }
  if (surface & SURFACE_HINT) return hidden('marker');
  if (surface & SURFACE_SKIP) return hidden('neutral');
  if (isFlaggedAsSky(named, flags)) return { texture, kind: 'sky', fill: 'solid' };
  const isDrawn = named.kind !== undefined && !(surface & SURFACE_NO_DRAW);
  if (contents & (CONTENTS_LAVA | CONTENTS_SLIME | CONTENTS_WATER)) {
    if (!isDrawn) return hidden('liquid');
    const kind = contents & CONTENTS_LAVA ? 'lava' : contents & CONTENTS_SLIME ? 'slime' : 'water';
    return { texture, kind, fill: 'liquid' };
  }
  return isDrawn ? named : hidden(named.fill);
}
