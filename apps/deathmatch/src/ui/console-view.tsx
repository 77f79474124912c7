import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useUi } from './context.js';
import { toggleConsole } from './create-ui.js';
import { Icon } from './parts/icons.js';

export function ConsoleView(): VNode {
  const ui = useUi();
  const { console, input, t } = ui;
  const text = useSignal('');
  const field = useRef<HTMLInputElement>(null);
  const log = useRef<HTMLDivElement>(null);
  const lines = console.lines.value;
  useLayoutEffect(() => field.current!.focus({ preventScroll: true }), []);
  useLayoutEffect(() => void (log.current!.scrollTop = log.current!.scrollHeight), [lines]);

  function onKeyDown(event: KeyboardEvent): void {
    const { key, code } = event;
    const typed = field.current!.value;
    event.stopPropagation();
    if (event.isComposing) return;
    // With text there, a letter that is bound to the console is only a letter.
    if (input.bindings.get('console').includes(code) && !(typed && /^(Key|Digit)/.test(code))) {
      if (!event.repeat) toggleConsole(ui);
    } else if (key === 'Enter') {
      text.value = field.current!.value = '';
      console.submit(typed);
    } else if (key === 'Tab') text.value = console.complete(typed);
    else if (key === 'ArrowUp') text.value = console.recall(-1, typed);
    else if (key === 'ArrowDown') text.value = console.recall(1, typed);
    else if (key === 'PageUp') log.current!.scrollBy(0, -log.current!.clientHeight / 2);
    else if (key === 'PageDown') log.current!.scrollBy(0, log.current!.clientHeight / 2);
    else return;
    event.preventDefault();
  }

  /** A field would join the lines of a pasted file into one. */
  function onPaste(event: ClipboardEvent): void {
    const pasted = event.clipboardData?.getData('text') ?? '';
    if (!pasted.trim().includes('\n')) return;
    event.preventDefault();
    console.submit(pasted);
  }

  return (
    <section class="console" aria-label={t('console.title')}>
      <div ref={log} class="lines" role="log">
        {lines.map(({ id, kind, text }) => (
          <p key={id} class={kind}>
            {text}
          </p>
        ))}
      </div>
      <div class="prompt">
        <Icon name="next" />
        <input
          ref={field}
          type="text"
          aria-label={t('console.title')}
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          value={text.value}
          // On many keyboards the console's key is an accent, which arrives with the next letter.
          onInput={({ currentTarget }) => (text.value = currentTarget.value.replace(/^[`^]/, ''))}
          onKeyDown={onKeyDown}
          onPaste={onPaste}
        />
        <button type="button" aria-label={t('close')} onClick={() => toggleConsole(ui)}>
          <Icon name="close" />
        </button>
      </div>
      <p class="suggestions">{console.suggest(text.value).join('   ')}</p>
    </section>
  );
}
