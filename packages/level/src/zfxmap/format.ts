// docs/formats/zfxmap.md specifies the text.

/** The first word. */
export const SIGNATURE = 'zfxmap';
export const FIRST_VERSION = 1;
export const VERSION_WITH_TEXTURES = 2;
export const VERSION_WITH_BRUSH_SECTORS = 3;
export const VERSION = 3;

/** Bytes. Far above any real level, and well below the longest string that engines can hold. */
export const MAX_SIZE = 256 * 1024 * 1024;

export const IMAGE_ROLES = ['color', 'normal', 'gloss', 'glow'] as const;

/** The two joiners stay, as some scripts spell with them. */
const ESCAPED = /(?!\u200c|\u200d)["\\\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\ufffd]/gu;
const SHORT_ESCAPES: Readonly<Record<string, string>> = { '"': '\\"', '\\': '\\\\', '\n': '\\n' };

/** A JSON string on one line, with nothing in it that an editor would hide or change. */
export function quote(text: string): string {
  const escapeUnit = (unit: string): string =>
    `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const escape = (found: string): string =>
    SHORT_ESCAPES[found] ?? found.split('').map(escapeUnit).join('');
  return `"${text.replace(ESCAPED, escape)}"`;
}

export function isBase64(text: string): boolean {
  return (
    text.length % 4 === 0 &&
    !/[^A-Za-z0-9+/]/.test(
      text.slice(0, text.endsWith('==') ? -2 : text.endsWith('=') ? -1 : undefined),
    )
  );
}
