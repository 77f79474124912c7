import { messageOf, ZfxError } from '@zfx/core';
import type { AudioOptions } from './types.js';

/** Decoded, a file takes ten times its size or more. Longer sound is for streaming. */
const MAX_BYTES = 64 * 2 ** 20;

export function nameOf(source: string | Blob | Uint8Array): string {
  if (typeof source === 'string') return source;
  return 'name' in source ? String(source.name) : 'a sound from bytes';
}

/** A name is a path under the base, unless it starts with a scheme or a slash. */
export function urlOf(name: string, baseUrl: string | URL = ''): string {
  if (/^([a-z][a-z\d+.-]*:|\/)/i.test(name)) return name;
  const folder = String(baseUrl).replace(/([^/])$/, '$1/');
  return folder + name.split('/').map(encodeURIComponent).join('/');
}

export async function readSource(
  source: string | Blob | Uint8Array,
  { files, baseUrl }: AudioOptions,
): Promise<Uint8Array> {
  const file = nameOf(source);
  try {
    let data = source;
    if (typeof data === 'string') {
      data = await (files ? files.read(data) : (await request(urlOf(data, baseUrl), file)).blob());
    }
    if ((data instanceof Blob ? data.size : data.length) > MAX_BYTES) {
      const message = `it is over ${MAX_BYTES / 2 ** 20} MB; stream it with playMusic`;
      throw new ZfxError('audio/too-large', message, { file });
    }
    return data instanceof Blob ? new Uint8Array(await data.arrayBuffer()) : data;
  } catch (cause) {
    throw readError(cause, file);
  }
}

export async function request(url: string, file: string): Promise<Response> {
  const response = await fetch(url);
  // Development servers answer an unknown path with their start page.
  const isPage = response.ok && response.headers.get('content-type')?.startsWith('text/html');
  if (response.ok && !isPage) return response;
  await response.body?.cancel();
  if (isPage || response.status === 404) {
    throw new ZfxError('audio/not-found', `there is no sound at ${response.url}`, { file });
  }
  throw new Error(`the server answered with status ${response.status}`);
}

export function readError(cause: unknown, file: string): ZfxError {
  if (cause instanceof ZfxError && cause.code.startsWith('audio/')) return cause;
  if (cause instanceof ZfxError && cause.code === 'files/not-found') {
    return new ZfxError('audio/not-found', 'there is no such sound', { file, cause });
  }
  const message = `it could not be read: ${messageOf(cause)}`;
  return new ZfxError('audio/unreadable', message, { file, cause });
}
