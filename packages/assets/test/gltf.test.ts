import { createMemorySource } from '@zfx/assets';
import { readGltf } from '@zfx/assets/gltf';
import { describeModel } from '@zfx/assets/model';
import { describe, expect, test } from 'vitest';
import { worldMatrices } from '../src/model/rest-pose.js';
import { fuzz } from './fuzz.js';
import { compressedGrid, GltfFile, TRIANGLE } from './gltf-files.js';
import { checkModel, failureOf } from './model-checks.js';

const read = async (file, options) => checkModel(await readGltf(file.glb?.() ?? file, options));
const partOf = async (file) => (await read(file)).meshes[0].parts[0];
const near = (values) => values.map((value) => expect.closeTo(value, 4));
const codesOf = (model) => model.warnings.map(({ code }) => code);
const PICTURE = { uri: 'data:image/png;base64,AQID' };

/** Uses a little of everything. */
function richFile() {
  const file = new GltfFile();
  const sparse = {
    count: 1,
    indices: { bufferView: file.view(Uint8Array.of(2)), componentType: 5121 },
    values: { bufferView: file.view(Float32Array.of(0, 0, 1)) },
  };
  const target =
    file.json.accessors.push({ componentType: 5126, count: 3, type: 'VEC3', sparse }) - 1;
  const attributes = {
    NORMAL: file.accessor([0, 0, 1, 0, 0, 1, 0, 0, 1], 3),
    TEXCOORD_0: file.accessor([0, 0, 1, 0, 0, 1], 2),
    JOINTS_0: file.accessor(new Uint8Array(12), 4),
    WEIGHTS_0: file.accessor([1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0], 4),
  };
  const indices = file.accessor(Uint8Array.of(0, 1, 2), 1);
  file.mesh(
    attributes,
    { indices, material: 0, targets: [{ POSITION: target }] },
    { name: 'Tür', skin: 0, children: [1] },
  );
  file.json.nodes.push({ camera: 0, matrix: [2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 1, 2, 3, 1] });
  const samplers = [{ input: file.accessor([0, 1], 1), output: file.accessor([0, 1], 1) }];
  return file.with({
    skins: [{ joints: [1] }],
    cameras: [{ type: 'perspective', perspective: { yfov: 1, znear: 0.1 } }],
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
    textures: [{ source: 0 }],
    images: [PICTURE],
    animations: [{ samplers, channels: [{ sampler: 0, target: { node: 0, path: 'weights' } }] }],
    scenes: [{ nodes: [0] }],
  });
}

describe('containers', () => {
  test('GLB and text read alike, however the text was saved', async () => {
    const model = await read(richFile());
    const text = richFile().text().toString();
    for (const bytes of [
      Buffer.from(text),
      Buffer.from(`\ufeff${text.replaceAll('\n ', '\r\n\t')}`),
      Buffer.from(text, 'latin1'),
      Buffer.from(`\ufeff${text}`, 'utf16le'),
      Buffer.concat([Buffer.of(7), richFile().glb(), Buffer.from('trailing')]).subarray(1),
    ]) {
      expect(await read(bytes)).toEqual(model);
    }
    expect(model.nodes[0].name).toBe('Tür');
  });

  test.each(['my%20data.bin', 'MY DATA.BIN', 'C:\\work\\my data.bin'])(
    'finds the buffer %s',
    async (uri) => {
      const file = new GltfFile().mesh();
      const files = createMemorySource({ 'a/my data.bin': file.data });
      const model = await read(file.text(uri), { file: 'a/b.gltf', files });
      expect([...model.meshes[0].parts[0].positions]).toEqual(TRIANGLE);
    },
  );

  test('a missing image is a warning, and a missing buffer an error', async () => {
    const model = await read(richFile().with({ images: [{ uri: 'old%20wood.png' }] }));
    expect(model.images).toEqual([{ name: 'old wood.png' }]);
    expect(codesOf(model)).toEqual(['model/missing-image']);
    const error = await failureOf(readGltf(richFile().text('data.bin')));
    expect(error).toMatchObject({
      code: 'gltf/missing-buffer',
      message: expect.stringContaining('data.bin'),
    });
  });

  test('the limit on bytes counts every buffer', async () => {
    const buffers = Array.from({ length: 99 }, (_, i) => ({ uri: `${'./'.repeat(i)}a.bin` }));
    const bufferViews = buffers.map((_, buffer) => ({ buffer, byteLength: 1 }));
    const files = createMemorySource({ 'a.bin': new Uint8Array(2 ** 24) });
    const bytes = new GltfFile().with({ buffers, bufferViews }).text();
    expect((await failureOf(readGltf(bytes, { files }))).code).toBe('model/too-large');
  });

  test('null stands for a field that is left out', async () => {
    const file = new GltfFile().mesh(
      {},
      { material: null, mode: null },
      { name: null, scale: null },
    );
    expect((await read(file.with({ skins: null }))).nodes[0]).toMatchObject({
      name: '',
      scale: [1, 1, 1],
    });
  });
});

describe('geometry', () => {
  test.each([
    [0, 'points', [0, 1, 2, 3, 4]],
    [1, 'lines', [0, 1, 2, 3]],
    [2, 'lines', [0, 1, 1, 2, 2, 3, 3, 4, 4, 0]],
    [3, 'lines', [0, 1, 1, 2, 2, 3, 3, 4]],
    [4, 'triangles', [0, 1, 2]],
    [5, 'triangles', [0, 1, 2, 1, 3, 2, 2, 3, 4]],
    [6, 'triangles', [1, 2, 0, 2, 3, 0, 3, 4, 0]],
  ])('mode %i', async (mode, topology, expected) => {
    const file = new GltfFile();
    const POSITION = file.accessor(new Float32Array(15), 3);
    const indices = file.accessor(Uint8Array.of(4, 3, 2, 1, 0), 1);
    const { meshes } = await read(
      file.mesh({ POSITION }, { mode }).mesh({ POSITION }, { mode, indices }),
    );
    expect(meshes[0].parts[0]).toMatchObject({ topology, indices: Uint16Array.from(expected) });
    expect([...meshes[1].parts[0].indices]).toEqual(expected.map((i) => 4 - i));
  });

  test('over 65,535 vertices', async () => {
    const file = new GltfFile();
    const part = await partOf(
      file.mesh({ POSITION: file.accessor(new Float32Array(66_000 * 3), 3) }),
    );
    expect(part.indices.at(-1)).toBe(65_999);
  });

  test('quantised and interleaved attributes become floats', async () => {
    const file = new GltfFile();
    const NORMAL = file.accessor(Int8Array.of(-128, 0, 0, 9, 90, 90, 0, 9, 0, 0, 0, 9), 3, {
      normalized: true,
      count: 3,
    });
    file.json.bufferViews[0].byteStride = 4;
    const part = await partOf(
      file.mesh({
        NORMAL,
        POSITION: file.accessor(
          Int16Array.from(TRIANGLE, (value) => value * -300),
          3,
        ),
        TEXCOORD_0: file.accessor(Uint16Array.of(0, 65535, 0, 0, 0, 0), 2, { normalized: true }),
        COLOR_0: file.accessor(Uint8Array.of(255, 0, 51, 0, 0, 0, 0, 255, 0), 3, {
          normalized: true,
        }),
      }),
    );
    expect(part.positions[3]).toBe(-300);
    expect([...part.normals]).toEqual(near([-1, 0, 0, Math.SQRT1_2, Math.SQRT1_2, 0, 0, 1, 0]));
    expect(part.uvs[1]).toBe(1);
    expect([...part.colors]).toEqual(near([1, 0, 0.2, 1, 0, 0, 0, 1, 0, 1, 0, 1]));
  });

  test("sparse values do not take over their accessor's offset", async () => {
    const file = new GltfFile();
    const sparse = {
      count: 1,
      indices: { bufferView: file.view(Uint16Array.of(1)), componentType: 5123 },
      values: { bufferView: file.view(Float32Array.of(7, 8, 9)) },
    };
    const POSITION = file.accessor([5, 5, 5, ...TRIANGLE], 3, { byteOffset: 12, count: 3, sparse });
    expect([...(await partOf(file.mesh({ POSITION }))).positions]).toEqual([
      0, 0, 0, 7, 8, 9, 0, 1, 0,
    ]);
  });

  test('a primitive keeps only its own of many shared vertices', async () => {
    const file = new GltfFile();
    const POSITION = file.accessor(
      Float32Array.from({ length: 30 }, (_, i) => i),
      3,
    );
    const indices = file.accessor(Uint8Array.of(9, 2, 4), 1);
    const part = await partOf(file.mesh({ POSITION }, { indices, targets: [{ POSITION }] }));
    expect([...part.indices]).toEqual([2, 0, 1]);
    expect([...part.positions]).toEqual([6, 7, 8, 12, 13, 14, 27, 28, 29]);
    expect(part.morphTargets[0].positions).toEqual(part.positions);
  });

  test.each(['draco', 'meshopt', 'KHR meshopt'])('%s', async (codec) => {
    let text = Buffer.from(await compressedGrid(codec)).toString('latin1');
    if (codec === 'KHR meshopt') text = text.replaceAll('EXT_meshopt', 'KHR_meshopt');
    const bytes = Buffer.from(text, 'latin1');
    const model = await read(bytes);
    expect(describeModel(model)).toMatchObject({
      triangles: 128,
      surfaceArea: expect.closeTo(64, 1),
      warnings: [],
    });
    expect(model.meshes[0].parts[0].normals[2]).toBeCloseTo(1);
    const binary = text.indexOf('BIN\0') + 4;
    expect((await failureOf(readGltf(bytes.fill(9, binary)))).code).toBe('gltf/bad-data');
  });
});

describe('skins and clips', () => {
  test('F14 weights add up to 1, and unused slots may name any joint', async () => {
    const file = new GltfFile();
    const JOINTS_0 = file.accessor(Uint8Array.of(0, 1, 255, 255, 9, 9, 9, 9, 1, 0, 0, 0), 4);
    const WEIGHTS_0 = file.accessor([0.5, 0.3, 0, 0, 0, 0, 0, 0, 2, -1, NaN, 0], 4);
    const model = await read(
      file.mesh({ JOINTS_0, WEIGHTS_0 }, {}, { skin: 0 }).with({ skins: [{ joints: [0, 0] }] }),
    );
    expect([...model.meshes[0].parts[0].weights]).toEqual(
      near([0.625, 0.375, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0]),
    );
    expect([...model.skins[0].inverseBinds.subarray(16)]).toEqual([
      1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1,
    ]);
  });

  test('two sets of weights give eight joints to a vertex', async () => {
    const file = new GltfFile();
    const set = (...values) => file.accessor(Uint8Array.from([...values, ...values, ...values]), 4);
    const attributes = {
      JOINTS_0: set(0, 1, 2, 3),
      JOINTS_1: set(4, 5, 0, 0),
      WEIGHTS_0: set(6, 5, 4, 3),
      WEIGHTS_1: set(1, 1, 0, 0),
    };
    const part = await partOf(file.mesh(attributes));
    expect([...part.joints.subarray(8, 16)]).toEqual([0, 1, 2, 3, 4, 5, 0, 0]);
    expect([...part.weights.subarray(8, 16)]).toEqual(
      near([0.3, 0.25, 0.2, 0.15, 0.05, 0.05, 0, 0]),
    );
  });

  test('morphs have names and weights', async () => {
    const file = richFile();
    Object.assign(file.json.meshes[0], {
      weights: [0.5],
      extras: { targetNames: ['smile'], lod: 1 },
    });
    const [mesh] = (await read(file)).meshes;
    expect(mesh.morphs).toEqual([{ name: 'smile', weight: 0.5 }]);
    expect(mesh.extras).toEqual({ lod: 1 });
    expect([...mesh.parts[0].morphTargets[0].positions]).toEqual([0, 0, 0, 0, 0, 0, 0, 0, 1]);
  });

  test('interpolations, quantised rotations, jumps, and channels that move nothing', async () => {
    const file = new GltfFile().mesh();
    const once = file.accessor([2], 1);
    const samplers = [
      { input: file.accessor([0, 1, 1], 1), output: file.accessor(TRIANGLE, 3) },
      {
        input: once,
        output: file.accessor(Int16Array.of(0, 23170, 0, 23170), 4, { normalized: true }),
        interpolation: 'STEP',
      },
      { input: once, output: file.accessor(TRIANGLE, 3), interpolation: 'CUBICSPLINE' },
    ];
    const channels = ['translation', 'rotation', 'scale', 'weights', 'pointer'].map((path, i) => ({
      sampler: i % 3,
      target: { node: 0, path },
    }));
    const model = await read(file.with({ animations: [{ name: 'go', samplers, channels }] }));
    const [move, turn, grow] = model.clips[0].channels;
    expect(model.clips[0]).toMatchObject({ name: 'go', duration: 2, channels: { length: 3 } });
    expect([move, turn, grow].map((it) => it.interpolation)).toEqual(['linear', 'step', 'cubic']);
    expect([...move.times]).toEqual(near([0, 1, 1]));
    expect([...turn.values]).toEqual(near([0, Math.SQRT1_2, 0, Math.SQRT1_2]));
    expect([...grow.values]).toEqual(TRIANGLE);
    expect(codesOf(model)).toEqual(['gltf/ignored-channel', 'gltf/ignored-channel']);
  });
});

describe('scenes', () => {
  test.each([
    [[0, 2, 0, 0, 3, 0, 0, 0, 0, 0, 4, 0, 5, 6, 7, 1]],
    [[0, 0, 0, 0, 0, 0, 2, 0, 0, 3, 0, 0, 5, 6, 7, 1]],
    [[0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 5, 6, 7, 1]],
    [[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 5, 6, 7, 1]],
  ])('a matrix that mirrors or flattens survives: %j', async (matrix) => {
    const model = await read(new GltfFile().with({ nodes: [{ matrix }] }));
    expect(worldMatrices(model)[0]).toEqual(near(matrix));
    expect(model.warnings).toEqual([]);
  });

  test('what the default scene lacks is hidden', async () => {
    const file = new GltfFile()
      .mesh()
      .mesh()
      .mesh({}, {}, { extensions: { KHR_node_visibility: { visible: false } } });
    const model = await read(file.with({ scene: 1, scenes: [{ nodes: [0] }, { nodes: [1, 2] }] }));
    expect(model.nodes.map((node) => node.hidden)).toEqual([true, undefined, true]);
  });

  test('a chain of 20,000 nodes, listed from its tip', async () => {
    const nodes = Array.from({ length: 20_000 }, (_, i) => ({
      name: `${i}`,
      children: i ? [i - 1] : [],
    }));
    const model = await readGltf(new GltfFile().with({ nodes }).glb());
    expect(model.nodes.at(-1)).toMatchObject({ name: '0', parent: 19_998 });
  });

  test('instances become nodes', async () => {
    const file = new GltfFile();
    const attributes = { TRANSLATION: file.accessor([0, 0, 1, 0, 0, 5], 3) };
    const model = await read(
      file.mesh({}, {}, { extensions: { EXT_mesh_gpu_instancing: { attributes } } }),
    );
    expect(describeModel(model).bounds).toEqual({ min: [0, 0, 1], max: [1, 1, 5] });
  });

  test('cameras and lights', async () => {
    const model = await read(
      new GltfFile().with({
        nodes: [{ camera: 1, extensions: { KHR_lights_punctual: { light: 0 } } }],
        cameras: [
          { type: 'perspective', perspective: { yfov: 1, znear: 0.5 } },
          { type: 'orthographic', orthographic: { xmag: 4, ymag: 2, znear: 0, zfar: 9 } },
        ],
        extensions: { KHR_lights_punctual: { lights: [{ type: 'spot', intensity: 7, range: 3 }] } },
      }),
    );
    expect(model.nodes[0]).toMatchObject({ camera: 1, light: 0 });
    expect(model.cameras).toEqual([
      { name: '', projection: 'perspective', size: 1, near: 0.5 },
      { name: '', projection: 'orthographic', size: 4, aspect: 2, near: 0, far: 9 },
    ]);
    expect(model.lights).toEqual([
      {
        name: '',
        kind: 'spot',
        color: [1, 1, 1],
        intensity: 7,
        range: 3,
        innerCone: 0,
        outerCone: Math.PI / 4,
      },
    ]);
  });
});

describe('materials', () => {
  test('maps keep their samplers and transforms, and WebP is read where it is alone', async () => {
    const KHR_texture_transform = { offset: [1, 2], rotation: 3, scale: [4, 5], texCoord: 1 };
    const webp = { EXT_texture_webp: { source: 1 } };
    const model = await read(
      new GltfFile().with({
        images: [PICTURE, { uri: 'data:image/webp,RIFF%00' }],
        samplers: [{ magFilter: 9728, wrapS: 33071, wrapT: 33648 }],
        textures: [{ source: 0, sampler: 0, extensions: webp }, { extensions: webp }],
        materials: [
          {
            normalTexture: { index: 0, scale: 2, extensions: { KHR_texture_transform } },
            emissiveTexture: { index: 1 },
            emissiveFactor: [1, 0.5, 0],
            extensions: { KHR_materials_emissive_strength: { emissiveStrength: 4 } },
          },
        ],
      }),
    );
    expect(model.materials[0]).toMatchObject({
      shading: 'standard',
      metalness: 1,
      specular: [1, 1, 1],
      emissive: [4, 2, 0],
    });
    expect(model.materials[0].maps).toEqual({
      normal: {
        image: 0,
        uvSet: 1,
        offset: [1, 2],
        rotation: 3,
        scale: [4, 5],
        wrapU: 'clamp',
        wrapV: 'mirror',
        pixelated: true,
        strength: 2,
      },
      emissive: { image: 1 },
    });
    expect(model.images.map(({ bytes }) => [...bytes])).toEqual([
      [1, 2, 3],
      [82, 73, 70, 70, 0],
    ]);
  });

  test('a later set of texture coordinates takes the place of the first', async () => {
    const file = richFile();
    file.json.materials[0].pbrMetallicRoughness.baseColorTexture.texCoord = 3;
    file.json.meshes[0].primitives[0].attributes.TEXCOORD_3 = file.accessor([3, 3, 3, 3, 3, 3], 2);
    const model = await read(file);
    expect(model.materials[0].maps.color).toEqual({ image: 0 });
    expect(model.meshes[0].parts[0].uvs[0]).toBe(3);
  });

  test('specular-glossiness becomes Phong, and other extensions are named', async () => {
    const glossy = {
      diffuseFactor: [1, 0, 0, 1],
      specularFactor: [0, 1, 0],
      glossinessFactor: 0.5,
    };
    const model = await read(
      new GltfFile().with({
        extensionsUsed: ['KHR_materials_sheen', 'KHR_materials_unlit'],
        materials: [
          { extensions: { KHR_materials_pbrSpecularGlossiness: glossy } },
          { emissiveFactor: [1, 1, 1], extensions: { KHR_materials_unlit: {} } },
        ],
      }),
    );
    expect(model.materials).toMatchObject([
      { shading: 'phong', color: [1, 0, 0, 1], specular: [0, 1, 0], shininess: 30 },
      { shading: 'unlit', emissive: [0, 0, 0] },
    ]);
    expect(model.warnings).toMatchObject([
      { message: expect.stringContaining('KHR_materials_sheen') },
    ]);
  });
});

describe('bad files', () => {
  const meshopt = { buffer: 0, byteLength: 4, byteStride: 4, count: 2 ** 30, mode: 'ATTRIBUTES' };
  test.each([
    [
      'gltf/unsupported-extension',
      'KHR_texture_basisu',
      (json) => (json.extensionsRequired = ['KHR_texture_basisu']),
    ],
    [
      'gltf/unsupported-version',
      'glTF 1.0',
      (json) => Object.assign(json, { asset: { version: '1.0' }, nodes: {} }),
    ],
    ['gltf/bad-field', 'nodes[0].scale[1] is "x"', (json) => (json.nodes[0].scale = [1, 'x', 1])],
    ['gltf/bad-field', 'accessors[1].count is -1', (json) => (json.accessors[1].count = -1)],
    ['gltf/bad-field', 'skins[0].joints is missing', (json) => delete json.skins[0].joints],
    [
      'gltf/bad-index',
      'nodes[0].mesh is 4, but there are only 1',
      (json) => (json.nodes[0].mesh = 4),
    ],
    ['gltf/bad-index', 'replaces element 2', (json) => (json.accessors[0].count = 2)],
    ['gltf/bad-index', 'indices[2] is 2', (json) => (json.accessors[6].count = 2)],
    ['gltf/bad-range', 'accessors[1] needs', (json) => (json.accessors[1].count = 2 ** 31)],
    ['gltf/bad-range', 'bufferViews[2] ends', (json) => (json.bufferViews[2].byteLength = 9999)],
    ['gltf/bad-accessor', 'NORMAL has 2 elements', (json) => (json.accessors[1].count = 2)],
    ['gltf/bad-accessor', 'channels[0] has 1 numbers', (json) => (json.accessors[8].count = 1)],
    ['gltf/too-large', 'accessors[0]', (json) => (json.accessors[0].count = 2 ** 28)],
    [
      'gltf/too-large',
      'bufferViews[2]',
      (json) => (json.bufferViews[2].extensions = { EXT_meshopt_compression: meshopt }),
    ],
    ['model/parent-cycle', 'its own ancestor', (json) => (json.nodes[1].children = [0])],
    ['gltf/two-parents', 'nodes[1]', (json) => json.nodes.push({ children: [1] })],
    ['model/bad-index', 'joint 0', (json) => (json.skins[0].joints = [])],
  ])('%s: %s', async (code, words, damage) => {
    const file = richFile();
    damage(file.json);
    const error = await failureOf(readGltf(file.glb(), { file: 'a.glb' }));
    expect(error).toMatchObject({ code, file: 'a.glb', message: expect.stringContaining(words) });
  });

  test('a file that is cut off, or is something else', async () => {
    const glb = richFile().glb();
    for (const length of [6, 14, 100, glb.length - 1]) {
      expect(await failureOf(readGltf(glb.subarray(0, length)))).toMatchObject({
        code: 'gltf/unexpected-end',
        byte: length,
      });
    }
    expect(await failureOf(readGltf(Buffer.from('{\n"asset": {}\n"nodes"')))).toMatchObject({
      code: 'gltf/bad-json',
      line: 3,
    });
    expect((await failureOf(readGltf(Buffer.from('<!DOCTYPE html>')))).message).toContain(
      'a web page',
    );
  });

  test('fuzzed bytes', async () => {
    expect((await fuzz(richFile().text(), read, { runs: 200, text: true })).read).toBeGreaterThan(
      0,
    );
    await fuzz([richFile().glb(), await compressedGrid('meshopt')], read, { runs: 100 });
    await fuzz(await compressedGrid('draco'), read, { runs: 40 });
  });

  test('every field with a wrong value', async () => {
    const file = richFile();
    const visit = async (owner) => {
      for (const [key, value] of Object.entries(owner)) {
        for (owner[key] of [undefined, 0, 1e40, {}]) {
          await read(file).catch((error) => expect(error.name, error.stack).toBe('ZfxError'));
        }
        owner[key] = value;
        if (typeof value === 'object') await visit(value);
      }
    };
    await visit(file.json);
  });
});
