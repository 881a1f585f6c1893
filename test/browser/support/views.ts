import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { blocksOf } from '../../package/guide.js';
import { CHECKOUT, Project } from '../../package/project.js';
import { startServer, temporaryFolder } from '../../support/server.js';

/** A folder with the files that docs/views.md shows, and then these. The checkout is its Parlour. */
export function viewProject(files = {}) {
  const project = new Project(temporaryFolder());
  project.write('package.json', '{ "type": "module" }');
  for (const { name, text } of blocksOf('views.md')) if (name) project.write(name, text);
  for (const [name, text] of Object.entries(files)) project.write(name, text);
  mkdirSync(join(project.folder, 'node_modules'));
  symlinkSync(CHECKOUT, join(project.folder, 'node_modules/parlour'));
  for (const name of ['react', 'react-dom']) {
    symlinkSync(join(CHECKOUT, 'node_modules', name), join(project.folder, 'node_modules', name));
  }
  return project;
}

export const host = ({ folder }, file = 'matches.js') =>
  startServer({ args: [`--game=${join(folder, file)}`] });
