import { batch, signal } from '@preact/signals';
import type { MenuEntry } from '../actions/menus.js';
import type { Notice, Question } from '../files/index.js';
import type { Point } from '../views/types.js';
import { preference } from './storage.js';

export type UpperTab = 'object' | 'face' | 'problems' | 'statistics' | 'history';
export type LowerTab = 'textures' | 'entities' | 'outliner' | 'prefabs';

export type FormValue = string | number | [number, number, number];

export interface FormField<Value = FormValue> {
  readonly label: string;
  readonly value: Value;
  readonly choices?: readonly (readonly [value: string, title: string])[];
}

export interface Form<Values = Record<string, FormValue>> {
  readonly title: string;
  readonly text?: string;
  /** On its button. */
  readonly verb: string;
  readonly fields: { readonly [Name in keyof Values]: FormField<Values[Name]> };
  /** Whether the views show the result while it is typed. */
  readonly previews?: boolean;
  /** Returns false if the editor refused, and then the form stays open. */
  apply(values: Values): unknown;
}

export type Dialog =
  | { readonly kind: 'palette' | 'shortcuts' | 'recovery' }
  | { readonly kind: 'form'; readonly form: Form }
  | { readonly kind: 'question'; readonly question: Question; answer(choice?: number): void };

export interface ContextMenu {
  readonly x: number;
  readonly y: number;
  readonly entries: readonly MenuEntry[];
}

/** Milliseconds for which good news stays. Bad news stays until it is dismissed. */
const NOTICE_TIME = 4000;
const MAX_NOTICES = 4;

/** What is open and shown around the views. */
export class Shell {
  /** Whether the page has had its first picture, which the panels wait for. */
  readonly isUp = signal(false);
  /** The first is shown, and the others wait. */
  readonly dialogs = signal<readonly Dialog[]>([]);
  readonly notices = signal<readonly Notice[]>([]);
  readonly contextMenu = signal<ContextMenu | undefined>(undefined);
  readonly upperTab = signal<UpperTab>('object');
  readonly lowerTab = signal<LowerTab>('textures');
  readonly showsPanels = preference('panels', true);
  readonly showsGuide = preference('guide', true);
  /** Unasked, the guide keeps away from levels that are well under way. */
  readonly guideWasAsked = signal(false);
  /** Pixels. */
  readonly panelWidth = preference('panel-width', 300);
  /** The upper panel's share of the height. */
  readonly panelSplit = preference('panel-split', 0.5);

  /** Ids, the latest first. The palette lists these at its top. */
  recentActions: readonly string[] = [];

  /** Where in the level files were dropped, while they are being read. */
  dropPoint: Point | undefined;

  open(dialog: Dialog): void {
    this.dialogs.value = [...this.dialogs.peek(), dialog];
  }

  close(dialog: Dialog): void {
    this.dialogs.value = this.dialogs.peek().filter((each) => each !== dialog);
  }

  form<Values extends Record<string, FormValue>>(form: Form<Values>): void {
    this.open({ kind: 'form', form });
  }

  /** Asks for one name. */
  name(title: string, value: string, apply: (name: string) => unknown): void {
    const fields = { name: { label: 'Name', value } };
    this.form({ title, verb: 'OK', fields, apply: ({ name }) => apply(name) });
  }

  show(tabs: { upper?: UpperTab; lower?: LowerTab }): void {
    batch(() => {
      this.showsPanels.value = true;
      if (tabs.upper) this.upperTab.value = tabs.upper;
      if (tabs.lower) this.lowerTab.value = tabs.lower;
    });
  }

  readonly ask = (question: Question): Promise<number | undefined> =>
    new Promise((answer) => this.open({ kind: 'question', question, answer }));

  readonly notify = (notice: Notice): void => {
    const others = this.notices
      .peek()
      .filter(({ title, text }) => title !== notice.title || text !== notice.text);
    this.notices.value = [...others, notice].slice(-MAX_NOTICES);
    if (notice.kind === 'info') setTimeout(() => this.dismiss(notice), NOTICE_TIME);
  };

  dismiss(notice: Notice): void {
    this.notices.value = this.notices.peek().filter((each) => each !== notice);
  }
}
