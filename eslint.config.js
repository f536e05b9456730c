import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import tseslint from 'typescript-eslint';

/** Imports run one way: a folder may use those in later rows. */
const LAYERS = [
  ['cli'],
  ['web'],
  ['workers'],
  ['campaigns'],
  ['activities', 'reports'],
  ['benchmarks', 'infra'],
  ['schemas'],
];

const restrict = (folder, patterns) => ({
  files: [`${folder}/**`],
  rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] },
});
const reaching = (folders) => `^(\\.\\./)+(${folders.join('|')})/`;

export default defineConfig(
  { ignores: ['dist', 'proctor-reports'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    files: ['**/*.ts', '**/*.tsx'],
    ignores: ['tests/**', 'vitest.config.ts'],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  LAYERS.flatMap((row, depth) =>
    row.map((folder) => {
      const above = LAYERS.slice(0, depth + 1)
        .flat()
        .filter((other) => other !== folder);
      return restrict(folder, [{ regex: reaching([...above, 'tests']), message: 'Imports run one way.' }]);
    }),
  ),
  restrict('workflows', [
    {
      regex: reaching(LAYERS.flat().filter((folder) => folder !== 'schemas')),
      allowTypeImports: true,
      message: 'Workflow code takes only types from outside.',
    },
  ]),
);
