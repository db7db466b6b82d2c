import type { Options } from '../core/options.ts';
import { openCommandJudge } from './command.ts';
import { fakeJudge } from './fake.ts';
import { openHttpJudge } from './http.ts';
import type { Judge, JudgeSettings } from './judge.ts';
import { openModuleJudge } from './module.ts';
import { openOpenAiJudge } from './openai.ts';
import { resolveRemote } from './remote.ts';

export async function openJudge(options: Options, settings: JudgeSettings): Promise<Judge> {
  switch (options.adapter) {
    case 'module':
      return openModuleJudge(options.judge ?? '', settings);
    case 'command':
      return openCommandJudge(options.command ?? [], settings);
    case 'http':
      return openHttpJudge(resolveRemote(options), settings);
    case 'openai':
      return openOpenAiJudge(resolveRemote(options), options.request ?? {}, settings);
    case 'fake':
      return fakeJudge;
  }
}
