import type { VNode } from 'preact';

/** Filled shapes on a square of 24, all of straight cuts. */
const SHAPES = {
  heat: 'M12 1l2 5 5 6 1 5-4 6H8l-4-6 1-5 3-4 1 3 3-4zM12 13l-3 5 2 3h2l2-3z',
  plate: 'M12 1l9 3v9l-3 6-6 4-6-4-3-6V4zM12 4.5L6 6.5v6l2 4.5 4 2.5z',
  cell: 'M9 1h6v2h1l2 2v16l-2 2H8l-2-2V5l2-2h1zM12 7l-3 6 3 6 3-6z',
  bolt: 'M24 12l-7-5-9 5 9 5zM1 11h6v2H1zM3 6.5h8l-2.5 2H3zM3 15.5h5.5l2.5 2H3z',
  beam: 'M0 11h11l4-1.5-1.5-5L17 8l2-7 1.5 8L24 12l-3.5 3L19 23l-2-7-3.5 3.5 1.5-5-4-1.5H0zM2 7.5h8V9H2zM2 15h8v1.5H2z',
  overdrive: 'M15 0L4 14h6l-2 10L20 9h-7z',
  frost:
    'M11 1h2v3l2-1.5 1.2 1.6L13 6.5v3.8l3.3-1.9.5-4 2 .3-.3 2.4 2.5-1.5 1 1.8-2.5 1.4 2.3 1-.8 1.9-3.7-1.6L14 12l3.3 1.9 3.7-1.6.8 1.9-2.3 1 2.5 1.4-1 1.8-2.5-1.5.3 2.4-2 .3-.5-4-3.3-1.9v3.8l3.2 2.4-1.2 1.6-2-1.5v3h-2v-3l-2 1.5-1.2-1.6 3.2-2.4v-3.8l-3.3 1.9-.5 4-2-.3.3-2.4L3 18.4l-1-1.8 2.5-1.4-2.3-1 .8-1.9 3.7 1.6L10 12l-3.3-1.9L3 11.7l-.8-1.9 2.3-1L2 7.4l1-1.8 2.5 1.5-.3-2.4 2-.3.5 4 3.3 1.9V6.5L7.8 4.1 9 2.5 11 4z',
  warning: 'M12 2l11 20H1zM11 9v7h2V9zM11 17.5v2h2v-2z',
  play: 'M6 3l15 9-15 9z',
  next: 'M8 4l2-2 10 10-10 10-2-2 8-8z',
  previous: 'M16 4l-2-2L4 12l10 10 2-2-8-8z',
  jump: 'M12 3l9 9-2 2-7-7-7 7-2-2zM5 18h14v3H5z',
  crouch: 'M12 16l9-9-2-2-7 7-7-7-2 2zM5 18h14v3H5z',
  swap: 'M16 2l6 5-6 5V8.5H3v-3h13zM8 12l-6 5 6 5v-3.5h13v-3H8z',
  use: 'M12 1l11 11-11 11L1 12zM12 4.5L4.5 12l7.5 7.5 7.5-7.5zM12 8l4 4-4 4-4-4z',
  menu: 'M3 4h18v3H3zM3 10.5h18v3H3zM3 17h18v3H3z',
  scores: 'M9 4h6v17H9zM2 10h6v11H2zM16 14h6v7h-6z',
  chat: 'M4 3h16l2 2v10l-2 2h-9l-5 5v-5H4l-2-2V5z',
  crown: 'M2 6l5 5 5-8 5 8 5-5-2 14H4z',
  close: 'M5 3l7 7 7-7 2 2-7 7 7 7-2 2-7-7-7 7-2-2 7-7-7-7z',
} as const;

export type IconName = keyof typeof SHAPES;

/** With no `label` it is decoration. */
export function Icon({ name, label }: { name: IconName; label?: string }): VNode {
  return (
    <svg
      class={`icon ${name}`}
      viewBox="0 0 24 24"
      width="24"
      height="24"
      role={label ? 'img' : 'presentation'}
      aria-label={label}
    >
      <path d={SHAPES[name]} fill="currentColor" fill-rule="evenodd" />
    </svg>
  );
}

/** The game's name, a letter to a path, each 60 by 90. */
const LETTERS = [
  'M16 0h44v20H26l-6 6v38l6 6h34v20H16L0 74V16z',
  'M16 0h28l16 16v58L44 90H16L0 74V16zM30 20L18 45l12 25 12-25z',
  'M0 0h20v70h34v20H0z',
  'M0 0h42l18 18v54L42 90H0zM20 20v50h14l6-6V26l-6-6z',
  'M16 0h44v19H24l-4 4v8l4 4h22l14 14v25L44 90H0V71h36l4-4v-9l-4-4H14L0 40V16z',
  'M0 0h19l22 46V0h19v90H41L19 44v46H0z',
  'M18 0h24l18 18v72H40V64H20v26H0V18zM26 20l-6 6v20h20V26l-6-6z',
  'M0 0h44l16 16v30L44 62H20v28H0zM20 19v24h15l5-5V24l-5-5z',
];
const PLACES = [0, 66, 134, 194, 262, 330, 398, 466];

/** Icicles under the cold half: where each hangs from, its width and its length. */
const ICICLES = [
  [18, 9, 20],
  [30, 6, 10],
  [46, 10, 28],
  [86, 8, 14],
  [97, 9, 23],
  [137, 10, 18],
  [156, 6, 9],
  [172, 9, 25],
  [198, 9, 13],
  [220, 7, 8],
]
  .map(([x, width, length]) => `M${x} 89h${width}l${-width / 2} ${length}z`)
  .join('');

export function Logo({ title }: { title: string }): VNode {
  const stops = (...colors: string[]): VNode[] =>
    colors.map((color, i) => <stop key={i} offset={[0, 0.48, 0.5, 1][i]} stop-color={color} />);
  const slant = { gradientUnits: 'userSpaceOnUse', x1: 0, y1: 0, x2: 0, y2: 90 } as const;
  return (
    <svg class="logo" viewBox="-14 0 542 118" role="img" aria-label={title}>
      <linearGradient id="cold" {...slant}>
        {stops('#ffffff', '#d3f6ff', '#8fdff7', '#58bfee')}
      </linearGradient>
      <linearGradient id="warm" {...slant}>
        {stops('#ffeab8', '#ffc35c', '#ffa233', '#f46f1b')}
      </linearGradient>
      <g transform="skewX(-7)" fill-rule="evenodd">
        <path d={ICICLES} fill="#58bfee" />
        {LETTERS.map((d, i) => (
          <path
            key={d}
            d={d}
            transform={`translate(${PLACES[i]})`}
            fill={i < 4 ? 'url(#cold)' : 'url(#warm)'}
          />
        ))}
      </g>
    </svg>
  );
}
