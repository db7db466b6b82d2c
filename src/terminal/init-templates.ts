import type { Adapter } from '../core/report.ts';

export const PAIRS_FILE = 'judge-pairs.csv';
const MODEL = 'gpt-4o-mini';
const KEY = 'OPENAI_API_KEY';

export interface Starter {
  /** Files to write, each with the example that it is a copy of. */
  files: Record<string, string>;
  inputs: Record<string, string>;
  /** The variable that must hold a key. */
  key?: string;
  /** A server that must be running. */
  server?: string;
}

export const STARTERS: Record<Adapter, Starter> = {
  module: { files: { 'judge.mjs': 'fetch-judge.mjs' }, inputs: { judge: 'judge.mjs', model: MODEL }, key: KEY },
  command: {
    files: { 'judge.py': 'judge.py' },
    inputs: { adapter: 'command', command: 'python3 judge.py', model: MODEL },
    key: KEY,
  },
  http: {
    files: { 'judge.mjs': 'fetch-judge.mjs', 'judge-server.mjs': 'judge-server.mjs' },
    inputs: { adapter: 'http', endpoint: 'http://127.0.0.1:8787', model: MODEL },
    key: KEY,
    server: 'node judge-server.mjs ./judge.mjs',
  },
  openai: {
    files: {},
    inputs: { adapter: 'openai', endpoint: 'https://api.openai.com/v1', model: MODEL, 'api-key-env': KEY },
    key: KEY,
  },
  fake: { files: {}, inputs: { adapter: 'fake' } },
};

export function renderWorkflow({ inputs, key, server }: Starter, branch: string): string {
  const env = key ? ['        env:', `          ${key}: \${{ secrets.${key} }}`] : [];
  const startServer = server
    ? [
        '      - name: Start the judge',
        '        run: |',
        `          ${server} &`,
        `          curl --silent --retry 20 --retry-connrefused ${inputs.endpoint}`,
        ...env,
      ]
    : [];
  return [
    'name: Judge exam',
    'on:',
    '  pull_request:',
    '  push:',
    `    branches: [${JSON.stringify(branch)}] # pull requests are compared with the last exam here`,
    'permissions:',
    '  contents: read',
    '  actions: read # to find that exam',
    '  pull-requests: write # to comment',
    'jobs:',
    '  exam:',
    '    runs-on: ubuntu-latest',
    '    steps:',
    '      - uses: actions/checkout@v6',
    '        with:',
    '          persist-credentials: false',
    ...startServer,
    '      - uses: OWNER/judge-exam@v1',
    '        with:',
    ...Object.entries({ ...inputs, fixtures: PAIRS_FILE }).map(([name, value]) => `          ${name}: ${value}`),
    ...(server ? [] : env),
    '',
  ].join('\n');
}
