import { readFileSync } from 'node:fs';
import { SetupError } from '../core/setup-error.ts';

/** A remote judge with no endpoint, model or key: `if-unavailable` says whether that skips the exam. */
export class Unavailable extends SetupError {}

/** A judge of the user's own that cannot start without its key. */
export class KeyWanted extends SetupError {}

const WITHHOLDING_EVENTS = ['pull_request', 'pull_request_review', 'pull_request_review_comment'];

/** Whether this is a GitHub run for a fork's or Dependabot's pull request, which gets no secrets. */
export function secretsAreWithheld(): boolean {
  const { GITHUB_EVENT_NAME: name = '', GITHUB_EVENT_PATH: path, GITHUB_ACTOR: actor } = process.env;
  if (actor === 'dependabot[bot]' && (name === 'push' || WITHHOLDING_EVENTS.includes(name))) return true;
  if (!path || !WITHHOLDING_EVENTS.includes(name)) return false;
  const { pull_request: pull, repository } = JSON.parse(readFileSync(path, 'utf8'));
  const home = pull?.base?.repo?.full_name ?? repository?.full_name ?? process.env.GITHUB_REPOSITORY;
  // The head repository is null when the fork has been deleted.
  const head = pull?.head?.repo;
  return head === null || (head?.full_name !== undefined && head.full_name !== home);
}
