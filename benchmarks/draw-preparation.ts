/** Question banks in PostgreSQL. */
export type Banks = Record<string, never>;

/** Items that are drawn from a bank. */
export interface DrawPreparation<Spec, Data> {
  step: 'sampleQuestions';
  dataOf(spec: Spec): Data;
}
