import { collectErrors, type Browser, type Page } from '@zfx/test-browser';
import { median } from '../../measure.js';
import { budgetRow, PATIENCE, type Exposed } from './page.js';
import type { Result } from '../../result.js';

const MAP = { name: 'e2m4.map', brushes: 5292 };
const OPENS = 5;
/** Small, as a software GPU would otherwise take the cores that are being measured. */
const VIEWPORT = { width: 960, height: 540 };
/** Of the 3D view's pixels. The level covers several times as many, and the empty grid none. */
const LEAST_COVERED = 0.02;

interface FirstPicture {
  /** Milliseconds from the start of navigation. */
  readonly time: number;
  readonly brushes: number;
  readonly covered: number;
}

export interface Opened {
  readonly page: Page;
  readonly errors: readonly string[];
  readonly firstPicture: number;
  /** The same, until it has been drawn with its textures. */
  readonly textured: number;
}

declare const opening: { picture: Promise<FirstPicture>; ready: Promise<number> };

/** Runs before the page's own scripts. */
function watchOpening(): void {
  localStorage.setItem('zfx-editor/preferences/1/guide', 'false');
  const describe = ({ editor, views }: Exposed): FirstPicture => {
    const time = performance.now();
    const { width, height } = views.all.perspective;
    const copy = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!;
    copy.drawImage(document.querySelector<HTMLCanvasElement>('#views canvas')!, 0, 0);
    const { data } = copy.getImageData(0, 0, width, height);
    const bright = data.filter((_, i) => i % 4 === 0 && Math.min(data[i], data[i + 1]) > 90);
    const brushes = [...editor.items()].filter(({ kind }) => kind === 'brush').length;
    return { time, brushes, covered: bright.length / (width * height) };
  };
  const picture = new Promise((resolve) => {
    const set = (app: Exposed): void => {
      Object.defineProperty(window, 'zfxEditor', { value: app });
      const look = (): void => void app.views.drawn().then(() => resolve(describe(app)));
      app.editor.opened.subscribe((count) => count > 0 && queueMicrotask(look));
    };
    Object.defineProperty(window, 'zfxEditor', { set, configurable: true });
  });
  const ready = new Promise((resolve) => {
    const check = (): unknown =>
      document.body.dataset.state !== 'loading' && resolve(performance.now());
    new MutationObserver(check).observe(document, {
      subtree: true,
      attributeFilter: ['data-state'],
    });
  });
  Object.assign(window, { opening: { picture, ready } });
}

/** In a new profile. The first picture is checked to show the level. */
export async function openLargeMap(browser: Browser, editorUrl: string): Promise<Opened> {
  const page = await browser.newPage({ viewport: VIEWPORT });
  page.setDefaultTimeout(PATIENCE);
  const errors = collectErrors(page);
  await page.addInitScript(watchOpening);
  await page.goto(`${editorUrl}?expose&backend=webgl2&open=${MAP.name}`, { waitUntil: 'commit' });
  const textured = await page.evaluate(() => opening.ready);
  const { time, brushes, covered } = await page.evaluate(() =>
    Promise.race([opening.picture, Promise.reject(new Error('The level was not opened.'))]),
  );
  if (brushes !== MAP.brushes || covered < LEAST_COVERED)
    throw new Error(`The first picture, of ${brushes} brushes, covers ${covered} of its view.`);
  if (errors.length > 0) throw new Error(errors.join('\n'));
  return { page, errors, firstPicture: time, textured };
}

/** By the clock, from navigation until the frame with every brush and entity has been submitted. */
export async function openingRow(browser: Browser, editorUrl: string): Promise<Result> {
  const times: number[] = [];
  while (times.length < OPENS) {
    const { page, firstPicture, textured } = await openLargeMap(browser, editorUrl);
    await page.close();
    times.push(firstPicture);
    console.error(
      `First picture at ${firstPicture.toFixed(0)} ms, textured at ${textured.toFixed(0)}.`,
    );
  }
  return budgetRow('Editor: e2m4 to its first picture', median(times), 2000);
}
