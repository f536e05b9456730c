import type { Size } from './decode.js';

/** Past these, servers refuse to open an image: Pillow warns from 89 million pixels, and JPEG ends at 65,535 a side. */
const MOST_CANVAS_PIXELS = 80_000_000;
const LONGEST_SIDE = 65_000;
export const GAP = 20;

export interface Layout extends Size {
  /** The margin that holds the labels. Images start where it ends. */
  pad: number;
  places: (Size & { top: number })[];
}

/** The geometry of GAOKAO-Eval's composites (Lei et al., github.com/open-compass/GAOKAO-Eval). */
function published(sizes: Size[]): Layout {
  const inner = Math.max(...sizes.map(({ width }) => width)) + GAP;
  const pad = Math.max(Math.floor(inner / 4), 100);
  let used = 0;
  const places = sizes.map(({ width, height }) => {
    const top = used + GAP / 2;
    used += height + GAP;
    return { width, height, top };
  });
  return { width: inner + pad, height: used + GAP, pad, places };
}

/** Images keep their size, unless the canvas would be too large to open. Then all shrink alike. */
export function layoutOf(sizes: Size[]): Layout {
  for (let scale = 1; ; scale *= 0.95) {
    const layout = published(
      sizes.map(({ width, height }) => ({
        width: Math.ceil(width * scale),
        height: Math.ceil(height * scale),
      })),
    );
    const { width, height, places } = layout;
    const fits = width * height <= MOST_CANVAS_PIXELS && Math.max(width, height) <= LONGEST_SIDE;
    if (fits || places.every((place) => place.width * place.height === 1)) return layout;
  }
}
