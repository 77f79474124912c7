import { batch } from '@preact/signals';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { useApp } from '../app.js';
import { VirtualList } from '../widgets/virtual-list.js';

export function HistoryPanel(): JSX.Element {
  const { editor } = useApp();
  const inputs = [editor.history.value, editor.dragging.value || editor.document.value];
  const { done, undone } = useMemo(() => editor.steps(), inputs);
  const goTo = (index: number): void =>
    batch(() => {
      for (let at = done.length; at > index; at--) editor.undo();
      for (let at = done.length; at < index; at++) editor.redo();
    });
  return (
    <VirtualList
      label="History"
      role="listbox"
      count={1 + done.length + undone.length}
      rowHeight={24}
      active={done.length}
      onMove={goTo}
      render={(index, id) => (
        <div
          key={index}
          id={id}
          class={index > done.length ? 'entry faint' : 'entry'}
          role="option"
          aria-selected={index === done.length}
          onClick={() => goTo(index)}
        >
          <span>
            {index === 0 ? 'As opened' : (done[index - 1] ?? undone[index - 1 - done.length])}
          </span>
        </div>
      )}
    />
  );
}
