import { useSignal } from '@preact/signals';
import type { NetworkFigures } from '@zfx/deathmatch-rules';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useUi } from '../context.js';

/** Seconds that a column stands for. */
const INTERVAL = 0.1;
const COLUMNS = 100;
const COLUMN_WIDTH = 3;
const HEIGHT = 72;
const COLUMNS_PER_READING = 10;
/** What reaches the top: seconds there and back, and bytes a second. */
const TOP_ROUND_TRIP = 0.25;
const TOP_TRAFFIC = 12_000;
const MARK = 5;

/** The last ten seconds of the line. Each step moves the picture along and draws one column. */
export function NetGraph(): VNode {
  const { game, t } = useUi();
  const client = game.client.value;
  const canvas = useRef<HTMLCanvasElement>(null);
  const rates = useSignal({ received: 0, sent: 0, lost: 0, corrections: 0 });
  useLayoutEffect(() => {
    if (!client) return;
    const context = canvas.current!.getContext('2d')!;
    const now = client.network;
    const [atColumn, atReading] = [{ ...now }, { ...now }];
    let [sinceColumn, sinceReading, columns] = [0, 0, 0];
    return game.on('frame', (seconds) => {
      sinceColumn += seconds;
      if (sinceColumn < INTERVAL) return;
      drawColumn(context, now, atColumn, sinceColumn);
      Object.assign(atColumn, now);
      sinceReading += sinceColumn;
      sinceColumn = 0;
      if (++columns % COLUMNS_PER_READING > 0) return;
      const rate = (name: 'bytesReceived' | 'bytesSent' | 'packetsLost' | 'corrections'): number =>
        Math.max(0, now[name] - atReading[name]) / sinceReading;
      rates.value = {
        received: Math.round(rate('bytesReceived') / 100) / 10,
        sent: Math.round(rate('bytesSent') / 100) / 10,
        lost: Math.round(rate('packetsLost')),
        corrections: Math.round(rate('corrections')),
      };
      Object.assign(atReading, now);
      sinceReading = 0;
    });
  }, [game, client, rates]);

  const milliseconds = (seconds = 0): number => Math.round(seconds * 1000);
  const { roundTrip, jitter, viewLag } = client?.network ?? {};
  const { framesPerSecond, cpuTime } = game.stats;
  const figures = {
    ...rates.value,
    ping: milliseconds(roundTrip),
    jitter: milliseconds(jitter),
    lag: milliseconds(viewLag),
    rate: Math.round(framesPerSecond),
    cpu: Math.round(cpuTime * 10) / 10,
  };
  return (
    <div class="net-graph" data-hud="net">
      <canvas ref={canvas} width={COLUMNS * COLUMN_WIDTH} height={HEIGHT} />
      {['ping', 'traffic', 'lost', 'corrections', 'lag', 'frames'].map((name) => (
        <span key={name} data-figure={name}>
          {t(`net.${name}`, figures)}
        </span>
      ))}
    </div>
  );
}

function drawColumn(
  context: CanvasRenderingContext2D,
  now: NetworkFigures,
  before: NetworkFigures,
  seconds: number,
): void {
  const x = (COLUMNS - 1) * COLUMN_WIDTH;
  const heightOf = (share: number): number => Math.round(Math.min(1, share) * (HEIGHT - 2));
  function fill(color: string, top: number, height: number): void {
    context.fillStyle = color;
    context.fillRect(x, top, COLUMN_WIDTH, height);
  }
  context.globalCompositeOperation = 'copy';
  context.drawImage(context.canvas, -COLUMN_WIDTH, 0);
  context.globalCompositeOperation = 'source-over';
  const traffic = heightOf((now.bytesReceived - before.bytesReceived) / seconds / TOP_TRAFFIC);
  fill('#58c8f090', HEIGHT - traffic, traffic);
  if (now.packetsLost > before.packetsLost || now.starvedFrames > before.starvedFrames) {
    fill('#ff6470', 0, HEIGHT);
  }
  if (now.corrections > before.corrections) fill('#c9a6ff', 0, MARK);
  fill('#ffb547', HEIGHT - 2 - heightOf(now.roundTrip / TOP_ROUND_TRIP), 2);
}
