#!/usr/bin/env node
import { Command } from 'commander';
import { ParlourError } from '../shared/protocol/errors.js';
import { backupCommand } from './commands/backup.js';
import { copyCommand } from './commands/copy.js';
import { deleteCommand } from './commands/delete.js';
import { loadCommand } from './commands/load/command.js';
import { roomsCommand } from './commands/look/rooms.js';
import { showCommand } from './commands/look/show.js';
import { newCommand } from './commands/new/command.js';
import { serveCommand } from './commands/serve.js';
import { PlainError } from './app/failures.js';
import { version } from './app/package.js';

const program = new Command('parlour')
  .description('A real-time multiplayer game server.')
  .version(version)
  .addCommand(serveCommand, { isDefault: true })
  .addCommand(newCommand)
  .addCommand(roomsCommand)
  .addCommand(showCommand)
  .addCommand(backupCommand)
  .addCommand(deleteCommand)
  .addCommand(copyCommand)
  .addCommand(loadCommand)
  .addHelpText('after', () => `\n${serveCommand.helpInformation()}`);

// Commander quotes an argument that it does not know, which may be a URL with a password.
for (const command of [program, ...program.commands]) {
  command.configureOutput({
    outputError: (text, write) => write(text.replace(/:\/\/.*@/, '://***@')),
  });
}

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof PlainError || error instanceof ParlourError)) throw error;
  program.error(error.message);
}
