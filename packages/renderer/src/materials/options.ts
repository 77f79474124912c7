import type { Comparison, StencilState } from '@zfx/render-device';
import type { Color } from '../color.js';
import type { Steps, Textures, Uniforms } from './steps.js';
import type { Texture } from './texture.js';

/** Scale u and v, then offset u and v. */
export type UvTransform = readonly [number, number, number, number];

/** A further image over the colour map. */
export interface TextureLayer {
  readonly texture: Texture;
  /**
   * - `multiply` darkens the colour.
   * - `detail` leaves it as it is where the image is mid grey.
   * - `decal` covers it by the image's alpha.
   * - `add` glows, whatever the light.
   */
  readonly mode: 'multiply' | 'detail' | 'decal' | 'add';
  readonly uvTransform?: UvTransform;
  /** Reads the geometry's second set of coordinates. */
  readonly uv2?: boolean;
}

/** What every kind of material takes. */
export interface MaterialOptions<
  U extends Uniforms = Uniforms,
  T extends Textures = Textures,
> extends Steps<U, T> {
  readonly label?: string;
  /** Default white. */
  readonly color?: Color;
  /** Below 1, the material blends. */
  readonly opacity?: number;
  readonly map?: Texture;
  /** For every map but the light map and the layers. */
  readonly uvTransform?: UvTransform;
  /** Applied in order. At most 8. */
  readonly layers?: readonly TextureLayer[];
  /** Baked light, on the second set of coordinates if there is one. Live light adds to it. */
  readonly lightMap?: Texture;
  readonly lightMapIntensity?: number;
  /** Default black, or white with an `emissiveMap`. */
  readonly emissive?: Color;
  readonly emissiveIntensity?: number;
  readonly emissiveMap?: Texture;

  /** Blended meshes are drawn after opaque ones, far to near. `none` ignores alpha. */
  readonly blend?: 'none' | 'alpha' | 'additive' | 'multiply';
  /** Pixels with less alpha than this are cut out, and write no depth. */
  readonly alphaTest?: number;
  /** Which faces are drawn. Default `front`. */
  readonly side?: 'front' | 'back' | 'both';
  /** Default `less-equal`. */
  readonly depthTest?: Comparison;
  /** By default, only when it does not blend. */
  readonly depthWrite?: boolean;
  /** Negative pulls triangles toward the camera, as a decal needs. */
  readonly depthBias?: number;
  /** `false` writes only depth and stencil. */
  readonly colorWrite?: boolean;
  readonly stencil?: StencilState & { readonly reference: number };
  /** Default `true`. */
  readonly fog?: boolean;
  /** `false` ignores the camera's exposure and tone mapping, unless it has post-processing. */
  readonly toneMapped?: boolean;

  /** Values for the steps. */
  readonly uniforms?: U;
  readonly textures?: T;
}

/** What the lit kinds take too. */
export interface LitOptions<
  U extends Uniforms = Uniforms,
  T extends Textures = Textures,
> extends MaterialOptions<U, T> {
  /** In tangent space, with green up the image, as in glTF. */
  readonly normalMap?: Texture;
  readonly normalScale?: number;
  /** Its red channel is the share of ambient light that arrives. */
  readonly occlusionMap?: Texture;
  /** The share of ambient light that it reflects. Default white. */
  readonly ambient?: Color;
  /** The colour of highlights. */
  readonly specular?: Color;
  readonly specularMap?: Texture;
  /** Ignores the geometry's normals. */
  readonly flatShading?: boolean;
  /** Default `true`. */
  readonly receiveShadow?: boolean;
}

/** For `createPhongMaterial`: a matte colour with Blinn-Phong highlights. */
export interface PhongOptions<
  U extends Uniforms = Uniforms,
  T extends Textures = Textures,
> extends LitOptions<U, T> {
  /** The specular power. Default 32. */
  readonly shininess?: number;
}

/** For `createStandardMaterial`: the metallic-roughness model of glTF. */
export interface StandardOptions<
  U extends Uniforms = Uniforms,
  T extends Textures = Textures,
> extends LitOptions<U, T> {
  /** Default 0.6, or 1 with a map. */
  readonly roughness?: number;
  /** Default 0, or 1 with a map. */
  readonly metalness?: number;
  /** Green multiplies roughness and blue metalness, as in glTF. */
  readonly metalRoughnessMap?: Texture;
}
