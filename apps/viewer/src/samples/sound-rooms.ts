import { createAudio } from '@zfx/audio';
import { createCamera, createDirectionalLight, createScene, type Renderer } from '@zfx/renderer';
import { createDesk } from './sound-rooms/desk.js';
import { buildRooms, ROOMS } from './sound-rooms/rooms.js';
import { placeSources } from './sound-rooms/sources.js';
import { createWalker } from './sound-rooms/walker.js';

/** Sound rooms: walls muffle, each room has its own echo, and a passing drone bends in pitch. */
export default function sample(
  renderer: Renderer,
  page: { canvas: HTMLCanvasElement; panel: HTMLElement; signal: AbortSignal },
): (seconds: number) => void {
  const ambient = { sky: '#b8c4f0', ground: '#484058', intensity: 0.4 };
  const scene = createScene(renderer, { background: '#0e1120', ambient });
  createDirectionalLight(scene, { position: [-2, 6, 3], intensity: 0.25 });
  const camera = createCamera(scene, { fov: 0.8 });
  const walls = buildRooms(scene);

  const audio = createAudio({
    lineOfSight: (from, to) => walls.lineOfSight(from, to),
    buses: {
      ambience: {},
      shots: { parent: 'effects' },
      music: { volume: 0.5, duck: { by: 'shots' } },
    },
    onError: (error) => desk.showError(error.message),
  });
  const zones = ROOMS.map(({ min, max, reverb }) => audio.addReverbZone({ min, max, reverb }));
  const moveSources = placeSources(scene, audio, walls);
  const walker = createWalker(scene, audio, walls, page.canvas);
  const desk = createDesk(page.panel, audio);
  page.signal.addEventListener('abort', () => {
    audio.dispose();
    walker.dispose();
    walls.dispose();
  });

  return (seconds) => {
    // No time passes while the gallery is paused.
    if (audio.paused !== (seconds === 0)) audio.paused = seconds === 0;
    scene.update(seconds);
    walker.update(seconds, camera);
    moveSources(scene.time);
    audio.update();
    desk.update(seconds, ROOMS[zones.findIndex(({ weight }) => weight >= 0.5)]?.name);
    renderer.render(camera);
  };
}
