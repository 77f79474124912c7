import { createLivePlan, createMind } from '@zfx/ai/plans';
import { createCameraDirector, createFixedCamera } from '@zfx/movement/cameras';
import { createCamera, createScene, type Renderer } from '@zfx/renderer';
import { Courtyard } from './guards/courtyard.js';
import directorText from './guards/director.plan?raw';
import { createPlanEditor } from './guards/editor.js';
import guardText from './guards/guard.plan?raw';
import { Music } from './guards/music.js';
import { createScenery } from './guards/scenery.js';
import { directorWords, guardWords, type Director } from './guards/vocabularies.js';

const TICK = 1 / 60;

/** Guards: edit their plan below as they walk. A second plan works the camera and the music. */
export default function sample(
  renderer: Renderer,
  { panel, signal }: { panel: HTMLElement; signal: AbortSignal },
): (seconds: number) => void {
  const courtyard = new Courtyard();
  const guardPlan = createLivePlan(guardText, guardWords);
  for (const post of [0, 2, 4]) {
    const profile = post === 4 ? 'sleepy' : undefined;
    courtyard.addGuard(post, (guard) => createMind(guardPlan, guard, { seed: post, profile }));
  }

  const near = { view: { yaw: -0.3, pitch: -0.8 }, distance: 17, fov: 0.7, lag: 0.5 };
  const shots = {
    'the courtyard': createFixedCamera({
      position: [0, 25, 21],
      view: { yaw: 0, pitch: -0.86 },
      fov: 0.72,
    }),
    'the intruder': createFixedCamera({ ...near, target: courtyard.intruder }),
    'a guard': createFixedCamera({ ...near, target: courtyard.guards[0] }),
  };
  const cameras = createCameraDirector(shots['the courtyard']);
  const music = new Music();
  signal.addEventListener('abort', () => music.setAudible(false));
  const director: Director = {
    courtyard,
    show: (shot, seconds) => cameras.switchTo(shots[shot], seconds),
    play: (tune) => music.play(tune),
  };
  const directorPlan = createLivePlan(directorText, directorWords);
  const directorMind = createMind(directorPlan, director);
  courtyard.minds.push(directorMind);

  const [tools, editors] = [0, 1].map(() =>
    Object.assign(document.createElement('div'), { className: 'row' }),
  );
  const stone = Object.assign(document.createElement('button'), { textContent: 'Throw a stone' });
  stone.onclick = () => courtyard.throwStone(Math.random() * 20 - 10, Math.random() * 12 - 6);
  const sound = Object.assign(document.createElement('input'), { type: 'checkbox' });
  sound.onchange = () => music.setAudible(sound.checked);
  const [label, readOut] = [document.createElement('label'), document.createElement('output')];
  label.append(sound, 'Sound');
  // It is cut short, as wrapping would move the editors under the typist's hands.
  readOut.style.cssText =
    'flex: 1 1 20rem; overflow: hidden; white-space: nowrap; text-overflow: ellipsis';
  tools.append(stone, label, readOut);
  editors.append(
    createPlanEditor('guard.plan', guardText, guardPlan, guardWords.toJSON()),
    createPlanEditor('director.plan', directorText, directorPlan, directorWords.toJSON()),
  );
  panel.append(tools, editors);

  const ambient = { sky: '#8c9ce0', ground: '#303048', intensity: 0.4 };
  const scene = createScene(renderer, { background: '#10131f', ambient });
  const camera = createCamera(scene);
  const updateScenery = createScenery(scene, courtyard);
  let ticks = 0;
  return (seconds) => {
    scene.update(seconds);
    for (; ticks * TICK < scene.time; ticks++) {
      courtyard.step(TICK);
      directorMind.step(TICK);
    }
    const guards = courtyard.guards.map(({ mind }) => mind.behaviour()).join(', ');
    const summary = `Guards: ${guards}. Camera: ${directorMind.behaviour()}. Music: ${music.tune ?? 'none'}.`;
    if (readOut.value !== summary) readOut.value = summary;
    music.update();
    updateScenery();
    cameras.update(seconds).applyTo(camera);
    renderer.render(camera);
  };
}
