import { clamp } from '@zfx/core';
import { vec3 } from '@zfx/zfx3d';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { enamelOf } from '../../effects/colors.js';
import { useUi } from '../context.js';
import { Icon } from '../parts/icons.js';

/** Metres above the feet. */
const MARKER_HEIGHT = 2.3;
/** Pixels from the edge, at which a marker that is off the screen waits. */
const MARGIN = 36;
const MOST_MARKERS = 8;

/** Arcs around the crosshair that point to where hits came from, and turn with the view. */
export function Blows(): VNode {
  const { items } = useUi().news.blows;
  const latest = items.value.at(-1);
  return (
    <>
      {latest && <div key={`flash${latest.key}`} class="flash" />}
      {items.value.map(({ key, yaw }) => yaw !== undefined && <Blow key={key} yaw={yaw} />)}
    </>
  );
}

function Blow({ yaw }: { yaw: number }): VNode {
  const { game } = useUi();
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const { style } = element.current!;
    let shown = NaN;
    function turn(): void {
      const degrees = Math.round((((game.view.value?.eye.yaw ?? 0) - yaw) * 180) / Math.PI);
      if (degrees !== shown) style.rotate = `${(shown = degrees)}deg`;
    }
    turn();
    return game.on('frame', turn);
  }, [game, yaw]);
  return (
    <div ref={element} class="blow">
      <svg viewBox="-50 -50 100 100">
        <path d="M-21-39Q-12-44-4-45l4-5 4 5Q12-44 21-39Q0-45.5-21-39z" />
      </svg>
    </div>
  );
}

/** Shows the way to frozen team-mates, through walls. */
export function Markers(): VNode {
  const { game, gauges } = useUi();
  const standings = gauges.standings.value;
  const own = standings.find(({ id }) => id === game.client.value?.id);
  const mates = standings.filter(
    (one) => own?.status === 'active' && one.team === own.team && one.status === 'frozen',
  );
  return (
    <>
      {own?.team !== 0 &&
        mates
          .slice(0, MOST_MARKERS)
          .map(({ id, team }) => <Marker key={id} id={id} color={enamelOf(id, team)} />)}
    </>
  );
}

function Marker({ id, color }: { id: number; color: string }): VNode {
  const { game, t } = useUi();
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const marker = element.current!;
    const [point, place] = [vec3.create(), vec3.create()];
    const shown = { x: NaN, y: NaN, rescue: NaN };
    let [width, height] = [0, 0];
    // Measuring in a frame would force a layout.
    const sizes = new ResizeObserver(([{ contentRect }]) => ({ width, height } = contentRect));
    sizes.observe(marker.parentElement!);

    const stop = game.on('frame', () => {
      const view = game.view.value;
      const mate = view?.player(id);
      const isHidden = !mate?.isFrozen || width === 0;
      if (marker.hidden !== isHidden) marker.hidden = isHidden;
      if (!view || !mate || isHidden) return;
      vec3.copy(point, mate.position)[1] += MARKER_HEIGHT;
      if (!game.project(place, point)) {
        const { position, yaw } = view.eye;
        const toRight =
          (point[0] - position[0]) * Math.cos(yaw) - (point[2] - position[2]) * Math.sin(yaw);
        vec3.set(place, toRight > 0 ? width : 0, height / 2, 0);
      }
      const x = Math.round(clamp(place[0], MARGIN, width - MARGIN));
      const y = Math.round(clamp(place[1], 2 * MARGIN, height - 2 * MARGIN));
      if (x !== shown.x || y !== shown.y) {
        marker.style.translate = `${(shown.x = x)}px ${(shown.y = y)}px`;
      }
      if (mate.rescue !== shown.rescue) {
        marker.style.setProperty('--rescue', String((shown.rescue = mate.rescue)));
      }
    });
    return () => {
      stop();
      sizes.disconnect();
    };
  }, [game, id]);
  return (
    <div ref={element} class="marker" style={{ '--enamel': color }} hidden>
      <span>
        <Icon name="frost" />
      </span>
      <small>{t('hud.thawMate')}</small>
    </div>
  );
}
