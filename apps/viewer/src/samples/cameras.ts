import { createInput } from '@zfx/input';
import { createCameraDirector } from '@zfx/movement/cameras';
import { createCamera, type Renderer } from '@zfx/renderer';
import { createCourt } from './cameras/court.js';
import { createGame } from './cameras/game.js';
import { ACTIONS, createShots } from './cameras/shots.js';

/** Cameras: eight ways to watch a game of catch among sculptures, with a blend from each to the next. */
export default function sample(
  renderer: Renderer,
  { canvas, panel, signal }: { canvas: HTMLCanvasElement; panel: HTMLElement; signal: AbortSignal },
): (seconds: number) => void {
  const court = createCourt(renderer);
  const game = createGame(court.scene);
  const input = createInput({ element: canvas, actions: ACTIONS });
  signal.addEventListener('abort', () => input.dispose());
  const shots = createShots(court, game, input);
  let shot = shots[0];
  const director = createCameraDirector(shot.camera);
  const camera = createCamera(court.scene, { near: 0.08 });

  panel.innerHTML = `<div class="row"></div><p></p>
    <label>Blend <input type="range" max="3" step="0.1" value="1.2"> <output></output></label>`;
  const [row, hint, slider, seconds] = panel.querySelectorAll<HTMLInputElement>(':not(label)');
  const buttons = shots.map(({ name }, i) => {
    const button = row.appendChild(document.createElement('button'));
    button.textContent = `${i + 1} ${name}`;
    button.onclick = () => choose(i);
    input.watch(`Digit${i + 1}`, (down) => down && choose(i));
    return button;
  });
  function choose(index: number): void {
    if (shot !== shots[index]) shots[index].enter?.(director);
    shot = shots[index];
    director.switchTo(shot.camera, slider.valueAsNumber);
    buttons.forEach((button, i) => (button.ariaPressed = String(i === index)));
    hint.textContent = shot.hint;
  }
  slider.oninput = () => (seconds.value = `${slider.value} s`);
  seconds.value = `${slider.value} s`;
  choose(0);

  return (dt) => {
    input.poll();
    const motion = input.takeMotion();
    shot.steer?.(motion, canvas.clientHeight);
    game.advance(dt);
    director.update(dt).applyTo(camera);
    game.draw();
    court.scene.update(dt);
    renderer.render(camera);
  };
}
