import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

const forbidImports = (files, group, message, ignores = []) => ({
  files,
  ignores,
  rules: { 'no-restricted-imports': ['error', { patterns: [{ group, message }] }] },
});

const asCustomers = (files, regex) => ({
  files: [`${files}.{ts,tsx}`],
  rules: {
    'no-restricted-imports': [
      'error',
      { patterns: [{ regex, message: 'A built-in game imports only what the package exports.' }] },
    ],
  },
});

export default defineConfig(
  { ignores: ['dist', 'data', '**/node_modules'] },
  js.configs.recommended,
  ts.configs.strict,
  { files: ['**/*.{js,mjs,cjs}'], languageOptions: { globals: globals.node } },
  {
    files: ['{shared,server,client}/**/*.{ts,tsx}'],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/consistent-type-assertions': ['error', { assertionStyle: 'never' }],
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      'max-lines': ['error', 350],
      eqeqeq: 'error',
    },
  },
  {
    files: ['shared/**'],
    // A bot is no rule: it thinks against the clock, and must not be predictable.
    ignores: ['shared/search/impure.ts'],
    rules: {
      'no-restricted-globals': [
        'error',
        ...['Date', 'performance'].map((name) => ({ name, message: 'Time is an argument.' })),
      ],
      'no-restricted-properties': [
        'error',
        { object: 'Math', property: 'random', message: 'Chance comes from a seed.' },
      ],
    },
  },
  forbidImports(['shared/**'], ['**/server/**', '**/client/**', 'node:*'], 'Rules do no I/O.'),
  forbidImports(['client/**'], ['**/server/**', 'node:*'], 'The client imports only shared.'),
  forbidImports(
    ['client/app/**'],
    ['**/server/**', 'node:*', 'socket.io-client'],
    'The page talks to rooms through the SDK.',
  ),
  forbidImports(
    ['client/sdk/**'],
    ['**/server/**', 'node:*', 'react', '**/react/**'],
    'The SDK works without React, which is an optional peer.',
  ),
  forbidImports(['server/**'], ['**/client/**'], 'The server imports only shared.', [
    'server/commands/load/**',
  ]),
  forbidImports(
    ['server/rooms/**'],
    ['**/client/**', '**/games/**', '**/socket/**', '**/http/**', '**/sqlite/**', '**/postgres/**'],
    'Rooms know no game, socket or SQL.',
  ),
  forbidImports(
    ['server/{socket,http}/**'],
    [
      '**/client/**',
      ...['rooms', 'directory', 'history', 'matchmaker', 'visits'].map(
        (file) => `**/rooms/${file}.js`,
      ),
    ],
    'Sockets and routes reach rooms only through a Caller, which asks the host’s hooks.',
  ),
  forbidImports(
    ['shared/{game,room,protocol,search,testing}/**'],
    ['**/server/**', '**/client/**', 'node:*', '**/games/**'],
    'The core does no I/O, and knows no game.',
  ),
  // What these let through is exported by the package, or is the page's kit.
  asCustomers(
    'client/app/games/*/**/*',
    '/(server|shared/(room|testing)|shared/game/(?!clock|index)|sdk/(?!index))|socket.io',
  ),
  asCustomers('shared/games/*/*', '^node:|^(\\.\\./){2}(?!game/index\\.js$)'),
  asCustomers(
    'server/games/*/*',
    '^\\.\\./(?!\\.\\./(app/parlour\\.js$|\\.\\./shared/(index\\.js$|games/)))',
  ),
  asCustomers('server/games/*/*/*', '^\\.\\./\\.\\./(?!\\.\\./\\.\\./shared/(index\\.js$|games/))'),
);
