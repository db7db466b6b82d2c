import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { resolve as resolveImport } from 'import-meta-resolve';
import * as builtin from '../core/builtin-contract.ts';
import type { Contract, ContractSource } from '../core/contract.ts';
import { askRuntime, findContractFaults } from '../core/contract-check.ts';
import type { Options } from '../core/options.ts';
import { messageOf, SetupError } from '../core/setup-error.ts';

const GNL = '@gnldev/durable';
const DEPENDENCY_FIELDS = ['dependencies', 'devDependencies', 'peerDependencies', 'optionalDependencies'];

export const DEFAULT_TIMEOUT_SECONDS = 90;
const LONGEST_CHECK_SECONDS = 4;

export interface LoadedContract {
  contract: Contract;
  source: ContractSource;
  /** The longest record that is judged. */
  maxRecordLength: number;
}

/** The named module, else the user's installed GNL, else the built-in contract. */
export async function loadContract(options: Pick<Options, 'contract' | 'judge' | 'timeout'>): Promise<LoadedContract> {
  const [source, contract] = await findContract(options);
  return { source, contract, maxRecordLength: contract.JUDGE_CANONICAL_MAX ?? builtin.JUDGE_CANONICAL_MAX };
}

async function findContract(
  options: Pick<Options, 'contract' | 'judge' | 'timeout'>,
): Promise<[ContractSource, Contract]> {
  const { contract: file, judge, timeout = DEFAULT_TIMEOUT_SECONDS } = options;
  if (file) {
    if (!existsSync(file))
      throw new SetupError(`The contract module ${file} does not exist.`, 'Check the path in `contract`.');
    const url = async () => pathToFileURL(file).href;
    return [
      'module',
      await importContract(
        `The contract module ${file}`,
        url,
        timeout,
        'See docs/verdicts.md for what a contract exports.',
      ),
    ];
  }
  const folder = [...(judge ? [dirname(resolve(judge))] : []), process.cwd()].find((start) =>
    ancestorsOf(start).some(usesGnl),
  );
  if (!folder) return ['builtin', builtin];
  const url = async () => resolveImport(GNL, pathToFileURL(join(folder, 'judge.js')).href);
  const hint =
    'Please install your dependencies first, with a GNL that exports its judge contract: the exam must ask what GNL asks.';
  return ['gnl', await importContract(`${GNL}, which this project uses,`, url, timeout, hint)];
}

async function importContract(
  name: string,
  locate: () => Promise<string>,
  seconds: number,
  hint: string,
): Promise<Contract> {
  const module = await within(
    seconds,
    locate().then((url) => import(url)),
  ).catch((error) => {
    throw new SetupError(`${name} could not be loaded: ${messageOf(error)}`, hint);
  });
  // CommonJS keeps its exports under `default`.
  const contract = { ...module.default, ...module };
  const wrong = findContractFaults(contract);
  if (wrong) throw new SetupError(`${name} lacks a valid ${wrong}.`, hint);
  return contract;
}

/** The contract's own words, if it has a check and that refuses the certificate. */
export async function refusalOf(contract: Contract, model: string, certificate: unknown): Promise<string | undefined> {
  try {
    await within(LONGEST_CHECK_SECONDS, Promise.resolve(askRuntime(contract, model, certificate)));
    return undefined;
  } catch (error) {
    return messageOf(error) || 'it gave no reason';
  }
}

function within<Result>(seconds: number, work: Promise<Result>): Promise<Result> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error(`it took over ${seconds} s`)), seconds * 1000);
  });
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}

function ancestorsOf(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...ancestorsOf(dirname(folder))];
}

/** Installed here, or listed here and so expected to be. */
function usesGnl(folder: string): boolean {
  if (existsSync(join(folder, 'node_modules', GNL))) return true;
  const path = join(folder, 'package.json');
  const manifest = existsSync(path) ? readFileSync(path, 'utf8') : '';
  if (!manifest.includes(GNL)) return false;
  try {
    const fields = JSON.parse(manifest.trim());
    return DEPENDENCY_FIELDS.some((field) => fields[field]?.[GNL] !== undefined);
  } catch (error) {
    throw new SetupError(`${path} names ${GNL} but is not valid JSON: ${messageOf(error)}`, 'Mend the file.');
  }
}
