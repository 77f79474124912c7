import { collectErrors, type Browser, type Page } from '@zfx/test-browser';
import { median } from '../../measure.js';
import type { Result } from '../../result.js';
import { budgetRow, PATIENCE, type Exposed } from './page.js';

/** A real level of 320 brushes. */
const MAP = 'lqdm9.map';
const ROUNDS = 5;
/** Milliseconds between rounds, in which the editor does its idle work as it would for a maker. */
const IDLE = 5000;

/**
 * From moving a brush to the game's first frame with it, against a bot. The game has been prepared
 * in idle time, as it is for a maker, and the level's compile starts only with the edit. The last
 * round goes on until the first light has followed.
 * @param editorUrl The built editor, with LibreQuake's folder served as `../files/`.
 */
export async function playRows(browser: Browser, editorUrl: string): Promise<Result[]> {
  // Few pixels, as a software GPU would otherwise take the cores that are being measured.
  const page = await browser.newPage({ viewport: { width: 640, height: 360 } });
  const errors = collectErrors(page);
  try {
    page.setDefaultTimeout(PATIENCE);
    await page.goto(`${editorUrl}?expose&backend=webgl2&open=${MAP}`);
    await page.waitForFunction(
      `window.zfxEditor?.play.isPrepared.value && zfxEditor.compiler.compiled.value`,
    );
    const times: number[] = [];
    for (let round = 0; round < ROUNDS; round++) {
      await page.waitForTimeout(IDLE);
      const { playing, lit } = await playOnce(page, round === ROUNDS - 1);
      times.push(playing);
      const light = lit === undefined ? '' : `, and its first light at ${lit.toFixed(0)}`;
      console.error(`An edit was played at ${playing.toFixed(0)} ms${light}.`);
    }
    if (errors.length > 0) throw new Error(errors.join('\n'));
    const name = 'From an edit to playing, in lqdm9 (320 brushes)';
    return [
      budgetRow(name, median(times), 1000),
      budgetRow(`${name}, the first time`, times[0], 1000),
    ];
  } finally {
    await page.close();
  }
}

/** Milliseconds from the edit. */
interface Round {
  readonly playing: number;
  /** Until the draft light had been baked, while the game ran. */
  readonly lit: number | undefined;
}

function playOnce(page: Page, waitsForLight: boolean): Promise<Round> {
  return page.evaluate(async (waits) => {
    const { editor, compiler, play, views } = (window as unknown as { zfxEditor: Exposed })
      .zfxEditor;
    editor.select([editor.idOf(editor.document.value.entities[0].brushes.at(-1)!)]);
    await views.drawn();

    const start = performance.now();
    if (!editor.move([0, 0, 1])) throw new Error('The edit was refused.');
    await play.start();
    const playing = performance.now() - start;

    const isEdited = compiler.compiled.value?.document === editor.document.value;
    if (play.state.value !== 'playing' || !isEdited)
      throw new Error('The edit is not being played.');
    if (waits) {
      await new Promise((resolve) =>
        compiler.compiled.subscribe((each) => each?.light !== 'unlit' && resolve(each)),
      );
    }
    const lit = waits ? performance.now() - start : undefined;
    play.stop();
    return { playing, lit };
  }, waitsForLight);
}
