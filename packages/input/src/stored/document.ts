import { decodeText, ZfxError, type TextSource } from '@zfx/core';
import { quote } from '../errors.js';

export interface Format {
  /** As in `zfx-bindings` and `input/bad-bindings`. */
  readonly name: string;
  readonly version: number;
  readonly maxMegabytes: number;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function damaged(format: Format, cause: string, file: string | undefined): ZfxError {
  return new ZfxError(`input/bad-${format.name}`, `The ${format.name} cannot be read: ${cause}.`, {
    file,
  });
}

export function header({ name, version }: Format): { format: string; version: number } {
  return { format: `zfx-${name}`, version };
}

/** Reads a JSON document as far as its format and version. */
export function readDocument(
  source: TextSource,
  format: Format,
  file: string | undefined,
): Record<string, unknown> {
  const { name, version, maxMegabytes } = format;
  if ((typeof source === 'string' ? source.length : source.byteLength) > maxMegabytes * 2 ** 20) {
    throw damaged(format, `it is larger than ${maxMegabytes} MB`, file);
  }
  let document: unknown;
  try {
    document = JSON.parse(decodeText(source));
  } catch (error) {
    throw damaged(format, `it is not JSON (${(error as Error).message})`, file);
  }
  if (!isRecord(document) || document.format !== `zfx-${name}`) {
    throw damaged(format, `its "format" is not "zfx-${name}"`, file);
  }
  if (document.version === version) return document;
  if (typeof document.version !== 'number' || document.version < version) {
    throw damaged(format, `${quote(document.version)} is not a version`, file);
  }
  const message = `The ${name} file has version ${document.version}, and this program reads ${version}. Update the program.`;
  throw new ZfxError('input/unsupported-version', message, { file });
}
