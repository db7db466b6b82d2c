import { execFile } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from '@jest/globals';
import { judgeSource, makePairs } from './support/pairs.ts';
import { ROOT, workspace } from './support/workspace.ts';

const run = async (cwd, program, ...args) => (await promisify(execFile)(program, args, { cwd })).stdout;

const PROGRAM = `import { CertificateError, examine, parseJudgeVerdict, renderJudgePrompt, SetupError, verifyCertificate, type Report } from 'judge-exam';

let progress = 0;
const options = { judge: 'judge.mjs', model: 'm', fixtures: ['pairs.json'], timeout: 30 };
const report: Report = await examine(options, { onProgress: ({ done }) => { progress = done; } });
const recall: number = verifyCertificate(report.certificate, { model: 'm' }).certificate.paraphraseRecall;
let refused = false;
try { verifyCertificate(report.certificate, { model: 'other' }); } catch (error) { refused = error instanceof CertificateError; }
// @ts-expect-error The options are typed.
const typo = await examine({ ...options, timeuot: 1 }).catch((error) => error instanceof SetupError && error.message);
const shipped = (await examine({ adapter: 'fake' })).pairs.length;
console.log(JSON.stringify([report.verdict, progress, recall, refused, typo, shipped, renderJudgePrompt('t', 'b\\n', 'a').user, parseJudgeVerdict(' Same ')]));
`;

const SOURCES = {
  'npm pack': async (dir) => join(dir, (await run(ROOT, 'npm', 'pack', '--silent', '--pack-destination', dir)).trim()),
  git: async (dir) => {
    for (const name of ['package.json', 'dist', 'fixtures', 'examples'])
      cpSync(join(ROOT, name), join(dir, name), { recursive: true });
    await run(dir, 'git', 'init');
    await run(dir, 'git', 'add', '.');
    await run(
      dir,
      'git',
      '-c',
      'user.name=test',
      '-c',
      'user.email=test@example.com',
      'commit',
      '--no-gpg-sign',
      '-m',
      'Package',
    );
    return `git+${pathToFileURL(dir)}`;
  },
};

test.each(Object.keys(SOURCES))('installed from %s, the command and the typed library sit an exam', async (source) => {
  const app = workspace({
    'package.json': { type: 'module' },
    'judge.mjs': judgeSource(),
    'pairs.json': makePairs(),
    'main.ts': PROGRAM,
  });
  // Offline: the package must need nothing else.
  await run(
    app.dir,
    'npm',
    'install',
    '--offline',
    '--no-audit',
    '--allow-git=root',
    await SOURCES[source](workspace().dir),
  );
  expect(await run(app.dir, 'npx', '--offline', 'judge-exam', '--adapter', 'fake')).toContain('/200)');
  expect(await run(app.dir, 'npx', '--offline', 'judge-exam', 'init')).toContain('npx judge-exam --adapter fake');

  await run(
    app.dir,
    process.execPath,
    join(ROOT, 'node_modules/typescript/bin/tsc'),
    '--strict',
    '--module',
    'nodenext',
    '--target',
    'es2022',
    'main.ts',
  );
  // The program never calls process.exit, so it ends only if the library leaves nothing running.
  expect(JSON.parse((await app.node(['main.js'])).stdout)).toEqual([
    'passed',
    40,
    1,
    true,
    '"timeuot" is not an option; did you mean "timeout"?',
    600,
    'tool: t\nrecord 1: a\nrecord 2: b',
    'same',
  ]);
});
