import { createServer } from 'node:http';
import { gzipSync } from 'node:zlib';
import { createMemorySource } from '@zfx/assets';
import { readGltf } from '@zfx/assets/gltf';
import { createLoader } from '@zfx/assets/loader';
import { createLog } from '@zfx/core';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { GltfFile } from './gltf-files.js';
import { failureOf } from './model-checks.js';

const text = (bytes) => new TextDecoder().decode(bytes);
const until = (check) => vi.waitFor(check, { interval: 2, timeout: 30_000 });
const status = (code, headers) => (response) => response.writeHead(code, headers).end();

/** `answers` holds, by path, what to do with each request in turn. Otherwise a file holds its path. */
let server, url, answers, requests, times, held, loaders;
const hold = (response) => held.push(response);
const open = (options) => {
  loaders.push(createLoader(url, { retryDelay: 0.001, ...options }));
  return loaders.at(-1);
};

beforeEach(async () => {
  [answers, requests, times, held, loaders] = [{}, [], [], [], []];
  server = createServer((request, response) => {
    const path = decodeURIComponent(request.url.replace('/files/', ''));
    requests.push(path);
    times.push(performance.now());
    const answer = answers[path]?.shift() ?? path;
    if (typeof answer === 'function') answer(response, request);
    else response.end(answer);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  url = `http://127.0.0.1:${server.address().port}/files`;
});
afterEach(() => {
  for (const loader of loaders) loader.dispose();
  server.closeAllConnections();
  server.close();
});

function serveModel(name) {
  const file = new GltfFile().mesh().with({
    materials: [{ emissiveTexture: { index: 0 } }],
    textures: [{ source: 0 }],
    images: [{ uri: 'wood.png' }],
  });
  answers[`${name}.gltf`] = [file.text(`${name}.bin`)];
  answers[`${name}.bin`] = [file.data];
}

describe('a pool', () => {
  test('loads a file once, however often and under whatever spelling', async () => {
    const parse = vi.fn((bytes) => ({ text: text(bytes) }));
    const pool = open().createPool(parse);
    expect(pool.get('a #1')).toBeUndefined();
    const [first, second] = await Promise.all([pool.load('a #1'), pool.load('./b/../a #1')]);
    expect(first).toEqual({ text: 'a #1' });
    for (const again of [second, await pool.load('a #1'), pool.get('a #1')])
      expect(again).toBe(first);
    expect(requests).toEqual(['a #1']);
    expect(parse).toHaveBeenCalledOnce();
  });

  test('models share a texture, until they are released', async () => {
    ['a', 'b', 'c'].forEach(serveModel);
    const pool = open().createPool(readGltf);
    const [a, b] = [await pool.load('a.gltf'), await pool.load('b.gltf')];
    expect(b.images[0].bytes).toBe(a.images[0].bytes);
    expect(requests).toEqual(['a.gltf', 'a.bin', 'wood.png', 'b.gltf', 'b.bin']);
    ['a.gltf', 'b.gltf'].forEach((path) => pool.release(path));
    await pool.load('c.gltf');
    expect(requests.at(-1)).toBe('wood.png');
  });

  test('finds a name in the wrong case through the index', async () => {
    serveModel('a');
    Object.assign(answers, {
      'wood.png': [status(404)],
      'index.json': ['{"version":1,"files":["WOOD.PNG"]}'],
    });
    const loader = open({ concurrency: 1 });
    expect(text((await loader.createPool(readGltf).load('a.gltf')).images[0].bytes)).toBe(
      'WOOD.PNG',
    );
    expect(await loader.list()).toEqual(['WOOD.PNG']);
  });

  test('forgets a failure, and the files that caused it', async () => {
    serveModel('a');
    answers['a.gltf'].push(answers['a.gltf'][0]);
    answers['a.bin'].unshift('short');
    const pool = open().createPool(readGltf);
    expect((await failureOf(pool.load('a.gltf'))).code).toBe('gltf/unexpected-end');
    expect((await pool.load('a.gltf')).meshes).toHaveLength(1);
  });

  test('disposes what it holds, and what comes too late', async () => {
    const disposed = [];
    let finish;
    const parse = (bytes, { file }) =>
      file === 'late' ? new Promise((resolve) => (finish = resolve)) : text(bytes);
    const loader = createLoader(createMemorySource({ a: 'a', b: 'b', late: '' }));
    const pool = loader.createPool(parse, { dispose: (asset) => disposed.push(asset) });
    await Promise.all([pool.load('a'), pool.load('b')]);
    const late = failureOf(pool.load('late'));
    await until(() => expect(finish).toBeDefined());
    pool.release('b');
    loader.dispose();
    finish('late');
    expect((await late).code).toBe('loader/disposed');
    await until(() => expect(disposed).toEqual(['b', 'a', 'late']));
    expect((await failureOf(pool.load('a'))).code).toBe('loader/disposed');
  });
});

describe('the queue', () => {
  test('goes by priority, then by order, with prefetching last', async () => {
    const pool = open({ concurrency: 1 }).createPool(text);
    let urgency = -5;
    answers.high = [(response) => ((urgency = 5), response.end())];
    await Promise.all([
      pool.prefetch('later'),
      pool.prefetch('raised'),
      pool.load('low', { priority: -1 }),
      pool.load('first'),
      pool.load('second'),
      pool.load('nearing', { priority: () => urgency }),
      pool.load('high', { priority: 9 }),
      pool.load('raised', { priority: 1 }),
    ]);
    expect(requests).toEqual(['high', 'nearing', 'raised', 'first', 'second', 'low', 'later']);
  });

  test('prefetching leaves a slot free, shows no progress and never rejects', async () => {
    Object.assign(answers, { a: [hold], gone: [status(404)] });
    const onProgress = vi.fn();
    const pool = open({ concurrency: 2, onProgress }).createPool(text);
    const prefetches = ['a', 'b', 'gone'].map((path) => pool.prefetch(path));
    await until(() => expect(held).toHaveLength(1));
    expect(onProgress).not.toHaveBeenCalled();
    await pool.load('now');
    expect(requests).toEqual(['a', 'now']);
    expect(await pool.load('b')).toBe('b');
    held[0].end();
    expect(await Promise.all(prefetches)).toEqual([true, true, false]);
  });

  test('one signal cancels many loads, and closes their connections', async () => {
    Object.assign(answers, { 0: [hold], 1: [hold] });
    const warn = vi.spyOn(process, 'emitWarning');
    const loader = open({ concurrency: 2 });
    const pool = loader.createPool(text);
    const controller = new AbortController();
    const loads = Promise.allSettled(
      Array.from({ length: 30 }, (_, i) => pool.load(`${i}`, controller)),
    );
    await until(() => expect(held).toHaveLength(2));
    controller.abort('bored');
    expect(await loads).toEqual(Array(30).fill({ status: 'rejected', reason: 'bored' }));
    await until(() => expect(held.map((response) => response.destroyed)).toEqual([true, true]));
    await expect(loader.read('x', controller)).rejects.toBe('bored');
    expect(await pool.load('0')).toBe('0');
    expect(requests.toSorted()).toEqual(['0', '0', '1']);
    expect(warn).not.toHaveBeenCalled();
  });

  test('a load goes on while anyone waits for it', async () => {
    answers.a = [hold];
    const pool = open().createPool(text);
    const controller = new AbortController();
    const [leaving, staying] = [pool.load('a', controller), pool.load('a')];
    await until(() => expect(held).toHaveLength(1));
    controller.abort();
    await expect(leaving).rejects.toMatchObject({ name: 'AbortError' });
    held[0].end('done');
    expect(await staying).toBe('done');
  });
});

describe('retrying', () => {
  test('outlasts a busy server, a reset, a cut-off body and a stall', async () => {
    const cutOff = (response) =>
      response.writeHead(200, { 'content-length': 9 }).write('x', () => response.destroy());
    const stall = (response) => response.writeHead(200).write('x');
    answers.a = [status(503), (response) => response.destroy(), cutOff, stall];
    expect(text(await open({ retries: 9, stallTimeout: 0.3 }).read('a'))).toBe('a');
  });

  test('waits longer each time, or as long as the server asks, and then says why it failed', async () => {
    answers.a = [status(429, { 'retry-after': '0.1' }), status(500), status(500), status(502)];
    const error = await failureOf(open({ retryDelay: 0.02 }).read('a'));
    expect(error).toMatchObject({ code: 'files/unreadable', file: 'a' });
    expect(error.message).toContain('status 502, on the last of 4 tries');
    // A timer may fire a little early, and any time late.
    [100, 40, 80].forEach((least, i) => expect(times[i + 1] - times[i]).toBeGreaterThan(least - 5));
  });

  test('C5 is told to a log, though the file comes in the end', async () => {
    const said = [];
    const log = createLog({ sinks: [([{ message }]) => said.push(message)] });
    answers.a = [status(503)];
    await open({ log }).read('a');
    expect(said).toEqual([expect.stringMatching(/^a is tried again: .*503/)]);
  });

  test('frees its slot meanwhile, and can be cancelled', async () => {
    answers.a = [status(503)];
    const loader = open({ concurrency: 1, retryDelay: 1000 });
    const waiting = failureOf(loader.read('a'));
    await loader.read('b');
    loader.dispose();
    expect((await waiting).code).toBe('loader/disposed');
    expect(requests).toEqual(['a', 'b']);
  });

  test.each([
    ['files/not-found', status(404)],
    ['files/unreadable', status(403)],
    [
      'loader/too-large',
      (response) => response.writeHead(200, { 'content-length': 2 ** 31 }).write('x'),
    ],
  ])('%s is final', async (code, answer) => {
    answers.a = [answer];
    expect((await failureOf(open().read('a'))).code).toBe(code);
    expect(requests).toEqual(['a']);
  });
});

describe('progress', () => {
  test('counts bytes as they come', async () => {
    answers.a = [
      (response) => (hold(response), response.writeHead(200, { 'content-length': 4 }).write('x')),
    ];
    const seen = [];
    const reading = open().read('a', { onProgress: (progress) => seen.push(progress) });
    await until(() =>
      expect(seen.at(-1)).toEqual({
        fraction: 0.25,
        loadedBytes: 1,
        totalBytes: 4,
        loadedFiles: 0,
        totalFiles: 1,
      }),
    );
    held[0].end('yyy');
    await reading;
    expect(seen.at(-1)).toEqual({
      fraction: 1,
      loadedBytes: 4,
      totalBytes: 4,
      loadedFiles: 1,
      totalFiles: 1,
    });
  });

  test("only rises, through a model's parts, a retry, a failure and a packed answer", async () => {
    serveModel('a');
    const packed = (response) =>
      response.setHeader('content-encoding', 'gzip').end(gzipSync(Buffer.alloc(5000)));
    const bytes = answers['a.gltf'][0].length + 36 + 5000;
    Object.assign(answers, { 'wood.png': [status(503), packed], gone: [status(404)] });
    const [own, all] = [[], []];
    const pool = open({ onProgress: (progress) => all.push(progress) }).createPool(readGltf);
    await Promise.allSettled([
      pool.load('a.gltf', { onProgress: (progress) => own.push(progress) }),
      pool.load('gone'),
    ]);
    for (const seen of [own, all]) {
      const fractions = seen.map(({ fraction }) => fraction);
      expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
      expect(fractions.indexOf(1)).toBe(seen.length - 1);
      expect(seen.at(-1)).toEqual({
        fraction: 1,
        loadedBytes: bytes,
        totalBytes: bytes,
        loadedFiles: 3,
        totalFiles: 3,
      });
    }
  });
});

test('sends the headers that it is given, and checks its options', async () => {
  answers.a = [(response, request) => response.end(request.headers['x-build'])];
  expect(text(await open({ request: { headers: { 'x-build': '7' } } }).read('a'))).toBe('7');
  expect((await failureOf(() => open({ concurrency: 0 }))).code).toBe('loader/bad-option');
  expect((await failureOf(open().read('../a'))).code).toBe('files/outside');
});
