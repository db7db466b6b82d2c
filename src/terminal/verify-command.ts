import * as z from 'zod';
import { formatPercent } from '../core/percent.ts';
import { oneLine } from '../core/text.ts';
import { CertificateError, verifyAgainst } from '../core/verification.ts';
import { decodeText } from '../fixtures/decode.ts';
import { loadContract } from '../judges/contract.ts';
import { readJson } from '../store/files.ts';
import { print, printAside } from './output.ts';

export async function runVerify(
  path: string,
  flags: { model: string; contract?: string; judge?: string; promptVersion?: string },
): Promise<number> {
  const { model, promptVersion } = flags;
  const hint = 'Name the file that a passed exam wrote to `out`.';
  const given = readJson(path, { what: 'certificate', hint, schema: z.unknown(), decode: decodeText });
  const { contract } = await loadContract(flags);
  try {
    const { certificate, warnings } = verifyAgainst(contract, given, { model, promptVersion }, Date.now());
    const { judgePromptVersion, paraphraseRecall, nearMissFp } = certificate;
    const rates = `recall ${formatPercent(paraphraseRecall)}, false alarms ${formatPercent(nearMissFp)}`;
    print(oneLine(`The certificate is valid for ${model} on prompt version ${judgePromptVersion}: ${rates}.`));
    for (const warning of warnings) printAside(`warning: ${warning}`);
    return 0;
  } catch (error) {
    if (!(error instanceof CertificateError)) throw error;
    print(
      `${oneLine(error.message)}\nSit the exam with the model and the contract that production uses. If it did, give \`verify\` the same \`--judge\` or \`--contract\`.`,
    );
    return 1;
  }
}
