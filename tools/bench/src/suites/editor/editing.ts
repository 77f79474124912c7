import { collectErrors, type Browser, type Page } from '@zfx/test-browser';
import { median } from '../../measure.js';
import { costResult, type Result } from '../../result.js';

const MAP = 'e2m4.map';
const PATIENCE = 600_000;
/** Small, as a software GPU would otherwise take the cores that are being measured. */
const VIEWPORT = { width: 960, height: 540 };
/** Pixels that each step of a drag moves: several cells of the grid. */
const STRIDE = 14;

export interface Rounds {
  readonly opens: number;
  /** Each is a click, a drag of `steps` moves, and an undo. */
  readonly edits: number;
  readonly steps: number;
}

/** What is used of the page's `zfxEditor`. */
interface Exposed {
  readonly editor: {
    readonly selection: { readonly value: { objects: ReadonlySet<number> } };
    items(): Iterable<{ role?: string; id: number }>;
    verticesOf(id: number): readonly number[][];
    targetOf(id: number): number | undefined;
    parentOf(id: number): number | undefined;
    labelOf(id: number): string;
    item(id: number): { role?: string } | undefined;
    enterGroup(id: number): void;
  };
  readonly views: {
    readonly all: {
      perspective: {
        width: number;
        height: number;
        pick(x: number, y: number, options: object): { kind: string; id: number } | undefined;
      };
    };
    setViewpoint(position: number[], forward: number[]): void;
    frame(box: number[]): void;
    settled(): Promise<void>;
  };
}

declare const zfxEditor: Exposed;

interface Session {
  readonly page: Page;
  readonly errors: readonly string[];
  /** Milliseconds from the start of navigation. */
  readonly firstPicture: number;
  /** Milliseconds for which the page's main thread has run. */
  readonly cpu: () => Promise<number>;
}

async function open(browser: Browser, editorUrl: string): Promise<Session> {
  const page = await browser.newPage({ viewport: VIEWPORT });
  page.setDefaultTimeout(PATIENCE);
  const errors = collectErrors(page);
  const devTools = await page.context().newCDPSession(page);
  await devTools.send('Performance.enable', { timeDomain: 'threadTicks' });
  await page.addInitScript(() => {
    localStorage.setItem('zfx-editor/preferences/1/guide', 'false');
    new MutationObserver(() => {
      if (document.body.dataset.state === 'ready') performance.mark('ready');
    }).observe(document, { subtree: true, attributeFilter: ['data-state'] });
  });
  await page.goto(`${editorUrl}?expose&backend=webgl2&open=${MAP}`);
  await page.waitForSelector('body:not([data-state="loading"])');
  const firstPicture = await page.evaluate(
    () => performance.getEntriesByName('ready')[0].startTime,
  );
  const cpu = async (): Promise<number> => {
    const { metrics } = await devTools.send('Performance.getMetrics');
    return metrics.find(({ name }) => name === 'ThreadTime')!.value * 1000;
  };
  return { page, errors, firstPicture, cpu };
}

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

/** By real mouse and key events. Each figure is checked to be of an edit that took place. */
async function edit({ page, cpu }: Session, rounds: Rounds): Promise<Record<string, number[]>> {
  const costs: Record<string, number[]> = { Picking: [], 'A step of a drag': [], Undo: [] };
  const settle = (): Promise<void> =>
    page.evaluate(async () => {
      await zfxEditor.views.settled();
      // The panels follow in the same frame, or in the next.
      await new Promise(requestAnimationFrame);
    });
  const measure = async (name: string, act: () => Promise<void>): Promise<void> => {
    const before = await cpu();
    await act();
    await settle();
    costs[name].push((await cpu()) - before);
  };
  const places = await page.evaluate(standInLevel);
  if (places.length < 2) throw new Error('Too few brushes are in view.');
  for (let round = 0; round < rounds.edits; round++) {
    const { x, y, id } = places[round % places.length];
    const placeOf = (): Promise<string> =>
      page.evaluate((brush) => zfxEditor.editor.verticesOf(brush).join(), id);
    await page.mouse.move(x, y);
    await settle();
    await measure('Picking', () => page.mouse.click(x, y));
    if (!(await page.evaluate((brush) => zfxEditor.editor.selection.value.objects.has(brush), id)))
      throw new Error('A click did not select its brush.');

    const original = await placeOf();
    let last = original;
    await page.mouse.down();
    for (let step = 1; step <= rounds.steps; step++) {
      await measure('A step of a drag', () => page.mouse.move(x + step * STRIDE, y));
      const now = await placeOf();
      // A step that snaps to where the brush already was is cheap, and does not count.
      if (now === last) costs['A step of a drag'].pop();
      last = now;
    }
    await page.mouse.up();
    await settle();
    if (last === original) continue;
    await measure('Undo', () => page.keyboard.press('Control+z'));
    if ((await placeOf()) !== original) throw new Error('Undo did not put the brush back.');
  }
  return costs;
}

/**
 * Opening is by the clock, from navigation until the first frame has been submitted, in a new
 * profile. The rest is all the CPU time of the page's main thread: the events, the edit, the
 * panels, layout, and the submission of all four views.
 * @param editorUrl The built editor, with LibreQuake's folder served as `../files/`.
 */
export async function editingRows(
  browser: Browser,
  editorUrl: string,
  rounds: Rounds = { opens: 3, edits: 12, steps: 4 },
): Promise<Result[]> {
  const row = (name: string, ours: number, peer: number): Result =>
    costResult({ name, unit: 'ms', ours, peer, peerName: 'budget', target: 1 });
  const opens: number[] = [];
  let costs: Record<string, number[]> = {};
  while (opens.length < rounds.opens) {
    const session = await open(browser, editorUrl);
    opens.push(session.firstPicture);
    const spent = (await session.cpu()).toFixed(0);
    console.error(`Opened in ${session.firstPicture.toFixed(0)} ms, with ${spent} ms of CPU.`);
    if (opens.length === rounds.opens) costs = await edit(session, rounds);
    if (session.errors.length > 0) throw new Error(session.errors.join('\n'));
    await session.page.close();
  }
  return [
    row('Editor: e2m4 to its first picture', median(opens), 2000),
    ...Object.entries(costs).map(([name, each]) => {
      if (each.length === 0) throw new Error(`${name} was never measured.`);
      console.error(`${name}: ${each.map((cost) => cost.toFixed(1)).join(' ')} ms.`);
      return row(`Editor: ${name.toLowerCase()} in e2m4, CPU`, median(each), 16);
    }),
  ];
}
