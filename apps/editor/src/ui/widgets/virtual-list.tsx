import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';

interface VirtualListProps {
  label: string;
  role: 'tree' | 'listbox';
  count: number;
  /** Pixels. */
  rowHeight: number;
  /** Pixels. With it, the items form a grid of as many columns as fit. */
  minWidth?: number;
  /** The item that the keys act on. It is scrolled into view when it changes. */
  active: number;
  multiple?: boolean;
  /** The item's element must have this id. */
  render: (index: number, id: string) => ComponentChildren;
  onMove: (index: number, event: KeyboardEvent) => void;
  /** Returns whether it took the key. */
  onKey?: (event: KeyboardEvent) => boolean;
}

const SPARE_ROWS = 2;

/** Makes elements only for what is in sight, so that its length costs nothing. */
export function VirtualList(props: VirtualListProps): JSX.Element {
  const { label, role, count, rowHeight, minWidth, active, render } = props;
  const element = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState({ width: 0, height: 0 });
  const [top, setTop] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => setSize(contentRect));
    observer.observe(element.current!);
    return () => observer.disconnect();
  }, []);

  const columns = minWidth ? Math.max(1, Math.floor(size.width / minWidth)) : 1;
  const rows = Math.ceil(count / columns);
  const inSight = Math.ceil(size.height / rowHeight);
  useEffect(() => {
    const list = element.current!;
    const at = Math.floor(active / columns) * rowHeight;
    if (active < 0 || size.height === 0) return;
    if (at < list.scrollTop) list.scrollTop = at;
    else list.scrollTop = Math.max(list.scrollTop, at + rowHeight - size.height);
  }, [active, columns, size.height === 0]);

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.target !== element.current || event.ctrlKey || event.metaKey || event.altKey) return;
    const page = Math.max(1, inSight - 1) * columns;
    const steps: Record<string, number | undefined> = {
      ArrowDown: columns,
      ArrowUp: -columns,
      ...(minWidth && { ArrowRight: 1, ArrowLeft: -1 }),
      PageDown: page,
      PageUp: -page,
      Home: -count,
      End: count,
    };
    const step = steps[event.key];
    if (step === undefined && !props.onKey?.(event)) return;
    event.preventDefault();
    event.stopPropagation();
    if (step !== undefined && count > 0) {
      props.onMove(Math.min(count - 1, Math.max(0, active + step)), event);
    }
  };

  const firstRow = Math.max(0, Math.min(top, rows - inSight) - SPARE_ROWS);
  const first = firstRow * columns;
  const end = Math.min(count, first + (inSight + 2 * SPARE_ROWS + 1) * columns);
  const idOf = (index: number): string => `${label.replace(/\W/g, '-')}-${index}`;
  const style = {
    transform: `translateY(${firstRow * rowHeight}px)`,
    gridTemplateColumns: `repeat(${columns}, minmax(0, 1fr))`,
    gridAutoRows: `${rowHeight}px`,
  };
  return (
    <div
      ref={element}
      class={minWidth ? 'virtual grid' : 'virtual'}
      role={role}
      aria-label={label}
      aria-multiselectable={props.multiple}
      aria-activedescendant={active >= first && active < end ? idOf(active) : undefined}
      tabIndex={0}
      onScroll={({ currentTarget }) => setTop(Math.floor(currentTarget.scrollTop / rowHeight))}
      onKeyDown={onKeyDown}
    >
      <div role="none" style={{ height: `${rows * rowHeight}px` }}>
        <div role="none" class="virtual-items" style={style}>
          {Array.from({ length: end - first }, (_, at) => render(first + at, idOf(first + at)))}
        </div>
      </div>
    </div>
  );
}
