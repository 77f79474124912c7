import { checkRead } from '#shader-checks';
import type { TextureInput } from './bindings.js';
import { coerce, Expr, type Float } from './expr.js';
import type { TextureRead, ValueType } from './tree.js';

type Layer = Expr<'i32'> | number;

/** Texture coordinates start at the top left. An array adds its layer, and a cube takes a direction. */
type Place<Kind extends string, Type> = Type extends `${Kind}-2d`
  ? Expr<'vec2'>
  : Type extends `${Kind}-cube`
    ? Expr<'vec3'>
    : readonly [Expr<'vec2'>, Layer];

type ColorType = 'texture-2d' | 'texture-2d-array' | 'texture-cube';
type DepthType = 'depth-2d' | 'depth-2d-array' | 'depth-cube';

function filtered<T extends ValueType>(
  type: T,
  read: TextureRead,
  texture: TextureInput,
  place: Expr | readonly [Expr, Layer],
  ...rest: Float[]
): Expr<T> {
  checkRead(texture, read);
  const [coordinates, layer] = place instanceof Expr ? [place] : place;
  const args: Expr[] = [coerce(coordinates, texture.type.endsWith('cube') ? 'vec3' : 'vec2')];
  if (texture.type.endsWith('array')) args.push(coerce(layer as Layer, 'i32'));
  args.push(...rest.map((value) => coerce(value, 'f32')));
  return new Expr(type, { ...texture.slot, kind: 'texture', read }, args);
}

/** Filters across mip levels. For a vertex it reads level 0. */
export function sample<Type extends ColorType>(
  texture: TextureInput<Type>,
  place: Place<'texture', Type>,
): Expr<'vec4'> {
  return filtered('vec4', 'sample', texture, place);
}

/** Reads at a mip level of your choice, so it also works in the vertex stage. */
export function sampleLevel<Type extends ColorType>(
  texture: TextureInput<Type>,
  place: Place<'texture', Type>,
  level: Float,
): Expr<'vec4'> {
  return filtered('vec4', 'level', texture, place, level);
}

/** The filtered share, 0..1, of texels for which `depth` passes the sampler's comparison. */
export function sampleCompare<Type extends DepthType>(
  texture: TextureInput<Type>,
  place: Place<'depth', Type>,
  depth: Float,
): Expr<'f32'> {
  return filtered('f32', 'compare', texture, place, depth);
}

/** Reads one texel of level 0, unfiltered. It must lie inside the texture. */
export function load(texture: TextureInput<'uint-2d'>, texel: Expr<'vec2i'>): Expr<'vec4u'>;
export function load(
  texture: TextureInput<'data-2d' | 'texture-2d'>,
  texel: Expr<'vec2i'>,
): Expr<'vec4'>;
export function load(texture: TextureInput, texel: Expr<'vec2i'>): Expr {
  const recipe = { ...texture.slot, kind: 'texture', read: 'load' } as const;
  return new Expr(texture.type === 'uint-2d' ? 'vec4u' : 'vec4', recipe, [coerce(texel, 'vec2i')]);
}

/** Level 0's width and height in texels. */
export function textureSize(texture: TextureInput): Expr<'vec2'> {
  return new Expr('vec2', { ...texture.slot, kind: 'texture', read: 'size' });
}
