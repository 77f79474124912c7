import { ZfxError } from '@zfx/core';

/** Milliseconds for the browser to begin the download, of which it tells nothing. */
const LINK_LIFE = 60_000;

/** What is used of a page, whose types this package does without. */
interface Page {
  readonly document?: { createElement(tag: 'a'): { click(): void } };
}

/**
 * Has the browser save a file, as it would a download. Text is saved as UTF-8.
 * @throws `files/no-page` in Node or a worker.
 */
export function saveAsDownload(name: string, content: Uint8Array | string | Blob): void {
  const { document } = globalThis as Page;
  if (!document) {
    const message = 'only a page can start a download; post the bytes to one, or write to a folder';
    throw new ZfxError('files/no-page', message, { file: name });
  }
  // As this type, the browser keeps the name's extension, and never opens the file as a page.
  const type = 'application/octet-stream';
  const href = URL.createObjectURL(new Blob([content as Uint8Array<ArrayBuffer>], { type }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), LINK_LIFE);
}
