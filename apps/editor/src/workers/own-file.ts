import { createHttpSource } from '@zfx/assets';

/** One of the editor's own files, by the address that the build gave it. */
export function readOwnFile(url: string): Promise<Uint8Array> {
  const name = url.lastIndexOf('/') + 1;
  return createHttpSource(url.slice(0, name)).read(decodeURIComponent(url.slice(name)));
}
