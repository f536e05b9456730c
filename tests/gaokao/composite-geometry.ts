import sharp from 'sharp';
import { expect } from 'vitest';

export async function pixelsOf(image: Buffer) {
  const { data, info } = await sharp(image).raw().toBuffer({ resolveWithObject: true });
  const at = (x: number, y: number) => [
    ...data.subarray((y * info.width + x) * info.channels).subarray(0, 3),
  ];
  return { ...info, at };
}

/** Holds a lossless composite to the published geometry, worked out here from the images alone. */
export async function expectPublishedGeometry(composite: Buffer, images: Buffer[]) {
  const sources = await Promise.all(
    images.map((image) =>
      sharp(image)
        .flatten({ background: '#fff' })
        .toColourspace('srgb')
        .raw()
        .toBuffer({ resolveWithObject: true }),
    ),
  );
  const inner = Math.max(...sources.map(({ info }) => info.width)) + 20;
  const pad = Math.max(Math.floor(inner / 4), 100);
  const [width, height] = [inner + pad, sources.reduce((sum, { info }) => sum + info.height + 20, 20)];
  const { data: actual, info } = await sharp(composite).raw().toBuffer({ resolveWithObject: true });
  expect(info).toMatchObject({ width, height, channels: 3 });

  const expected = Buffer.alloc(width * height * 3, 255);
  const offset = (x: number, y: number) => (y * width + x) * 3;
  let top = 10;
  for (const [index, { data, info: size }] of sources.entries()) {
    for (let y = 0; y < size.height; y++)
      data.copy(expected, offset(pad, top + y), y * size.width * 3, (y + 1) * size.width * 3);
    const line = top + size.height + 10;
    if (index < sources.length - 1) expected.fill(0, offset(0, line), offset(0, line + 2));

    // The label's box is counted for ink and then wiped, so that ink anywhere else is a difference.
    const middle = top + Math.floor(size.height / 2);
    const bottom = Math.min(middle + Math.ceil(pad / 5), line);
    let ink = 0;
    for (let y = middle; y < bottom; y++) {
      for (let x = 0; x < pad; x++) ink += Number(actual[offset(x, y)]! < 128);
      actual.fill(255, offset(0, y), offset(pad, y));
    }
    expect(ink).toBeGreaterThan(0.5 * (bottom - middle) ** 2);
    expect(ink).toBeLessThan(0.4 * pad * (bottom - middle));
    top = line + 10;
  }
  expect(actual.equals(expected)).toBe(true);
}
