import { symlinkSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { workspace } from '../support/workspace.ts';

const FILES = {
  'py/judge.py': 'from lib import client\n',
  'py/lib/client.py': 'from lib.settings import TEMPERATURE\nfrom .. import parent\n',
  'py/lib/settings.py': '',
  'py/parent.py': '',
  'by_name.py': '',
  'prompt.txt': '',
  'judge.ts': "import './helper.js'; import 'linked'; import 'installed'; import 'node:fs';",
  'helper.ts': '',
  'packages/linked/package.json': { exports: { '.': { import: './index.js' } } },
  'packages/linked/index.js': '',
  'node_modules/installed/index.js': '',
  'pairs.csv': 'a,b,label\nx,y,near-miss\n',
};

test.each([
  ['py/judge.py', 'py/lib/settings.py', true],
  ['py/judge.py', 'py/parent.py', true],
  ['-m by_name', 'by_name.py', true],
  ['--prompt=prompt.txt', 'prompt.txt', true],
  ['judge.ts', 'helper.ts', true],
  ['judge.ts', 'packages/linked/index.js', true],
  ['judge.ts', 'node_modules/installed/index.js', false],
  ['py/judge.py', 'prompt.txt', false],
])('for a command with `%s`, a change to %s counts: %s', async (words, file, counts) => {
  const space = workspace(FILES);
  symlinkSync(space.path('packages/linked'), space.path('node_modules/linked'), 'junction');
  const args = ['--adapter', 'command', '--command', `echo ${words}`, '--model', 'm', '--fixtures', 'pairs.csv'];
  const before = (await space.exam(args)).report.fingerprint.code;
  space.write(file, 'changed');
  expect((await space.exam(args)).report.fingerprint.code !== before).toBe(counts);
});
