import * as v from 'valibot';
import { checkLimit } from '../model/importing.js';
import type { Context } from './context.js';
import { createHeadSchema, createSchema, type Gltf, type Reference } from './schema.js';

const EXTENSIONS = [
  'EXT_mesh_gpu_instancing',
  'EXT_meshopt_compression',
  'EXT_texture_webp',
  'KHR_draco_mesh_compression',
  'KHR_lights_punctual',
  'KHR_materials_emissive_strength',
  'KHR_materials_pbrSpecularGlossiness',
  'KHR_materials_specular',
  'KHR_materials_unlit',
  'KHR_mesh_quantization',
  'KHR_meshopt_compression',
  'KHR_node_visibility',
  'KHR_texture_transform',
];

/** Checks the file's version and extensions, then the type of every field and every index. */
export function parseGltf(json: unknown, context: Context): Gltf {
  const { asset, extensionsRequired, extensionsUsed } = parse(createHeadSchema(), json, context);
  if (!/^2(\.|$)/.test(asset.version) || Number(asset.minVersion) > 2) {
    const version = asset.minVersion || asset.version;
    throw context.error('unsupported-version', `this is glTF ${version}; export it as glTF 2.0`);
  }
  const lacking = extensionsRequired.filter((name) => !EXTENSIONS.includes(name));
  if (lacking.length > 0) {
    const message = `the file requires ${lacking.join(' and ')}, which cannot be read; export it without`;
    throw context.error('unsupported-extension', message);
  }
  for (const name of extensionsUsed.filter((name) => !EXTENSIONS.includes(name))) {
    context.warn('ignored-extension', `the extension ${name} is ignored`);
  }

  const lengthOf = (list: string): number => {
    const items = (json as Record<string, unknown>)[list];
    return Array.isArray(items) ? items.length : 0;
  };
  const { file } = context.options;
  for (const list of ['nodes', 'meshes', 'materials', 'images'] as const) {
    checkLimit(list, lengthOf(list), { file });
  }
  checkLimit('clips', lengthOf('animations'), { file });
  const ref: Reference = (list) =>
    v.pipe(
      v.number(),
      v.check(
        (index) => Number.isInteger(index) && index >= 0 && index < lengthOf(list),
        `there are only ${lengthOf(list)} ${list}`,
      ),
    );
  return parse(createSchema(ref), json, context);
}

function parse<Schema extends v.GenericSchema>(
  schema: Schema,
  json: unknown,
  context: Context,
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, json, { abortEarly: true });
  if (result.success) return result.output;
  const [{ path = [], type, input, expected, received, message }] = result.issues;
  const place = path
    .map(({ key }, i) => (typeof key === 'number' ? `[${key}]` : `${i ? '.' : ''}${String(key)}`))
    .join('');
  if (type === 'check') throw context.error('bad-index', `${place} is ${received}, but ${message}`);
  const fault =
    input === undefined
      ? 'is missing'
      : `is ${received.slice(0, 80)}, but should be ${expected ?? 'a whole number'}`;
  throw context.error('bad-field', `${type === 'length' ? 'the length of ' : ''}${place} ${fault}`);
}
