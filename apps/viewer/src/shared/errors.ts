import { formatProblem, messageOf, ZfxError } from '@zfx/core';

/**
 * An error as a sentence, with its place spelled out: `Line 12: expected "(" but found "x".`
 * @param named A path that the reader has been told already, and that is left out.
 */
export function explain(error: unknown, named = ''): string {
  let text = messageOf(error);
  if (error instanceof ZfxError && error.file !== undefined) {
    const { file, line, byte } = error;
    const lead = formatProblem({ file, line, byte, message: '' });
    const place = [
      named !== file && !named.endsWith(`/${file}`) && `in ${file}`,
      line !== undefined ? `line ${line}` : byte !== undefined && `byte ${byte}`,
    ].filter(Boolean);
    if (text.startsWith(lead)) text = text.slice(lead.length);
    if (place.length > 0) text = `${place.join(', ')}: ${text}`;
  }
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.?!]$/.test(text) ? '' : '.');
}
