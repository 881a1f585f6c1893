import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { onTestFinished, vi } from 'vitest';

export const CHECKOUT = fileURLToPath(new URL('../../', import.meta.url));

/** The checkout's tools, since the project installs nothing but Parlour. */
export const tool = (name) => join(CHECKOUT, 'node_modules/.bin', name);

/** What npm tells a script would point a nested npm back at the checkout. */
export const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^npm_(package|lifecycle|config_local_prefix)/.test(name),
  ),
);

/** A developer's folder, outside the checkout. */
export class Project {
  constructor(folder) {
    this.folder = folder;
  }

  /** Packs the build as it is, since other tests are running from it. Gives the tarball's details. */
  async install() {
    this.write('package.json', '{ "type": "module" }');
    const [packed] = JSON.parse(
      await this.run('npm', 'pack', CHECKOUT, '--json', '--ignore-scripts'),
    );
    await this.npmInstall(packed.filename);
    return packed;
  }

  async npmInstall(...packages) {
    await this.run(
      'npm',
      'install',
      ...packages,
      '--ignore-scripts',
      '--prefer-offline',
      '--no-audit',
    );
    // Node 20 needs this addon, which can take minutes to compile.
    const addon = 'node_modules/better-sqlite3/build/Release/better_sqlite3.node';
    if (existsSync(join(CHECKOUT, addon))) cpSync(join(CHECKOUT, addon), join(this.folder, addon));
  }

  read(name) {
    return readFileSync(join(this.folder, name), 'utf8');
  }

  write(name, text) {
    mkdirSync(dirname(join(this.folder, name)), { recursive: true });
    writeFileSync(join(this.folder, name), text);
  }

  async run(command, ...args) {
    try {
      return (await promisify(execFile)(command, args, { cwd: this.folder, env })).stdout;
    } catch (error) {
      throw new Error(`${error.message}\n${error.stdout}`, { cause: error });
    }
  }

  /** Starts a command that serves on `port`, and ends it and its children with the test or at `kill`. */
  async serve(port, [command, ...args], health = '/health') {
    const child = spawn(command, args, {
      cwd: this.folder,
      env: { ...env, PORT: port },
      detached: true,
    });
    let output = '';
    for (const stream of [child.stdout, child.stderr])
      stream.on('data', (text) => (output += text));
    const closed = once(child, 'close');
    const stop = async (signal) => {
      if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, signal);
      await closed;
    };
    this.kill = () => stop('SIGKILL');
    onTestFinished(() => stop('SIGTERM'));
    const url = `http://localhost:${port}`;
    const answers = () =>
      fetch(url + health).then(
        ({ ok }) => ok,
        () => false,
      );
    await vi.waitUntil(async () => child.exitCode !== null || (await answers()), {
      timeout: 90_000,
    });
    if (child.exitCode !== null) throw new Error(`${command} did not start: ${output}`);
    return url;
  }
}
