/** The source of a contract module that differs from the built-in one in every respect. `extra` is appended. */
export function contractSource({ version = '1', extra = '' } = {}) {
  return `export const JUDGE_PROMPT_VERSION = ${JSON.stringify(version)};
export const JUDGE_MIN_RECALL = 0.9;
export const JUDGE_MAX_FP = 0.1;
export const JUDGE_CANONICAL_MAX = 40;
export const renderJudgePrompt = (tool, a, b) => ({ system: 'stand-in prompt', user: [tool, a, b].join(' / ') });
export const parseJudgeVerdict = (raw) => ({ yes: 'same', no: 'different' })[raw];
${extra}`;
}

/** The files of a stand-in for the GNL runtime, installed in `folder`. Like GNL, it can only be imported. */
export function installedGnl(extra = '', folder = '.') {
  const home = `${folder}/node_modules/@gnldev/durable`;
  return {
    [`${home}/package.json`]: { name: '@gnldev/durable', type: 'module', exports: { '.': { import: './index.js' } } },
    [`${home}/index.js`]: contractSource({ extra }),
  };
}

/** A `judgeSource` body that answers in the stand-in's words. */
export const IN_GNL_WORDS = "return truth === 'SAME' ? 'yes' : 'no';";
