import type { Warning } from '@zfx/core';

/**
 * What every model format becomes: plain data, which can be sent to another thread as it is.
 * It is right-handed with Y up, its front faces are counter-clockwise, its colours are linear, and
 * its texture coordinates count from an image's top left. Parts name one another by index.
 */
export interface ModelData {
  readonly info: ModelInfo;
  /** Each comes after its parent. */
  readonly nodes: readonly ModelNode[];
  readonly meshes: readonly ModelMesh[];
  readonly materials: readonly ModelMaterial[];
  readonly images: readonly ModelImage[];
  readonly skins: readonly ModelSkin[];
  readonly clips: readonly ModelClip[];
  readonly cameras: readonly ModelCamera[];
  readonly lights: readonly ModelLight[];
  /** What the reader worked around. */
  readonly warnings: readonly Warning[];
}

export interface ModelInfo {
  readonly name: string;
  /** What it was first read from: `gltf`, `obj`, `x`, `ms3d`, `lwo`, `lws` or `3ds`. */
  readonly format: string;
  readonly creator?: string;
  readonly contact?: string;
  readonly copyright?: string;
  /** Frames a second, where the source counts in frames. Times here are always seconds. */
  readonly frameRate?: number;
}

type Triple = readonly [number, number, number];
type Quadruple = readonly [number, number, number, number];

/** What a file's author attached to a part. It means nothing to the engine. */
export interface Tagged {
  readonly name: string;
  readonly flags?: number;
  /** JSON values. */
  readonly extras?: Readonly<Record<string, unknown>>;
}

/** A place relative to its parent: scaled, then turned, then moved. A joint is a node too. */
export interface ModelNode extends Tagged {
  /** -1 for a root. */
  readonly parent: number;
  readonly translation: Triple;
  /** A unit quaternion. */
  readonly rotation: Quadruple;
  readonly scale: Triple;
  readonly mesh?: number;
  /** Bends the mesh. */
  readonly skin?: number;
  /** Replace the mesh's own. */
  readonly morphWeights?: readonly number[];
  readonly camera?: number;
  readonly light?: number;
  /** Its subtree is in the file but not shown, as in a scene other than the default one. */
  readonly hidden?: boolean;
}

export interface ModelMesh extends Tagged {
  /** One for each material and topology. */
  readonly parts: readonly MeshPart[];
  /** Every part has one target for each. */
  readonly morphs?: readonly { readonly name: string; readonly weight: number }[];
}

/** What one draw takes: vertices, and indices of one topology and one material. */
export interface MeshPart {
  readonly topology: 'triangles' | 'lines' | 'points';
  /** Without one, it is drawn plain. */
  readonly material?: number;
  readonly indices: Uint16Array | Uint32Array;
  /** x, y, z. */
  readonly positions: Float32Array;
  /** Unit x, y, z. Without them, faces are shaded flat. */
  readonly normals?: Float32Array;
  /** Unit x, y, z, and handedness. */
  readonly tangents?: Float32Array;
  readonly uvs?: Float32Array;
  readonly uvs2?: Float32Array;
  /** RGBA. */
  readonly colors?: Float32Array;
  /** Four or eight for each vertex: places in the skin's `joints`. */
  readonly joints?: Uint16Array;
  /** As many as `joints`. A vertex's add up to 1, or are all 0: then it moves with the mesh's node. */
  readonly weights?: Float32Array;
  readonly morphTargets?: readonly MorphTarget[];
  /** One for each vertex, and one for each triangle, line or point, where the source has any set. */
  readonly vertexFlags?: Uint16Array;
  readonly faceFlags?: Uint16Array;
}

/** What is added to each vertex at weight 1: x, y, z. */
export interface MorphTarget {
  readonly positions?: Float32Array;
  readonly normals?: Float32Array;
  readonly tangents?: Float32Array;
}

export interface ModelMaterial extends Tagged {
  /** `standard` reads `metalness` and `roughness`; `phong` reads `shininess`. */
  readonly shading: 'standard' | 'phong' | 'unlit';
  /** With opacity as its fourth number. */
  readonly color: Quadruple;
  /** May be above 1. */
  readonly emissive: Triple;
  /** The colour of highlights, or in a standard material their tint. */
  readonly specular: Triple;
  /** As the source states it. Exporters fill it so unevenly that it is not used for drawing. */
  readonly ambient?: Triple;
  readonly shininess: number;
  readonly metalness: number;
  readonly roughness: number;
  /** `mask` cuts out what has less alpha than `alphaCutoff`. */
  readonly alphaMode: 'opaque' | 'mask' | 'blend';
  readonly alphaCutoff: number;
  readonly doubleSided: boolean;
  readonly maps: { readonly [Role in MapRole]?: ModelMap };
}

/**
 * - `color`, `emissive`, `specular`: sRGB, and multiply the value of that name.
 * - `normal`, `occlusion`, `metalRoughness`: as in glTF.
 * - `height`: a bump map, white high.
 * - `opacity`: its alpha if it has any, else its brightness.
 * - `light`: baked light. `reflection`: a sphere map.
 */
export type MapRole =
  | 'color'
  | 'emissive'
  | 'specular'
  | 'normal'
  | 'occlusion'
  | 'metalRoughness'
  | 'height'
  | 'opacity'
  | 'light'
  | 'reflection';

export type MapWrap = 'repeat' | 'clamp' | 'mirror';

/** How a material reads an image. What is left out is 0, or 1 for `scale` and `strength`. */
export interface ModelMap {
  readonly image: number;
  readonly uvSet?: 0 | 1;
  /** Coordinates are scaled, turned, then moved, as in glTF's texture transform. */
  readonly scale?: readonly [number, number];
  readonly rotation?: number;
  readonly offset?: readonly [number, number];
  /** Default `repeat`. */
  readonly wrapU?: MapWrap;
  readonly wrapV?: MapWrap;
  /** Whether texels show as squares up close. */
  readonly pixelated?: boolean;
  /** Of a `normal`, `height` or `occlusion` map. */
  readonly strength?: number;
}

/** An image file, not yet decoded. */
export interface ModelImage {
  /** As the model spells it. */
  readonly name: string;
  /** Left out if the file was not found, which a warning then says. */
  readonly bytes?: Uint8Array;
}

/** A bent vertex is in the model's space: the weighted sum of joint's matrix x inverse bind x vertex. */
export interface ModelSkin {
  readonly name: string;
  /** Nodes. */
  readonly joints: readonly number[];
  /** A column-major matrix for each joint. */
  readonly inverseBinds: Float32Array;
}

export interface ModelClip {
  readonly name: string;
  /** Seconds. A clip of one frame has 0. */
  readonly duration: number;
  /** At most one for each node and property. */
  readonly channels: readonly ClipChannel[];
  /** In order of time. */
  readonly events?: readonly ClipEvent[];
  /** First and last frame, where it was cut from a longer run of frames. */
  readonly frames?: readonly [number, number];
}

/** The keys of one property of one node. */
export interface ClipChannel {
  readonly node: number;
  readonly property: 'translation' | 'rotation' | 'scale' | 'morphWeights';
  /** As in glTF: a `cubic` key holds its in-tangent, its value, then its out-tangent. */
  readonly interpolation: 'step' | 'linear' | 'cubic';
  /** Seconds from the clip's start: at least one, and each later than the last. */
  readonly times: Float32Array;
  /** They replace the node's own. */
  readonly values: Float32Array;
}

/** A named moment, in seconds from the clip's start. */
export interface ClipEvent {
  readonly time: number;
  readonly name: string;
}

/** It looks along its node's -Z. */
export interface ModelCamera {
  readonly name: string;
  readonly projection: 'perspective' | 'orthographic';
  /** What it sees from top to bottom: radians with perspective, else a length. */
  readonly size: number;
  /** Width over height, if it insists on one. */
  readonly aspect?: number;
  readonly near: number;
  /** Left out for no limit. */
  readonly far?: number;
}

/** It shines along its node's -Z. */
export interface ModelLight {
  readonly name: string;
  readonly kind: 'directional' | 'point' | 'spot';
  readonly color: Triple;
  /** As in glTF: lux for a directional light, else candela. */
  readonly intensity: number;
  /** Left out for no limit. */
  readonly range?: number;
  /** Of a spot light: radians from its axis. */
  readonly innerCone?: number;
  readonly outerCone?: number;
}
