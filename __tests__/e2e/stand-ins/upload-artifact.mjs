import client from '@actions/artifact';
import { getInput } from '@actions/core';
import { glob } from 'tinyglobby';

const folder = getInput('path');
// Like the real action, this leaves hidden files out.
await client.uploadArtifact(getInput('name'), await glob('**', { cwd: folder, absolute: true }), folder);
