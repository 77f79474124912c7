import type { Expr, TextureInput } from '@zfx/render-device/shader';
import type { Color } from '../color.js';
import type { ObjectInputs, SceneInputs, ViewInputs } from '../gpu/view-group.js';
import type { Texture } from './texture.js';

type Numbers<Length> = ArrayLike<number> & { readonly length: Length };

/** A number, two to four numbers, a matrix's 16, or colour text, which is a `vec3`. */
export type UniformValue = number | Color;
/** A material's own values, by name: a number, 2 to 4 numbers, a matrix's 16, or colour text. */
export type Uniforms = Readonly<Record<string, UniformValue>>;

/** A plain texture is read as sRGB colour, and `{ data }` as it is stored. */
export type Textures = Readonly<Record<string, Texture | { readonly data: Texture }>>;

type UniformInput<Value> = Value extends number
  ? Expr<'f32'>
  : Value extends Numbers<2>
    ? Expr<'vec2'>
    : Value extends string | Numbers<3>
      ? Expr<'vec3'>
      : Value extends Numbers<4>
        ? Expr<'vec4'>
        : Expr<'mat4'>;

/** What every step can read. */
export interface StepInputs<U extends Uniforms = Uniforms, T extends Textures = Textures> {
  readonly uniforms: { readonly [Name in keyof U]: UniformInput<U[Name]> };
  readonly textures: { readonly [Name in keyof T]: TextureInput<'texture-2d'> };
  readonly object: ObjectInputs;
  readonly view: ViewInputs;
  readonly scene: SceneInputs;
}

/** What the steps for a pixel can read too. */
export interface PixelInputs<
  U extends Uniforms = Uniforms,
  T extends Textures = Textures,
> extends StepInputs<U, T> {
  /** In the world. */
  readonly position: Expr<'vec3'>;
  readonly uv: Expr<'vec2'>;
  /** A unit vector toward the camera. */
  readonly toEye: Expr<'vec3'>;
}

/** In the mesh's own space for the `vertex` step, and in the world for the `world` step. */
export interface Vertex {
  readonly position: Expr<'vec3'>;
  readonly normal: Expr<'vec3'>;
}

/** A point of a surface, before light falls on it. Colours are linear. */
export interface Surface {
  readonly color: Expr<'vec3'>;
  readonly alpha: Expr<'f32'>;
  /** A unit vector in the world. */
  readonly normal: Expr<'vec3'>;
  readonly emissive: Expr<'vec3'>;
  /** The colour of highlights, or in a standard material their tint. */
  readonly specular: Expr<'vec3'>;
  readonly shininess: Expr<'f32'>;
  readonly roughness: Expr<'f32'>;
  readonly metalness: Expr<'f32'>;
  /** The share of ambient light that it takes. */
  readonly ambient: Expr<'vec3'>;
}

/**
 * Steps of the shader to replace, in the order that they run. Each is given the usual result, and
 * is called once, to build the shader. Lighting, shadows and instancing go on working.
 */
export interface Steps<U extends Uniforms = Uniforms, T extends Textures = Textures> {
  /** Moves a vertex in the mesh's own space. Give such meshes a `cullMargin`. */
  vertex?(this: void, vertex: Vertex, inputs: StepInputs<U, T>): Partial<Vertex>;
  /** Moves a vertex after it is placed in the world. */
  world?(this: void, vertex: Vertex, inputs: StepInputs<U, T>): Partial<Vertex>;
  /** Moves a vertex after it is projected. */
  clip?(this: void, position: Expr<'vec4'>, inputs: StepInputs<U, T>): Expr<'vec4'>;
  /** Gives a vertex its texture coordinates. `vertex` is in the world. */
  uv?(this: void, uv: Expr<'vec2'>, inputs: StepInputs<U, T>, vertex: Vertex): Expr<'vec2'>;
  surface?(this: void, surface: Surface, inputs: PixelInputs<U, T>): Partial<Surface>;
  /** Changes the lit colour, before fog and tone mapping. */
  output?(this: void, color: Expr<'vec3'>, inputs: PixelInputs<U, T>): Expr<'vec3'>;
}
