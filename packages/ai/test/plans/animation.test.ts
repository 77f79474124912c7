import { createAnimator, createSkeleton } from '@zfx/animation';
import { createHeap } from '@zfx/zfx3d';
import { expect, it } from 'vitest';
import { compilePlan } from '../../src/plans/index.js';
import { character, vocabulary } from './support.js';

it('H5 plays clips, hears their events, and bears those that it has no word for', () => {
  const clips = ['Walk', 'Swing'].map((name) => ({ name, duration: 1, channels: [] }));
  const skeleton = createSkeleton(createHeap(), { nodes: [{ name: 'hips', parent: -1 }], clips });
  skeleton.clip('Walk').addEvent('Footstep', 0.25);
  skeleton.clip('Walk').addEvent('dust.L', 0.3);
  skeleton.clip('Swing').addEvent('strike', 0.5);
  const animator = createAnimator(skeleton);
  const words = vocabulary
    .kind('clip', ['Walk', 'Swing'])
    .action('animate {clip}', (_, clip) => animator.play(clip))
    .message('footstep')
    .message('strike');
  const text = `remember steps as 0
behaviour walk
  at start: animate walk
  on footstep: add 1 to steps
  when steps is 3: become attack
behaviour attack
  at start: animate swing
  on strike: note time in this behaviour`;
  const self = character(compilePlan(text, words));
  animator.on('event', ({ name }) => self.mind.send(name));
  for (let tick = 0; tick < 200; tick++) {
    self.mind.step(1 / 60);
    animator.update(1 / 60);
  }
  expect(self.mind.recall('steps')).toBe(3);
  expect(self.log).toEqual([expect.closeTo(0.5, 1)]);
  expect(self.warnings).toEqual(['plan/unknown-message']);
});
