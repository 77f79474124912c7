import { useSignal, type ReadonlySignal } from '@preact/signals';
import type { ZfxError } from '@zfx/core';
import { useEffect } from 'preact/hooks';
import { addressOf } from '../../console/game-commands.js';
import type { ServerInfo } from '../../game-types.js';
import { useUi } from '../context.js';

/** Milliseconds from one answer to the next question. */
const REFRESH_INTERVAL = 5000;

export type ServerAnswer =
  | { readonly state: 'none' | 'asking' }
  | { readonly state: 'ready'; readonly info: ServerInfo }
  | { readonly state: 'failed'; readonly error: ZfxError };

/** What the page's server offers, or the one that the player named, kept fresh while in use. */
export function useServer(): ReadonlySignal<ServerAnswer> {
  const { game, settings } = useUi();
  const address = addressOf(game, settings);
  const isKnown = game.hasServer.value || address !== undefined;
  const answer = useSignal<ServerAnswer>({ state: 'none' });
  useEffect(() => {
    answer.value = { state: isKnown ? 'asking' : 'none' };
    let timer: ReturnType<typeof setTimeout> | undefined;
    let isOver = false;
    async function ask(): Promise<void> {
      const news = await game.listMatches(address).then(
        (info): ServerAnswer => ({ state: 'ready', info }),
        (error: ZfxError): ServerAnswer => ({ state: 'failed', error }),
      );
      if (isOver) return;
      answer.value = news;
      timer = setTimeout(() => void ask(), REFRESH_INTERVAL);
    }
    if (isKnown) void ask();
    return () => {
      isOver = true;
      clearTimeout(timer);
    };
  }, [game, address, isKnown, answer]);
  return answer;
}
