import js from '@eslint/js'
import next from '@next/eslint-plugin-next'
import reactHooks from 'eslint-plugin-react-hooks'
import { defineConfig, globalIgnores } from 'eslint/config'
import globals from 'globals'
import typescript from 'typescript-eslint'

const tests = ['**/*.test.{ts,tsx}', '**/*.spec.ts']

export default defineConfig(
  globalIgnores([
    '.next',
    'dist',
    'lib/services/generated',
    'next-env.d.ts',
    'playwright-report',
    'test-results',
  ]),
  js.configs.recommended,
  typescript.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: {
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      '@typescript-eslint/no-unused-vars': [
        'error',
        { argsIgnorePattern: '^_', ignoreRestSiblings: true, ignoreUsingDeclarations: true },
      ],
    },
  },
  {
    files: ['**/*.{ts,tsx}'],
    ignores: tests,
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/await-thenable': 'error',
      '@typescript-eslint/no-floating-promises': 'error',
    },
  },
  {
    files: tests,
    // Tests have no types, so the rule against floating promises cannot see this one.
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector:
            "ExpressionStatement > CallExpression[callee.object.name='fc'][callee.property.name='assert']",
          message: 'Await fc.assert, or the test ends before the property is checked.',
        },
      ],
    },
  },
  { files: ['test/**'], rules: { '@typescript-eslint/explicit-function-return-type': 'off' } },
  // Playwright reads a fixture's needs from its pattern, so one that needs nothing has an empty one.
  { files: ['e2e/**'], rules: { 'no-empty-pattern': ['error', { allowObjectPatternsAsParameters: true }] } },
  {
    files: ['{app,components}/**/*.{ts,tsx}'],
    extends: [reactHooks.configs.flat.recommended, next.configs['core-web-vitals']],
    // It concerns only the React Compiler, which is not used.
    rules: { 'react-hooks/incompatible-library': 'off' },
  },
)
