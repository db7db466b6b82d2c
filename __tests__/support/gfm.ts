import { execFileSync, spawnSync } from 'node:child_process';
import { micromark } from 'micromark';
import { gfm, gfmHtml } from 'micromark-extension-gfm';

export function renderGfm(markdown) {
  return micromark(markdown, { allowDangerousHtml: true, extensions: [gfm()], htmlExtensions: [gfmHtml()] });
}

/** GitHub's own renderer, where it is installed. */
export const hasCmark = spawnSync('cmark-gfm', ['--version']).status === 0;

export function renderCmark(markdown) {
  const extensions = ['table', 'autolink', 'strikethrough'].flatMap((name) => ['-e', name]);
  return execFileSync('cmark-gfm', ['--unsafe', ...extensions], { input: markdown, encoding: 'utf8' });
}

/** The page without its foreign text, which may be only in code spans or, when it is blank, a word of ours. */
export function skeletonOf(html) {
  return html.replace(/<code[^>]*>[^<]*<\/code>|\(blank\)/g, '□');
}
