import type { LivePlan, PlanProblem, VocabularyData } from '@zfx/ai/plans';

/** Milliseconds without typing before a text is tried, so that half a word is not. */
const PAUSE = 250;
const COLOURS = { error: '#f0524a', warning: '#d89614' };
/** The text box lies over a copy of its text, which carries the marks. */
const LAYER =
  'grid-area: 1 / 1; box-sizing: border-box; width: 100%; margin: 0; padding: 6px 8px; border: 0; ' +
  'font: 12px/1.5 monospace; white-space: pre-wrap; overflow-wrap: anywhere; overflow: hidden;';

function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  style = '',
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  made.style.cssText = style;
  made.append(...children);
  return made;
}

/** A text box whose plan is put in force as it is typed, with its mistakes marked in place. */
export function createPlanEditor<Self>(
  name: string,
  text: string,
  plan: LivePlan<Self>,
  words: VocabularyData,
): HTMLElement {
  const marks = element('div', `${LAYER} color: transparent; pointer-events: none; z-index: 1`);
  const box = Object.assign(element('textarea', `${LAYER} resize: none`), {
    value: text,
    spellcheck: false,
    ariaLabel: name,
  });
  // Above the text and of a fixed height, so that it is in view and typing moves nothing.
  const status = element(
    'output',
    'display: block; height: 3em; line-height: 1.5; overflow: auto',
    'In force.',
  );
  const showMarks = (problems: readonly PlanProblem[]): void =>
    marks.replaceChildren(...marked(box.value, problems));
  showMarks([]);

  let timer = 0;
  box.oninput = () => {
    showMarks([]);
    clearTimeout(timer);
    timer = window.setTimeout(() => {
      const isTaken = plan.load(box.value);
      showMarks(plan.problems);
      status.replaceChildren(
        isTaken ? 'In force. ' : 'The last good plan runs on. ',
        ...plan.problems.map(({ severity, line, column, message, suggestion }) =>
          element(
            'span',
            `color: ${COLOURS[severity]}`,
            `Line ${line}, column ${column}: ${message}. ${suggestion} `,
          ),
        ),
      );
    }, PAUSE);
  };

  const layers = element('div', 'display: grid', marks, box);
  const scroller = element('div', 'height: 13rem; overflow: auto; resize: vertical', layers);
  const list = element(
    'details',
    '',
    element('summary', '', 'Its words'),
    element('pre', '', listOf(words)),
  );
  return element(
    'fieldset',
    'display: block; flex: 1 1 20rem; min-width: 0; align-self: start',
    element('legend', '', name),
    status,
    scroller,
    list,
  );
}

function marked(text: string, problems: readonly PlanProblem[]): (Node | string)[] {
  return text
    .split('\n')
    .flatMap((content, index) => {
      const problem = problems.find(({ line }) => line === index + 1);
      if (!problem) return `${content}\n`;
      const [from, colour] = [problem.column - 1, COLOURS[problem.severity]];
      const style = `background: ${colour}30; text-decoration: underline wavy ${colour}`;
      const mark = element(
        'mark',
        `${style}; color: inherit`,
        content.slice(from, from + problem.length) || ' ',
      );
      return [content.slice(0, from), mark, `${content.slice(from + problem.length)}\n`];
    })
    .concat('\n');
}

function listOf({ kinds, facts, actions, activities, messages }: VocabularyData): string {
  return [
    ...Object.keys(activities).map((phrase) => `keep ${phrase}`),
    ...actions,
    ...Object.keys(messages).map((name) => `on ${name}`),
    ...Object.entries(facts).map(
      ([phrase, type]) => `${phrase} (${type === 'flag' ? 'yes or no' : type})`,
    ),
    ...Object.entries(kinds).map(([name, members]) => `{${name}}: ${members.join(', ')}`),
  ].join('\n');
}
