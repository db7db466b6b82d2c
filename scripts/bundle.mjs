import { chmodSync, rmSync } from 'node:fs';
import { build } from 'esbuild';
import { writeLicences } from './licences.mjs';
import { pageConstants } from './page.mjs';
import { writeTypes } from './types.mjs';

rmSync('dist', { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: ['action', 'cli', 'index', 'judge-host'].map((name) => `src/${name}.ts`),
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
  metafile: true,
  logLevel: 'warning',
});
chmodSync('dist/cli.js', 0o755);
writeLicences(metafile, 'dist/THIRD-PARTY-LICENSES.txt');
writeTypes('dist/types');
