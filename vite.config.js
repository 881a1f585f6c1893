import { defineConfig } from 'vite';

export default defineConfig({
  root: 'client/app',
  base: './',
  build: { outDir: '../../dist/page', emptyOutDir: true },
});
