import { ZfxError } from '@zfx/core';

/** An edit that cannot be made. The message is a sentence for the user. */
export class Refusal extends ZfxError {
  constructor(reason: string) {
    super('editor/refused', reason);
  }
}
