import type { ItemDraft } from '../schemas/item.js';
import type { Blobs } from '../schemas/ports.js';

/** Fetches and checks the images of a paper. A failure is an InputError that says what is wrong with the image. */
export interface Images {
  fetch(url: string): Promise<Buffer>;
  /** Decodes all of it, so that a damaged one is found before any call. */
  check(image: Buffer): Promise<void>;
}

/** The hashes of a question's images joined into one, and of a copy for reports: the same one if it is small. */
export interface Composite {
  image: string;
  preview: string;
}

/** Makes and stores the composite of the images with these hashes. */
export type Compose = (images: string[]) => Promise<Composite>;

/** Items that may come with images. */
export interface ImagePreparation<Spec, Data> {
  step: 'renderImages';
  /** Must give the same items every time: a retry goes over them again. */
  items(spec: Spec, blobs: Blobs, compose: Compose): AsyncIterable<ItemDraft<Data>>;
}
