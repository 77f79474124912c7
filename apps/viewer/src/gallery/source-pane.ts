import { highlight } from 'sugar-high';
import type { BackendName } from '../shared/backends.js';
import { byId, element } from '../shared/dom.js';
import type { SourceFile } from './catalog.js';
import { programOf } from './program.js';

/** Shows a sample's files, one at a time, and copies them. */
export class SourcePane {
  #files: readonly SourceFile[] = [];
  #shown = 0;

  constructor(backend: () => BackendName) {
    byId('copy').addEventListener('click', () => void this.#copy(backend()));
  }

  /** @param files The first is the sample, and the others are its parts. */
  show(files: readonly SourceFile[]): void {
    this.#files = files;
    const tabs = files.map(({ path }, i) => {
      const tab = element('button', path.slice(path.lastIndexOf('/') + 1));
      tab.title = path;
      tab.addEventListener('click', () => this.#choose(i));
      return tab;
    });
    byId('files').replaceChildren(...tabs);
    this.#choose(0);
  }

  #choose(index: number): void {
    this.#shown = index;
    [...byId('files').children].forEach((tab, i) => (tab.ariaPressed = `${i === index}`));
    byId('copy').textContent = 'Copy';
    byId('code').innerHTML = highlight(this.#files[index].text);
    byId('code').parentElement!.scrollTo(0, 0);
  }

  async #copy(backend: BackendName): Promise<void> {
    const { text } = this.#files[this.#shown];
    try {
      await navigator.clipboard.writeText(this.#shown === 0 ? programOf(text, backend) : text);
      byId('copy').textContent = 'Copied';
    } catch {
      // A page that is served over plain HTTP from another machine has no clipboard.
      getSelection()?.selectAllChildren(byId('code'));
      byId('copy').textContent = 'Selected';
    }
  }
}
