import { chmodSync, rmSync } from 'node:fs';
import { build } from 'esbuild';
import { writeLicences } from './licences.mjs';
import { pageConstants } from './page.mjs';
import { writeTypes } from './types.mjs';

rmSync('dist', { recursive: true, force: true });
const settings = {
  outdir: 'dist',
  bundle: true,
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
};
const entryPoints = ['src/action.ts', 'src/cli.ts', 'src/index.ts'];
const { metafile } = await build({ ...settings, entryPoints, splitting: true });
// In one file, which starts sooner. It holds no package's code.
await build({ ...settings, entryPoints: ['src/judge-host.ts'] });
chmodSync('dist/cli.js', 0o755);
writeLicences(metafile, 'dist/THIRD-PARTY-LICENSES.txt');
writeTypes('dist/types');
