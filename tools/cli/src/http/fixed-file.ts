import { createHash } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { promisify } from 'node:util';
import { brotliCompress, constants, gzip } from 'node:zlib';
import type { Reply } from './reply.js';

/** Levels and images are packed already. */
const PACKABLE = /^text\/|^application\/(json|wasm)$|^image\/svg/;
/** Quality 11 is a tenth smaller and twenty times slower, which the first visitor would wait for. */
const BROTLI_QUALITY = 7;

const PACKERS = {
  br: (body: Reply['body']) =>
    promisify(brotliCompress)(body, {
      params: { [constants.BROTLI_PARAM_QUALITY]: BROTLI_QUALITY },
    }),
  gzip: (body: Reply['body']) => promisify(gzip)(body),
};
type Encoding = keyof typeof PACKERS;

/** A reply that never changes: it is compressed once, and not sent to a browser that has it. */
export class FixedFile {
  readonly #reply: Reply;
  readonly #tag: string;
  readonly #packed = new Map<Encoding, Promise<Uint8Array>>();

  constructor(reply: Reply) {
    this.#reply = reply;
    this.#tag = `"${createHash('sha256').update(reply.body).digest('base64url').slice(0, 22)}"`;
  }

  async replyTo(request: IncomingMessage): Promise<Reply> {
    const reply = this.#reply;
    const headers = {
      'cache-control': 'no-cache',
      etag: `W/${this.#tag}`,
      vary: 'accept-encoding, origin',
      ...reply.headers,
    };
    if (request.headers['if-none-match']?.includes(this.#tag)) {
      return { ...reply, status: 304, body: '', headers };
    }
    const encoding = PACKABLE.test(reply.type) ? acceptedEncoding(request) : undefined;
    if (!encoding) return { ...reply, headers };
    const packed = this.#packed.get(encoding) ?? PACKERS[encoding](reply.body);
    this.#packed.set(encoding, packed);
    return { ...reply, body: await packed, headers: { ...headers, 'content-encoding': encoding } };
  }
}

function acceptedEncoding({ headers }: IncomingMessage): Encoding | undefined {
  const accepted = String(headers['accept-encoding'] ?? '')
    .split(',')
    .filter((entry) => !/;\s*q=0(\.0*)?\s*$/.test(entry))
    .map((entry) => entry.split(';')[0].trim());
  return (['br', 'gzip'] as const).find((name) => accepted.includes(name));
}
