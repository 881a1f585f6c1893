// Makes the fixtures from a built checkout of a release: tsx test/upgrade/record/main.ts FOLDER
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build } from 'vite';
import { CARAVAN_FLAGS, CARAVANS } from '../../faults/caravan.js';
import { daemon } from '../../support/daemon.js';
import { startPostgres } from '../../support/postgres.js';
import { freePort } from '../../support/server.js';
import { get, readAnswers } from '../answers.js';
import { playLargeScenes } from './large-scenes.js';
import { playScenes } from './scenes.js';

const release = resolve(process.argv[2]);
const read = (name) => readFileSync(join(release, name), 'utf8');
const { version, exports } = JSON.parse(read('package.json'));
const fixtures = new URL(`../recorded/${version}/`, import.meta.url);
const save = (name, data) => writeFileSync(new URL(`${name}.gz`, fixtures), gzipSync(data));

/** Each gives what is to be remembered of it, and gets a database of either kind to itself. */
const SESSIONS = [
  {
    prefix: '',
    flags: [],
    async play(url) {
      const played = await playScenes(url);
      save('openapi.json', JSON.stringify(await get(`${url}/openapi.json`)));
      return { ...played, answers: await readAnswers(url, played.ids) };
    },
  },
  { prefix: 'large-', flags: CARAVAN_FLAGS, play: (url) => playLargeScenes(url, CARAVANS) },
];

async function recordServer(name, database, session) {
  const port = await freePort();
  const flags = ['--host=127.0.0.1', `--port=${port}`, `--database=${database}`, '--no-rate-limit'];
  const cli = join(release, 'dist/server/cli.js');
  const server = daemon(process.execPath, [cli, ...flags, ...session.flags], 'Parlour is at');
  await server.start();
  try {
    const played = await session.play(`http://127.0.0.1:${port}`);
    save(`${session.prefix}${name}.json`, JSON.stringify({ at: Date.now(), ...played }));
  } finally {
    await server.stop('SIGTERM');
  }
}

async function recordSqlite(session) {
  const folder = mkdtempSync(join(tmpdir(), 'parlour-'));
  await recordServer('sqlite', join(folder, 'parlour.db'), session);
  save(`${session.prefix}sqlite.db`, readFileSync(join(folder, 'parlour.db')));
  rmSync(folder, { recursive: true });
}

async function recordPostgres(session) {
  const postgres = await startPostgres();
  try {
    const database = await postgres.createDatabase();
    await recordServer('postgres', database, session);
    save(`${session.prefix}postgres.sql`, await postgres.dump(database));
  } finally {
    await postgres.close();
  }
}

async function bundleSdk() {
  const entry = join(release, exports['./client'].default);
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'silent',
    build: {
      write: false,
      lib: { entry, formats: ['es'] },
      rolldownOptions: { external: 'socket.io-client' },
    },
  });
  // The comments name the folder that it was built from.
  return output[0].code.replace(/^\/\/.*\n/gm, '');
}

/** A developer's files: the guide's, the tests of types, a use of each export, and the SDK. */
async function recordProject() {
  const guide = await import(pathToFileURL(join(release, 'test/package/guide.ts')).href);
  const byName = (files) => Object.fromEntries(files.map(({ name, text }) => [name, text]));
  const first = { ...byName(guide.firstFiles), 'sdk.mjs': await bundleSdk() };
  for (const name of ['inference.ts', 'checked.js']) {
    first[name] = read(`test/package/types/${name}`);
  }
  for (const entry of ['shared', 'server', 'client', 'testing']) {
    const declarations = read(exports[`./${entry}`].types);
    first[`exports/${entry}.ts`] = declarations.replace(/from '.*'/g, `from 'parlour/${entry}'`);
  }
  const later = { ...byName(guide.laterFiles), 'game.ts': guide.applyChange(first['game.ts']) };
  save('project.json', JSON.stringify({ first, later }));
}

mkdirSync(fixtures, { recursive: true });
for (const session of SESSIONS) {
  await recordSqlite(session);
  await recordPostgres(session);
}
await recordProject();
