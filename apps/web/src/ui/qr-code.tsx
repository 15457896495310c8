import { create } from 'qrcode';
import type { ReactElement } from 'react';
import styles from './qr-code.module.css';

const SIZE_PX = 200;
const QUIET_MODULES = 4;

// Dark on light whatever the theme, since many cameras read no other kind.
function draw(canvas: HTMLCanvasElement | null, text: string): void {
  const pen = canvas?.getContext('2d');
  if (!pen) return;
  const { modules } = create(text);
  const edge = (index: number): number =>
    Math.round(((index + QUIET_MODULES) * SIZE_PX) / (modules.size + 2 * QUIET_MODULES));
  pen.fillStyle = 'white';
  pen.fillRect(0, 0, SIZE_PX, SIZE_PX);
  pen.fillStyle = 'black';
  for (let y = 0; y < modules.size; y++) {
    for (let x = 0; x < modules.size; x++) {
      if (modules.get(y, x))
        pen.fillRect(edge(x), edge(y), edge(x + 1) - edge(x), edge(y + 1) - edge(y));
    }
  }
}

export function QrCode({ text, label }: { text: string; label: string }): ReactElement {
  return (
    <canvas
      ref={(canvas) => draw(canvas, text)}
      role="img"
      aria-label={label}
      width={SIZE_PX}
      height={SIZE_PX}
      className={styles.code}
    />
  );
}
