import type { Browser, Page } from '@zfx/test-browser';
import { median } from '../../measure.js';
import type { Result } from '../../result.js';
import { openLargeMap } from './opening.js';
import { budgetRow, type Exposed } from './page.js';

/** Each round is a click, a drag of so many moves, and an undo. */
const ROUNDS = 7;
const STEPS = 2;
/** Pixels that each step of a drag moves: several cells of the grid. */
const STRIDE = 14;

/** Milliseconds: past every delay with which the editor follows an edit. */
const REST = 500;

declare const zfxEditor: Exposed;

interface Place {
  readonly x: number;
  readonly y: number;
  readonly id: number;
}

/** Stands at the item with the richest view. @returns Pixels that show different brushes. */
function standInLevel(): Place[] {
  const { editor, views } = zfxEditor;
  const view = views.all.perspective;
  const { left, top } = document.querySelector('[data-view=perspective]')!.getBoundingClientRect();
  const lookFrom = (origin: readonly number[]): Place[] => {
    views.frame([-512, 512].flatMap((reach) => origin.map((value) => value + reach)));
    views.setViewpoint([origin[0], origin[1], origin[2] + 40], [1, 1, -0.3]);
    const found = new Map<number, Place>();
    for (let y = view.height - 20; y > view.height / 2; y -= 15) {
      for (let x = 20; x < view.width / 2; x += 15) {
        const hit = view.pick(x, y, { anything: true });
        const isOnPane = document.elementFromPoint(left + x, top + y)?.matches('[data-view]');
        if (hit?.kind === 'brush' && isOnPane && !found.has(hit.id))
          found.set(hit.id, { x: left + x, y: top + y, id: hit.id });
      }
    }
    // Those of the group that has the most.
    const places = [...found.values()];
    const siblings = ({ id }: Place): Place[] =>
      places.filter((other) => editor.parentOf(other.id) === editor.parentOf(id));
    return places.map(siblings).sort((a, b) => b.length - a.length)[0] ?? [];
  };
  const [best] = [...editor.items()]
    .filter(({ id, role }) => role === 'point' && editor.labelOf(id).startsWith('item_'))
    .slice(0, 16)
    .map(({ id }) => editor.verticesOf(id)[0])
    .map((origin) => ({ origin, count: lookFrom(origin).length }))
    .sort((a, b) => b.count - a.count);
  const places = lookFrom(best.origin);
  // The map is built of groups. This one is opened, so that a click takes one brush.
  let group = editor.parentOf(places[0].id);
  while (group !== undefined && editor.item(group)?.role !== 'group')
    group = editor.parentOf(group);
  if (group !== undefined) editor.enterGroup(group);
  return places.filter(({ id }) => editor.targetOf(id) === id);
}

interface Cost {
  readonly own: number;
  /** With all else until the page has rested: the problem list, autosave, the compile's start. */
  readonly withLater: number;
}

/** The panels follow in the same frame as the views, or in the next. */
const SHOWN = 'zfxEditor.views.drawn().then(() => new Promise(requestAnimationFrame))';

/** A software GPU takes a second for such a frame, and would hold back those of the next edit. */
async function rest(milliseconds: number): Promise<void> {
  const pause = (time: number): Promise<void> => new Promise((end) => setTimeout(end, time));
  await pause(milliseconds);
  await zfxEditor.views.settled();
  const gl = document.querySelector<HTMLCanvasElement>('#views canvas')!.getContext('webgl2')!;
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0)!;
  gl.flush();
  while (gl.getSyncParameter(fence, gl.SYNC_STATUS) !== gl.SIGNALED) await pause(100);
  gl.deleteSync(fence);
}

/** By real mouse and key events. Each figure is checked to be of an edit that took place. */
async function edit(page: Page): Promise<Record<string, Cost[]>> {
  const devTools = await page.context().newCDPSession(page);
  await devTools.send('Performance.enable', { timeDomain: 'threadTicks' });
  const cpu = async (): Promise<number> => {
    const { metrics } = await devTools.send('Performance.getMetrics');
    return metrics.find(({ name }) => name === 'ThreadTime')!.value * 1000;
  };
  const costs: Record<string, Cost[]> = { Picking: [], 'A step of a drag': [], Undo: [] };
  // Playwright's own mouse runs scripts in the page, which would be counted.
  const mouse = async (
    type: 'Pressed' | 'Moved' | 'Released',
    x: number,
    y: number,
  ): Promise<void> => {
    const buttons = type === 'Released' ? 0 : 1;
    await devTools.send('Input.dispatchMouseEvent', {
      type: `mouse${type}`,
      x,
      y,
      button: 'left',
      buttons,
      clickCount: 1,
    });
  };
  const measure = async (name: string, act: () => Promise<void>): Promise<void> => {
    const before = await cpu();
    await act();
    await devTools.send('Runtime.evaluate', { expression: SHOWN, awaitPromise: true });
    const own = (await cpu()) - before;
    await page.evaluate(rest, REST);
    costs[name].push({ own, withLater: (await cpu()) - before });
  };
  const places = await page.evaluate(standInLevel);
  if (places.length < 2) throw new Error('Too few brushes are in view.');
  for (let round = 0; round < ROUNDS; round++) {
    const { x, y, id } = places[round % places.length];
    const placeOf = (): Promise<string> =>
      page.evaluate((brush) => zfxEditor.editor.verticesOf(brush).join(), id);
    await page.mouse.move(x, y);
    await page.evaluate(rest, REST);
    await measure('Picking', async () => {
      await mouse('Pressed', x, y);
      await mouse('Released', x, y);
    });
    if (!(await page.evaluate((brush) => zfxEditor.editor.selection.value.objects.has(brush), id)))
      throw new Error('A click did not select its brush.');

    const original = await placeOf();
    let last = original;
    await mouse('Pressed', x, y);
    for (let step = 1; step <= STEPS; step++) {
      await measure('A step of a drag', () => mouse('Moved', x + step * STRIDE, y));
      const now = await placeOf();
      // A step that snaps to where the brush already was is cheap, and does not count.
      if (now === last) costs['A step of a drag'].pop();
      last = now;
    }
    await mouse('Released', x + STEPS * STRIDE, y);
    await page.evaluate(rest, REST);
    if (last === original) continue;
    await page.keyboard.down('Control');
    await page.evaluate(SHOWN);
    await measure('Undo', () => page.keyboard.press('z'));
    await page.keyboard.up('Control');
    if ((await placeOf()) !== original) throw new Error('Undo did not put the brush back.');
  }
  return costs;
}

/**
 * All the CPU time of the page's main thread: the events, the edit, the panels, layout, and the
 * submission of all four views.
 */
export async function editingRows(browser: Browser, editorUrl: string): Promise<Result[]> {
  const { page, errors } = await openLargeMap(browser, editorUrl);
  const costs = await edit(page);
  await page.close();
  if (errors.length > 0) throw new Error(errors.join('\n'));
  return Object.entries(costs).map(([name, each]) => {
    if (each.length === 0) throw new Error(`${name} was never measured.`);
    const own = each.map((cost) => cost.own);
    const later = median(each.map((cost) => cost.withLater)).toFixed(1);
    const all = own.map((cost) => cost.toFixed(1)).join(' ');
    console.error(`${name}: ${all} ms. With the work that follows it, ${later} ms.`);
    return budgetRow(`Editor: ${name.toLowerCase()} in e2m4, CPU`, median(own), 16);
  });
}
