import type { Logger, ZfxError } from '@zfx/core';

/** Gives a fault to `log` and `onError`, or to the console if there is neither. */
export function tell(
  { log, onError }: { readonly log?: Logger; readonly onError?: (error: ZfxError) => void },
  error: ZfxError,
): void {
  log?.error(error.message, error.code);
  if (onError) onError(error);
  else if (!log) console.error(error);
}
