import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';

// What version 0.1.0 stored, answered and shipped. `record/main.ts` makes the fixtures.

export const fixture = (name) =>
  gunzipSync(readFileSync(new URL(`recorded/0.1.0/${name}.gz`, import.meta.url)));

export const recording = (name) => JSON.parse(fixture(`${name}.json`));
