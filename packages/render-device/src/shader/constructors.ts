import { checkParts } from '#shader-checks';
import { coerce, Expr, type Float } from './expr.js';
import type { NumericType, ValueType } from './tree.js';
import { scalarOf } from './value-types.js';

type Part = Expr<NumericType> | number;

function construct<T extends ValueType>(type: T, parts: readonly Part[]): Expr<T> {
  const scalar = scalarOf(type);
  const args = parts.map((part) => (part instanceof Expr ? part : coerce(part, scalar)));
  if (args.length === 1 && args[0].type === type) return args[0] as Expr<T>;
  checkParts(type, args);
  return new Expr(type, { kind: 'construct' }, args);
}

export const f32 = (value: Expr<'f32' | 'i32' | 'u32'> | number): Expr<'f32'> =>
  construct('f32', [value]);
/** Rounds toward zero. */
export const i32 = (value: Expr<'f32' | 'i32' | 'u32'> | number): Expr<'i32'> =>
  construct('i32', [value]);
export const u32 = (value: Expr<'f32' | 'i32' | 'u32'> | number): Expr<'u32'> =>
  construct('u32', [value]);

/** Of two scalars, of one for both components, or converted from another vector of two. */
export const vec2 = (...parts: Part[]): Expr<'vec2'> => construct('vec2', parts);
/**
 * Of smaller parts, of one scalar for all components, or converted from another vector of three.
 */
export const vec3 = (...parts: Part[]): Expr<'vec3'> => construct('vec3', parts);
/** Of smaller parts, of one scalar for all components, or converted from another vector of four. */
export const vec4 = (...parts: Part[]): Expr<'vec4'> => construct('vec4', parts);
export const vec2i = (...parts: Part[]): Expr<'vec2i'> => construct('vec2i', parts);
export const vec3i = (...parts: Part[]): Expr<'vec3i'> => construct('vec3i', parts);
export const vec4i = (...parts: Part[]): Expr<'vec4i'> => construct('vec4i', parts);
export const vec2u = (...parts: Part[]): Expr<'vec2u'> => construct('vec2u', parts);
export const vec3u = (...parts: Part[]): Expr<'vec3u'> => construct('vec3u', parts);
export const vec4u = (...parts: Part[]): Expr<'vec4u'> => construct('vec4u', parts);

type Column3 = Expr<'vec3'> | Float;
type Column4 = Expr<'vec4'> | Float;

export function mat3(...columns: [Column3, Column3, Column3]): Expr<'mat3'> {
  return new Expr(
    'mat3',
    { kind: 'construct' },
    columns.map((column) => coerce(column, 'vec3')),
  );
}

export function mat4(...columns: [Column4, Column4, Column4, Column4]): Expr<'mat4'> {
  return new Expr(
    'mat4',
    { kind: 'construct' },
    columns.map((column) => coerce(column, 'vec4')),
  );
}
