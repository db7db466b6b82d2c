import type { Contract, Prompt } from '../core/contract.ts';
import { digest } from '../core/digest.ts';
import type { Question } from '../core/outcome.ts';
import type { Pair, SetAside } from '../core/pair.ts';
import type { Fingerprint } from '../core/report.ts';
import { fixtureSetId, limitPairs } from '../core/selection.ts';
import { messageOf, SetupError } from '../core/setup-error.ts';
import { loadPairs } from '../fixtures/load.ts';
import { digestCode, filesNamedBy } from '../judges/code-digest.ts';
import { assertDestinations } from './destinations.ts';
import type { Terms } from './terms.ts';

export interface Plan extends Terms {
  pairs: Pair[];
  /** One for each pair. */
  questions: Question[];
  setAside: SetAside;
  setId: string;
  fingerprint: Fingerprint;
}

export async function planExam(terms: Terms): Promise<Plan> {
  const { options, contract, maxRecordLength } = terms;
  const { pairs: all, setAside, files } = await loadPairs(options.fixtures, maxRecordLength);
  assertDestinations(options, files);
  const rubric = options.rubric && (await import('../judges/rubric.ts')).readRubric(options.rubric);
  const ask = ({ toolName, a, b }: Pick<Pair, 'toolName' | 'a' | 'b'>): Question => {
    const { system, user } = render(contract, toolName, a, b);
    return { system: rubric ?? system, user, toolName, a, b };
  };
  const pairs = limitPairs(all, options.limit);
  const fingerprint = fingerprintOf(terms, ask({ toolName: 'match', a: 'first record', b: 'second record' }));
  return { ...terms, pairs, questions: pairs.map(ask), setAside, setId: fixtureSetId(pairs), fingerprint };
}

function render(contract: Contract, toolName: string, a: string, b: string): Prompt {
  try {
    const prompt = contract.renderJudgePrompt(toolName, a, b);
    if (typeof prompt?.system !== 'string' || typeof prompt.user !== 'string')
      throw new Error('it returned something else');
    return prompt;
  } catch (error) {
    throw new SetupError(
      `The contract's renderJudgePrompt failed: ${messageOf(error)}`,
      'It must return { system, user }, two strings, for any pair.',
    );
  }
}

function fingerprintOf({ options, model, contract, source }: Terms, sample: Prompt): Fingerprint {
  const { adapter, endpoint, request, command = [], judge, threshold } = options;
  const parser = { builtin: '', gnl: String(contract.parseJudgeVerdict), module: digestCode([options.contract ?? '']) }[
    source
  ];
  const takesScores = adapter === 'command' || adapter === 'http';
  return {
    model,
    adapter,
    prompt: digest(JSON.stringify([contract.JUDGE_PROMPT_VERSION, sample.system, sample.user, parser])),
    parameters: digest(JSON.stringify([endpoint, request, command, takesScores && threshold])),
    code: digestCode(judge ? [judge] : filesNamedBy(command)),
  };
}
