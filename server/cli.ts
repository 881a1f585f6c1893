#!/usr/bin/env node
import { Command } from 'commander';
import { ParlourError } from '../shared/errors.js';
import { copyCommand } from './commands/copy.js';
import { loadCommand } from './commands/load.js';
import { serveCommand } from './commands/serve.js';
import { PlainError } from './failures.js';
import { version } from './package.js';

const program = new Command('parlour')
  .description('A real-time multiplayer game server.')
  .version(version)
  .addCommand(serveCommand, { isDefault: true })
  .addCommand(copyCommand)
  .addCommand(loadCommand)
  .addHelpText('after', () => `\n${serveCommand.helpInformation()}`);

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof PlainError || error instanceof ParlourError)) throw error;
  program.error(error.message);
}
