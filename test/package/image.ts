import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { basename, delimiter, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { onTestFinished } from 'vitest';
import { freePort } from '../support/server.js';
import { CHECKOUT, env } from './project.js';

const linesOf = (file) =>
  readFileSync(join(CHECKOUT, file), 'utf8')
    .replace(/^#.*\n/gm, '')
    .replaceAll('\\\n', '')
    .split('\n')
    .filter(Boolean);

/** Follows the Dockerfile with no container engine. A folder stands for the root of each stage. */
export async function buildImage(folder) {
  const context = join(folder, 'context');
  const [everything, ...kept] = linesOf('.dockerignore');
  if (everything !== '*') throw new Error('.dockerignore has to start by leaving everything out.');
  for (const name of kept.map((line) => line.slice(1))) {
    cpSync(join(CHECKOUT, name), join(context, name), { recursive: true });
  }

  const stages = new Map();
  let stage;
  for (const line of linesOf('Dockerfile')) {
    const [instruction, ...words] = line.split(/ +/);
    if (instruction === 'FROM') {
      const name = words[2] ?? 'image';
      stages.set(name, (stage = new Stage(join(folder, name))));
    } else if (instruction === 'COPY') {
      const from = stages.get(/^--from=(.*)/.exec(words[0])?.[1]);
      stage.copy(from?.root ?? context, words.slice(from ? 1 : 0));
    } else await stage.follow(instruction, words);
  }
  stage.standInForNode();
  return stage;
}

class Stage {
  env = {};
  /** The instructions that only an engine can carry out. */
  settings = {};

  constructor(root) {
    this.root = root;
    this.cwd = root;
    mkdirSync(this.inside('/usr/local/bin'), { recursive: true });
  }

  /** Moves every absolute path in a text under this stage's root. */
  inside(text) {
    return text.replace(/(?<=^|[\s=])\//g, `${this.root}/`);
  }

  copy(from, words) {
    const target = resolve(this.cwd, this.inside(words.at(-1)));
    for (const source of words.slice(0, -1).map((path) => join(from, path))) {
      const place = statSync(source).isDirectory() ? target : join(target, basename(source));
      cpSync(source, place, { recursive: true, verbatimSymlinks: true });
    }
  }

  async follow(instruction, words) {
    const text = words.join(' ');
    if (instruction === 'WORKDIR') mkdirSync((this.cwd = this.inside(text)), { recursive: true });
    else if (instruction === 'ENV') {
      for (const [name, value] of words.map((word) => word.split('='))) {
        this.env[name] = this.inside(value);
      }
    } else if (instruction === 'RUN') {
      const ownUser = `${process.getuid()}:${process.getgid()}`;
      const quickly = { npm_config_prefer_offline: 'true', npm_config_audit: 'false' };
      await this.exec(['sh', '-c', this.inside(text).replace('node:node', ownUser)], quickly);
    } else this.settings[instruction] = text;
  }

  /** The image's Node has SQLite built in. An older one here borrows the checkout's driver. */
  standInForNode() {
    if (process.getBuiltinModule('node:sqlite')) return;
    const driver = 'node_modules/better-sqlite3';
    symlinkSync(join(CHECKOUT, driver), join(this.cwd, driver));
  }

  #options(variables) {
    const PATH = this.inside('/usr/local/bin') + delimiter + env.PATH;
    return { cwd: this.cwd, env: { ...env, NODE_ENV: undefined, PATH, ...this.env, ...variables } };
  }

  async exec([command, ...args], variables) {
    return (await promisify(execFile)(command, args, this.#options(variables))).stdout;
  }

  /** As `docker run` does, but on a free port of loopback. */
  async run(args = [], variables = {}) {
    const own = { HOST: '127.0.0.1', PORT: await freePort(), ...variables };
    const [command, ...first] = JSON.parse(this.settings.ENTRYPOINT);
    const child = spawn(command, [...first, ...args.map((word) => this.inside(word))], {
      ...this.#options(own),
      stdio: ['ignore', 'ignore', 'inherit'],
    });
    const exited = once(child, 'exit').then(([code]) => code);
    const stop = (signal) => (child.kill(signal), exited);
    onTestFinished(() => stop('SIGKILL'));
    const check = JSON.parse(this.settings.HEALTHCHECK.split(' CMD ')[1]);
    return {
      url: `http://127.0.0.1:${own.PORT}`,
      stop,
      exec: (words) => this.exec(words, own),
      /** The exit code of the health check. */
      health: () =>
        this.exec(check, own).then(
          () => 0,
          ({ code }) => code,
        ),
    };
  }
}
