import { PassThrough } from 'node:stream';
import { setImmediate as turn } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { LazyHost } from '../src/lazy-host.js';

/** Each start takes the next of `modules`, which gives its exports or throws. */
function lazily(notes, modules) {
  const host = new LazyHost({
    path: '/connect',
    file: 'server.ts',
    load: () => ({
      exports: Promise.resolve().then(modules.shift()),
      close: async () => void notes.push('closed'),
    }),
    onError: (error) => notes.push(error.message),
  });
  onTestFinished(() => host.stop());
  const connect = () => turn(host.upgrade({ url: '/connect' }, new PassThrough(), Buffer.alloc(0)));
  return { host, connect };
}

const fail = (message) => () => {
  throw new Error(message);
};

test('a server waits for the last to end, also with a broken save between them', async () => {
  const notes = [];
  let finish;
  const saving = new Promise((resolve) => (finish = resolve)).then(() => notes.push('saved'));
  const server = () => ({ host: () => (notes.push('start'), { dispose: () => saving }) });
  const { host, connect } = lazily(notes, [server, fail('a slip'), server]);
  await connect();
  void host.stop();
  await connect();
  await connect();
  finish();
  await turn();
  expect(notes.filter((note) => note !== 'closed')).toEqual(['start', 'a slip', 'saved', 'start']);
});

test('a module is closed though its server fails to end', async () => {
  const notes = [];
  const { host, connect } = lazily(notes, [() => ({ host: () => ({ dispose: fail('no disk') }) })]);
  await connect();
  await host.stop();
  expect(notes).toEqual(['closed', 'no disk']);
});
