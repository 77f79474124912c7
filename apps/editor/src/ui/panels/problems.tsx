import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { useApp } from '../app.js';
import { Icon } from '../widgets/icon.js';
import { VirtualList } from '../widgets/virtual-list.js';
import { useProblems } from './problem-list.js';

export function ProblemsPanel(): JSX.Element {
  const { editor, views, actions } = useApp();
  const problems = useProblems();
  const [active, setActive] = useState(-1);
  if (problems.length === 0) return <p class="empty">No problems.</p>;

  const jump = (index: number): void => {
    const { code, ids } = problems[index];
    const live = ids.filter((id) => editor.item(id));
    setActive(index);
    if (live.length > 0) editor.reveal(live);
    if (code === 'compile/leak') actions.run('compile.leak');
    else if (live.length > 0) views.frame();
  };
  return (
    <VirtualList
      label="Problems"
      role="listbox"
      count={problems.length}
      rowHeight={56}
      active={active}
      onMove={jump}
      onKey={({ key }) => key === 'Enter' && (problems[active]?.fix?.apply(), true)}
      render={(index, id) => {
        const { severity, message, fix } = problems[index];
        const mend = (event: Event): void => {
          event.stopPropagation();
          fix?.apply();
        };
        return (
          <div
            key={index}
            id={id}
            class="entry problem"
            role="option"
            aria-selected={index === active}
            data-help={message}
            onClick={() => jump(index)}
          >
            <span class={severity} role="img" aria-label={severity}>
              <Icon name={severity} />
            </span>
            <p>{message}</p>
            {fix && (
              <button tabIndex={-1} data-tip={fix.label} onClick={mend}>
                Fix
              </button>
            )}
          </div>
        );
      }}
    />
  );
}
