import { chmodSync, existsSync, rmSync } from 'node:fs';
import { build } from 'esbuild';
import { pageConstants } from './page.mjs';

rmSync('dist', { recursive: true, force: true });
await build({
  entryPoints: ['action', 'cli', 'index', 'judge-host'].map((name) => `src/${name}.ts`).filter(existsSync),
  outdir: 'dist',
  bundle: true,
  splitting: true,
  minify: true,
  lineLimit: 500,
  legalComments: 'none',
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  mainFields: ['module', 'main'],
  define: Object.fromEntries(Object.entries(pageConstants).map(([name, text]) => [name, JSON.stringify(text)])),
  // Bundled CommonJS packages call require() for Node's own modules.
  banner: {
    js: "import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);",
  },
  logLevel: 'warning',
});
if (existsSync('dist/cli.js')) chmodSync('dist/cli.js', 0o755);
