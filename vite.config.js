import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { defineConfig } from 'vite';

const SERVER = `http://localhost:${process.env.PORT?.trim() || 8080}`;

/** The server sends these siblings as they are, so it spends no time on compression. */
const precompress = {
  name: 'precompress',
  writeBundle({ dir }, bundle) {
    for (const name of Object.keys(bundle).filter((name) => /\.(js|css|svg)$/.test(name))) {
      const file = join(dir, name);
      const content = readFileSync(file);
      writeFileSync(`${file}.br`, brotliCompressSync(content));
      writeFileSync(`${file}.gz`, gzipSync(content, { level: 9 }));
    }
  },
};

/** In development it is not Parlour that serves the page, so nothing else corrects its base. */
const rootBase = {
  name: 'root-base',
  apply: 'serve',
  transformIndexHtml: (html) => html.replace('<base href="./"', '<base href="/"'),
};

export default defineConfig({
  root: 'client/app',
  base: './',
  plugins: [precompress, rootBase],
  builder: {},
  // Compressing is slow on purpose, and no cause for a warning.
  build: { rolldownOptions: { checks: { bundlerTimings: false } } },
  environments: {
    client: {
      build: { outDir: '../../dist/page', emptyOutDir: true, modulePreload: { polyfill: false } },
    },
    // The SDK as one module, which the server offers at /parlour.js.
    sdk: {
      consumer: 'client',
      build: {
        outDir: '../../dist/sdk',
        emptyOutDir: true,
        copyPublicDir: false,
        rolldownOptions: {
          input: join(import.meta.dirname, 'client/sdk/index.ts'),
          preserveEntrySignatures: 'strict',
          output: { entryFileNames: 'parlour.js' },
        },
      },
    },
  },
  server: {
    proxy: { '^/(api/|socket\\.io/|info(\\?|$)|health$)': { target: SERVER, ws: true } },
  },
});
