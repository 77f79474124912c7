/** CSS pixels that the stick's knob travels. */
export const STICK_TRAVEL = 48;

export const STYLE = `
:host {
  position: absolute;
  overflow: hidden;
  pointer-events: none;
  user-select: none;
  -webkit-user-select: none;
  -webkit-touch-callout: none;
  -webkit-tap-highlight-color: transparent;
  font: 600 12px/1.1 system-ui, sans-serif;
  color: var(--zfx-touch-color, #fff);
}
:host([hidden]), [hidden] { display: none !important; }
.safe {
  position: absolute;
  inset: env(safe-area-inset-top) env(safe-area-inset-right) env(safe-area-inset-bottom) env(safe-area-inset-left);
}
[part] {
  position: absolute;
  box-sizing: border-box;
  border-radius: 50%;
  border: 1.5px solid color-mix(in srgb, currentColor 55%, transparent);
  background: radial-gradient(circle at 50% 30%, #fff2, #0000 70%), #10141c66;
  box-shadow: 0 0 0 1px #0003, 0 2px 10px #0004;
  transition: background-color 90ms, opacity 150ms, scale 90ms;
}
[part~='stick'] { width: 124px; height: 124px; margin: -62px; opacity: 0.7; }
[part~='stick']::before {
  content: '';
  position: absolute;
  inset: 7px;
  border-radius: 50%;
  background: repeating-conic-gradient(from -7deg, currentColor 0 14deg, #0000 0 90deg);
  mask: radial-gradient(closest-side, #0000 calc(100% - 3.5px), #000 calc(100% - 2.5px));
  opacity: 0.7;
}
[part~='knob'] {
  inset: calc(50% - 27px);
  background-color: color-mix(in srgb, currentColor 55%, transparent);
}
[part~='button'] {
  display: grid;
  place-content: center;
  text-align: center;
  text-transform: uppercase;
  letter-spacing: 0.04em;
  text-shadow: 0 1px 2px #0009;
  pointer-events: auto;
  touch-action: none;
}
/* A thumb is wider than it looks. */
[part~='button']::before { content: ''; position: absolute; inset: -7px; border-radius: 50%; }
[part~='stick'][part~='down'] { opacity: 1; }
[part~='button'][part~='down'] { scale: 0.93; }
[part~='button'][part~='down'], [part~='down'] > [part~='knob'] {
  border-color: currentColor;
  background-color: var(--zfx-touch-accent, #f0a23cd0);
}`;
