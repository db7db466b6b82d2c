import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { readContext } from '../../src/github/context.ts';
import { artifactNameOf, claimName } from '../../src/github/exam-name.ts';
import { workspace } from '../support/workspace.ts';

/** Names the steps of one job in turn. */
function startJob() {
  const { dir } = workspace();
  let steps = 0;
  return (step, settings = {}) =>
    claimName(settings, readContext({ RUNNER_TEMP: dir, GITHUB_ACTION: step, GITHUB_OUTPUT: `output-${steps++}` }));
}

test('the first use in a job has its id, and later ones add their step', () => {
  expect(['first', 'strict', '__OWNER_judge-exam'].map((step) => startJob()(step))).toEqual(['exam', 'exam', 'exam']);
  const name = startJob();
  expect(['first', 'strict', '__self', '__self_2'].map((step) => name(step))).toEqual([
    'exam',
    'exam+strict',
    'exam+2',
    'exam+2.2',
  ]);
});

test('a second use keeps its name when the first is skipped', () => {
  expect(startJob()('__OWNER_judge-exam_2')).toBe('exam+2');
});

test('uses inside a composite action, or with one given name, stay apart', () => {
  const name = startJob();
  expect([name('outer'), name('outer'), name('outer')]).toEqual(['exam', 'exam+outer', 'exam+outer.2']);
  expect([name('a', { name: 'shop' }), name('b', { name: 'shop' })]).toEqual(['shop', 'shop+b']);
});

test('a leg is named by its values in the order of their keys, unless a name is given', () => {
  const matrix = { size: 'small', lang: 'de' };
  expect(startJob()('', { matrix })).toBe('exam,lang=de,size=small');
  expect(startJob()('', { matrix, name: 'cheap' })).toBe('cheap');
});

test('legs that look alike get different artifacts', () => {
  const legs = [
    ...['org/model:free', 'org-model-free', 'org:model/free', 'org~2Fmodel~3Afree'].map((model) => ({ model })),
    ...['x'.repeat(300), `${'x'.repeat(300)}y`, { id: 1 }, { id: 2 }].map((model) => ({ model })),
    ...[{ a: 'x-y', b: 'z' }, { a: 'x', b: 'y-z' }, { a: 'x,b=y-z' }, { fast: true }, { slow: true }],
  ];
  const names = legs.map((matrix) => artifactNameOf(startJob()('', { matrix })));
  expect(new Set(names).size).toBe(legs.length);
  expect(names[0]).toBe('judge-exam-exam,model=org~2Fmodel~3Afree');
});

test('any name makes a valid artifact name', () => {
  const names = fc.oneof(fc.string({ unit: 'binary', size: 'large' }), fc.string({ unit: 'binary-ascii' }));
  const check = (name) => {
    expect(artifactNameOf(name)).not.toMatch(/[":<>|*?\\/\r\n#]|\p{Cs}/u);
    expect(Buffer.byteLength(`${artifactNameOf(name)}.zip`)).toBeLessThanOrEqual(255);
  };
  fc.assert(fc.property(names, check), { seed: 1, examples: [['語'.repeat(200)]] });
});
