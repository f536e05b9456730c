import { createRequire } from 'node:module';
import sharp, { type Sharp } from 'sharp';
import { shownImage, shownSize, type Size } from './decode.js';
import { GAP, layoutOf } from './layout.js';

const MB = 1024 * 1024;
const CHANNELS = 3;
const FONT_FILE = createRequire(import.meta.url).resolve('dejavu-fonts-ttf/ttf/DejaVuSansCondensed.ttf');

/** A drawing stays lossless. A photograph becomes a JPEG that fits the usual 20 MB of a request, also as base64. */
const MOST_PNG_BYTES = 4 * MB;
const MOST_JPEG_BYTES = 14 * MB;
const QUALITIES = [90, 70, 40, 15];
/** A larger composite is shown in reports by a smaller copy. */
const MOST_SHOWN_BYTES = MB / 2;
const PREVIEW = { width: 800, height: 1600, fit: 'inside', withoutEnlargement: true } as const;

interface Pixels {
  data: Buffer;
  info: Size;
}

const pixelsOf = (image: Sharp): Promise<Pixels> => image.raw().toBuffer({ resolveWithObject: true });

function paste(canvas: Pixels, { data, info }: Pixels, left: number, top: number): void {
  const row = info.width * CHANNELS;
  for (let y = 0; y < info.height; y++)
    data.copy(canvas.data, ((top + y) * canvas.info.width + left) * CHANNELS, y * row, (y + 1) * row);
}

/** Set in a font that ships with Proctor, then narrowed to the margin, and shrunk where its image is too low for it. */
async function label(index: number, pad: number, room: number): Promise<Pixels> {
  const font = `DejaVu Sans Condensed ${Math.floor(pad / 5)}`;
  const text = sharp({ text: { text: `&lt;IMAGE ${index}&gt;`, font, fontfile: FONT_FILE, dpi: 72 } });
  const { data, info } = await pixelsOf(text.negate().toColourspace('srgb'));
  const height = Math.min(info.height, room);
  const width = Math.min(Math.ceil((info.width * height) / info.height), pad - 3);
  const raw = { width: info.width, height: info.height, channels: CHANNELS } as const;
  return pixelsOf(sharp(data, { raw }).resize(width, height, { fit: 'fill' }));
}

async function encoded(picture: () => Sharp, sourceBytes: number): Promise<Buffer> {
  let image = sourceBytes <= MOST_PNG_BYTES ? await picture().png().toBuffer() : null;
  if (image && image.length <= MOST_PNG_BYTES) return image;
  for (const quality of QUALITIES) {
    image = await picture().jpeg({ quality, optimiseCoding: false }).toBuffer();
    if (image.length <= MOST_JPEG_BYTES) break;
  }
  return image as Buffer;
}

/** A question's images, one under another on white, each labelled `<IMAGE i>`, with a line between them. */
export async function compositeOf(images: Buffer[]): Promise<{ image: Buffer; preview: Buffer }> {
  const { width, height, pad, places } = layoutOf(await Promise.all(images.map(shownSize)));
  const row = width * CHANNELS;
  const canvas = { data: Buffer.alloc(row * height, 255), info: { width, height } };

  for (const [index, place] of places.entries()) {
    const image = shownImage(images[index] as Buffer).resize(place.width, place.height, { fit: 'fill' });
    paste(canvas, await pixelsOf(image), pad, place.top);
    const middle = place.top + Math.floor(place.height / 2);
    const line = place.top + place.height + GAP / 2;
    paste(canvas, await label(index, pad, line - middle - 1), 0, middle);
    if (index < places.length - 1) canvas.data.fill(0, line * row, (line + 2) * row);
  }

  const picture = (): Sharp => sharp(canvas.data, { raw: { width, height, channels: CHANNELS } });
  const image = await encoded(
    picture,
    images.reduce((sum, source) => sum + source.length, 0),
  );
  const small = image.length <= MOST_SHOWN_BYTES;
  return { image, preview: small ? image : await picture().resize(PREVIEW).jpeg({ quality: 75 }).toBuffer() };
}
