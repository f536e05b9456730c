/** Fetches and checks the images of a paper. */
export type Images = Record<string, never>;

/** Items that may come with images. */
export interface ImagePreparation<Spec, Data> {
  step: 'renderImages';
  dataOf(spec: Spec): Data;
}
