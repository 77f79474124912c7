import type { IncomingMessage, RequestListener } from 'node:http';
import type { FileSource } from '@zfx/assets';
import { ZfxError } from '@zfx/core';
import { lookup } from 'mrmime';

export interface Reply {
  readonly status: number;
  readonly type: string;
  readonly body: string | Uint8Array;
  readonly headers?: Record<string, string>;
}

export interface Request {
  /** Decoded, and without the first slash. */
  readonly path: string;
  /** Empty, or from the question mark. */
  readonly query: string;
  readonly raw: IncomingMessage;
}

const COMMON_HEADERS = {
  // A reload must show the map as it was last saved.
  'cache-control': 'no-store',
  'x-content-type-options': 'nosniff',
  // Other sites may not embed the user's images.
  'cross-origin-resource-policy': 'same-origin',
};

/** A listener for GET and HEAD. What `answer` throws goes to `onError`, and never to the caller. */
export function answerWith(
  answer: (request: Request) => Promise<Reply> | Reply,
  onError: (error: unknown) => void,
): RequestListener {
  const reply = async (raw: IncomingMessage): Promise<Reply> => {
    if (raw.method !== 'GET' && raw.method !== 'HEAD') {
      return text(405, 'Only GET and HEAD are served.', { allow: 'GET, HEAD' });
    }
    const [, target = '', query = ''] = /^\/?([^?]*)(.*)$/.exec(raw.url ?? '') ?? [];
    try {
      return await answer({ path: decodeURIComponent(target), query, raw });
    } catch (error) {
      if (error instanceof URIError) return text(400, 'The address is not properly encoded.');
      const code = error instanceof ZfxError ? error.code : undefined;
      if (code === 'files/not-found' || code === 'files/outside') return notFound();
      onError(error);
      return text(500, "The file could not be read; the server's output says why.");
    }
  };
  return (request, response) => {
    void reply(request).then(({ status, type, body, headers }) => {
      const content = {
        'content-type': type.startsWith('text/') ? `${type}; charset=utf-8` : type,
        'content-length': Buffer.byteLength(body),
      };
      response.writeHead(status, { ...COMMON_HEADERS, ...headers, ...(status !== 304 && content) });
      response.end(body);
    });
  };
}

export async function readFrom(source: FileSource, path: string): Promise<Reply> {
  const type = lookup(path) ?? (path.endsWith('.ico') ? 'image/x-icon' : undefined);
  return { status: 200, type: type ?? 'application/octet-stream', body: await source.read(path) };
}

export function text(status: number, message: string, headers?: Reply['headers']): Reply {
  return { status, type: 'text/plain', body: `${message}\n`, headers };
}

export function json(status: number, value: unknown, headers?: Reply['headers']): Reply {
  return { status, type: 'application/json', body: JSON.stringify(value), headers };
}

export function notFound(): Reply {
  return text(404, 'Not found.');
}
