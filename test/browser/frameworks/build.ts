import { cpSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { compile } from 'svelte/compiler';
import { build } from 'vite';
import { compileScript, parse } from 'vue/compiler-sfc';
import { blocksOf } from '../../package/guide.js';
import { CHECKOUT } from '../../package/project.js';

/** Gives a project the files of docs/frameworks.md, a page that shows them, and their packages. */
export function writeRecipes(project) {
  for (const { name, text } of blocksOf('frameworks.md')) if (name) project.write(name, text);
  cpSync(new URL('./main.jsx', import.meta.url), join(project.folder, 'main.jsx'));
  project.write('package.json', '{ "type": "module" }');
  project.write(
    'index.html',
    '<!doctype html><link rel="icon" href="data:,"><main></main><script type="module" src="./main.jsx"></script>',
  );
  const modules = join(project.folder, 'node_modules');
  mkdirSync(modules);
  symlinkSync(CHECKOUT, join(modules, 'parlour'));
  for (const name of ['react', 'react-dom', 'vue', 'svelte', '@types']) {
    symlinkSync(join(CHECKOUT, 'node_modules', name), join(modules, name));
  }
}

const components = {
  name: 'components',
  transform(text, id) {
    if (id.endsWith('.svelte')) return compile(text, { filename: id }).js.code;
    if (!id.endsWith('.vue')) return null;
    return compileScript(parse(text).descriptor, { id, inlineTemplate: true }).content;
  },
};

/** It takes the frameworks' builds for development, in which strict mode works and warnings show. */
export function bundle(project, options) {
  return build({
    root: project.folder,
    configFile: false,
    logLevel: 'error',
    plugins: [components],
    define: {
      'process.env.NODE_ENV': '"development"',
      __VUE_OPTIONS_API__: false,
      __VUE_PROD_DEVTOOLS__: false,
      __VUE_PROD_HYDRATION_MISMATCH_DETAILS__: false,
    },
    build: { minify: false, ...options },
  });
}
