import type { Options } from '../core/options.ts';
import type { Judge, JudgeSettings } from './judge.ts';
import { resolveRemote } from './remote.ts';

/** Each adapter is loaded on demand, since an exam uses only one. */
export async function openJudge(options: Options, settings: JudgeSettings): Promise<Judge> {
  switch (options.adapter) {
    case 'module':
      return (await import('./module.ts')).openModuleJudge(options.judge ?? '', settings);
    case 'command':
      return (await import('./command.ts')).openCommandJudge(options.command ?? [], settings);
    case 'http':
      return (await import('./http.ts')).openHttpJudge(resolveRemote(options), settings);
    case 'openai':
      return (await import('./openai.ts')).openOpenAiJudge(resolveRemote(options), options.request ?? {}, settings);
    case 'fake':
      return (await import('./fake.ts')).fakeJudge;
  }
}
