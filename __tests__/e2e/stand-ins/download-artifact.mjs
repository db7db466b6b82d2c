import { join, matchesGlob } from 'node:path';
import client from '@actions/artifact';
import { getInput } from '@actions/core';

const wanted = getInput('name');
const { artifacts } = await client.listArtifacts();
const found = artifacts.filter(({ name }) => (wanted ? name === wanted : matchesGlob(name, getInput('pattern'))));
if (wanted && found.length === 0) throw new Error(`No artifact is named ${wanted}.`);
const together = found.length === 1 || getInput('merge-multiple') === 'true';
for (const { id, name } of found) {
  await client.downloadArtifact(id, { path: join(getInput('path'), together ? '' : name) });
}
