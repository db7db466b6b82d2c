import type { getOctokit } from '@actions/github';

export type Api = ReturnType<typeof getOctokit>;

export async function openApi(token: string | undefined): Promise<Api> {
  if (!token) throw Object.assign(new Error('github-token is empty'), { status: 401 });
  const github = await import('@actions/github');
  return github.getOctokit(token);
}

/** What to do about a failed call that needed `permission`. */
export function remedyFor(error: unknown, permission: string): string {
  const { status, message = '' } = error as { status?: number; message?: string };
  if (status === 429 || /rate limit/i.test(message)) return "The token's rate limit is spent: run the job again later.";
  if (status === 401) return 'Leave `github-token` out, or give it a valid token.';
  if (status === 403 || status === 404) return `Add \`${permission}\` to the job's \`permissions\`.`;
  if (status === 422) return 'GitHub refused the content: please report this to judge-exam.';
  return 'Check that the runner can reach GitHub, and run the job again.';
}
