import { describeBinding, type Input } from '@zfx/input';
import {
  createMesh,
  createNode,
  createPhongMaterial,
  createText,
  cylinderGeometry,
  roundedBoxGeometry,
  type Mesh,
  type Scene,
  type SceneNode,
} from '@zfx/renderer';

const [CASE, CAP, LIT] = ['#39445a', '#c9d2e2', '#ffa030'];
const letters = (row: string): string => row.replace(/./g, 'Key$& ');
/** Each key is a code, and then its width and its print if those are unusual. */
const KEYBOARD = [
  `Backquote ${'1234567890'.replace(/./g, 'Digit$& ')}Minus Equal Backspace:2:Back`,
  `Tab:1.5 ${letters('QWERTYUIOP')}BracketLeft BracketRight Backslash:1.5`,
  `CapsLock:1.75:Caps ${letters('ASDFGHJKL')}Semicolon Quote Enter:2.25`,
  `ShiftLeft:2.25:Shift ${letters('ZXCVBNM')}Comma Period Slash ArrowUp ShiftRight:1.75:Shift`,
  'ControlLeft:1.75:Ctrl AltLeft:1.5:Alt Space:6.25 AltRight:1.75:Alt ArrowLeft ArrowDown ArrowRight',
];
/** Across, toward the player, width and depth. */
type Place = readonly [number, number, number, number];
const PAD: Readonly<Record<string, Place>> = {
  PadSouth: [2, 0.25, 0.55, 0.55],
  PadEast: [2.6, -0.35, 0.55, 0.55],
  PadWest: [1.4, -0.35, 0.55, 0.55],
  PadNorth: [2, -0.95, 0.55, 0.55],
  PadDown: [-2, 0.15, 0.45, 0.55],
  PadRight: [-1.5, -0.35, 0.55, 0.45],
  PadLeft: [-2.5, -0.35, 0.55, 0.45],
  PadUp: [-2, -0.85, 0.45, 0.55],
  PadSelect: [-0.45, -0.7, 0.55, 0.3],
  PadStart: [0.45, -0.7, 0.55, 0.3],
  PadLeftBumper: [-2, -1.75, 1.6, 0.4],
  PadRightBumper: [2, -1.75, 1.6, 0.4],
  PadLeftTrigger: [-2, -2.35, 1.1, 0.6],
  PadRightTrigger: [2, -2.35, 1.1, 0.6],
};
const MOUSE: Readonly<Record<string, Place>> = {
  MouseLeft: [-0.58, -0.7, 0.7, 1.4],
  MouseRight: [0.58, -0.7, 0.7, 1.4],
  MouseMiddle: [0, -0.7, 0.3, 0.5],
  WheelUp: [0, -1.2, 0.3, 0.35],
  WheelDown: [0, -0.2, 0.3, 0.35],
  MouseForward: [-1.2, 0, 0.2, 0.5],
  MouseBack: [-1.2, 0.6, 0.2, 0.5],
};

/** Models of the devices. @returns A function that makes them show the last poll. */
export function createDesk(scene: Scene, { controls }: Pick<Input, 'controls'>): () => void {
  const desk = createNode(scene, { material: createPhongMaterial({ specular: '#222' }) });
  const caps = new Map<string, Mesh>();
  const slab = (parent: SceneNode, [x, z, width, depth]: Place, color: string): Mesh => {
    const geometry = roundedBoxGeometry(width, 0.5, depth, {
      radius: Math.min(0.2, width / 3, depth / 3),
    });
    return createMesh(parent, { geometry, color, position: [x, color === CAP ? 0.3 : 0, z] });
  };
  const addCaps = (parent: SceneNode, places: Readonly<Record<string, Place>>): void => {
    for (const [name, place] of Object.entries(places)) caps.set(name, slab(parent, place, CAP));
  };

  const keyboard = slab(desk, [-5.4, 2.6, 15.6, 5.6], CASE);
  KEYBOARD.forEach((row, line) => {
    let x = -7.5;
    for (const key of row.split(' ')) {
      const [code, width = '1', text = describeBinding(code)] = key.split(':');
      const cap = slab(keyboard, [x + Number(width) / 2, line - 2, Number(width) - 0.1, 0.9], CAP);
      const print = {
        text,
        size: text.length > 1 ? 0.45 : 0.6,
        unit: 'metres',
        weight: 'bold',
        color: '#141a26',
        anchor: [0.5, 0.5],
      } as const;
      createText(cap, { ...print, position: [0, 0.27, 0] }).setEuler(-Math.PI / 2, 0, 0);
      caps.set(code, cap);
      x += Number(width);
    }
  });
  addCaps(slab(desk, [4.5, 2.9, 2.2, 3.4], CASE), MOUSE);
  const pad = slab(desk, [9.8, 2.6, 6.4, 3], CASE);
  for (const x of [-2.4, 2.4]) slab(pad, [x, 1.6, 1.6, 2], CASE).setEuler(0, x / 10, 0);
  addCaps(pad, PAD);
  const sticks = ['PadLeftStick', 'PadRightStick'].map((name, i) => {
    const well = { geometry: cylinderGeometry(0.62, 0.1), color: '#161c28' };
    const base = createMesh(pad, { ...well, position: [i * 1.6 - 0.8, 0.25, 0.7] });
    const knob = createNode(base);
    caps.set(name, createMesh(knob, { geometry: cylinderGeometry(0.38, 0.3), color: CAP }));
    const [left, right, up, down] = ['Left', 'Right', 'Up', 'Down'].map((way) => name + way);
    return { knob, left, right, up, down };
  });

  const lean = (from: string, to: string): number => controls.value(to) - controls.value(from);
  /** Ticks for which each still glows, so that a tap can be seen. */
  const glow = new Map<string, number>();
  return () => {
    for (const [name, cap] of caps) {
      const ticks = controls.held(name) ? 6 : Math.max(0, (glow.get(name) ?? 0) - 1);
      if (ticks !== glow.get(name)) cap.setColor(ticks > 0 ? LIT : CAP);
      glow.set(name, ticks);
      cap.setScale(1, 1 - 0.6 * controls.value(name), 1);
    }
    for (const { knob, left, right, up, down } of sticks) {
      knob.setPosition(0.4 * lean(left, right), 0.3, 0.4 * lean(up, down));
    }
  };
}
