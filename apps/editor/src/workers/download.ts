import { ZfxError } from '@zfx/core';

/** One of the editor's own files, from its server. */
export async function download(url: string): Promise<Uint8Array> {
  const response = await fetch(url);
  if (response.ok) return new Uint8Array(await response.arrayBuffer());
  throw new ZfxError('editor/not-served', `the server answered ${response.status}`, { file: url });
}
