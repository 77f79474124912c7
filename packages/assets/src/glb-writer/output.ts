import { Document, type Accessor, type Buffer, type GLTF } from '@gltf-transform/core';
import { clamp } from '@zfx/core';
import type { ModelData } from '../model/model-data.js';
import { createWarnings, type Warnings } from '../model/warnings.js';

type Values = Float32Array | Uint16Array | Uint32Array;

/** The document that is being built, and what the steps of building it share. */
export class Output {
  readonly document = new Document();
  readonly model: ModelData;
  readonly warnings: Warnings = createWarnings(undefined);
  readonly #accessors = new Map<Values, Map<string, Accessor>>();
  #buffer: Buffer | undefined;

  constructor(model: ModelData) {
    this.model = model;
  }

  /** A file with no binary data must have no buffer. */
  useBuffer(): Buffer {
    return (this.#buffer ??= this.document.createBuffer());
  }

  /**
   * Stores an array once for each use that it has, since glTF allows an accessor only one.
   * @param legalize Returns the values as glTF demands them, leaving its argument as it is.
   */
  accessor<List extends Values>(
    use: string,
    type: GLTF.AccessorType,
    values: List,
    legalize: (values: List) => Values = (same) => same,
  ): Accessor {
    const byUse = getOrCreate(this.#accessors, values, () => new Map<string, Accessor>());
    return getOrCreate(byUse, use, () =>
      this.document.createAccessor('', this.useBuffer()).setType(type).setArray(legalize(values)),
    );
  }

  warn(code: string, message: string): void {
    this.warnings.add(`glb/${code}`, message);
  }
}

export function getOrCreate<Key, Value>(
  map: Map<Key, Value>,
  key: Key,
  create: () => Value,
): Value {
  if (!map.has(key)) map.set(key, create());
  return map.get(key) as Value;
}

/** glTF's colours end at 1, so a brighter one becomes a colour and a factor. */
export function splitBrightness([r, g, b]: readonly number[]): [[number, number, number], number] {
  const factor = Math.max(1, r, g, b);
  return [[clamp(r / factor), clamp(g / factor), clamp(b / factor)], factor];
}
